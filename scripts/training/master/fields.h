// One seat's row of small numbers, exactly as `bots/master/fields.py` writes it.
#pragma once
#include "position.h"

constexpr int ROW = 320;  // bytes: the fields, and then zeros

struct RowWriter {
  u8 *cursor;
  void put(int value) { *cursor++ = value; }
  void clipped(int value, int least, int most) { put(std::clamp(value, least, most) - least); }
  void bits(unsigned mask, int count) {  // may write zeros past `count`, which later fields replace
    for (int start = 0; start < count; start += 8) {
      uint64_t spread = ((mask >> start & 0xFF) * 0x0101010101010101ULL & 0x8040201008040201ULL) + 0x7F7F7F7F7F7F7F7FULL;
      spread = spread >> 7 & 0x0101010101010101ULL;
      memcpy(cursor + start, &spread, 8);
    }
    cursor += count;
  }
};

// The goods lacking for the next delivery and `more` after it, beyond what cards can give.
inline int short_for_sultan(const Player &me, int size, int more) {
  if (size + more > LAST_DELIVERY) return 20;
  int lacking = 0;
  for (int good = 0; good < GOODS; good++)
    lacking += std::max(0, named(size, good) + more * named(size + 1, good) - me.goods[good]);
  return std::max(lacking, size + more * (size + 1) - me.load()) - me.cards[GOOD];
}

inline int rubies_bought(const Player &me, int lira, int gem) {
  if (gem > LAST_GEM_PRICE || lira < gem) return 0;
  return 1 + (me.cards[GEM] && gem < LAST_GEM_PRICE && lira > 2 * gem);
}

// `next` is the seat whose turn is about to start.
inline void write_row(const Table &table, const Position &at, int next, int seat, u8 *row) {
  const Player &me = at.players[seat], *leader = nullptr;
  const int seats = table.seats, wait = (seat - next + seats) % seats, lira = me.lira_with_cards();
  memcpy(row, table.setting, SETTING);
  RowWriter out{row + table.setting_size};
  out.put(wait), out.put(seats - 1 - seat), out.put(seat >= next);

  u8 merchants[PLACES + 1] = {};
  unsigned tolls = 0, families = 0, neutrals = 0, blocked = 0;
  for (int place : at.neutrals) merchants[place]++, neutrals |= bit(place);
  for (int other = 0; other < seats; other++) {
    const Player &rival = at.players[other];
    if (other == seat) continue;
    if ((other - next + seats) % seats > wait) merchants[rival.merchant]++, tolls |= bit(rival.merchant);
    if (rival.family != POLICE_STATION) families |= bit(rival.family);
    auto standing = [](const Player &p) { return p.rubies * 10000 + p.lira_with_cards(); };
    if (rival.rubies >= table.goal && (!leader || standing(rival) > standing(*leader))) leader = &rival;
  }
  tolls = (tolls | neutrals) & ~bit(FOUNTAIN);
  for (unsigned left = tolls; left; left &= left - 1)
    if (TOLL * merchants[__builtin_ctz(left) + 1] > lira) blocked |= left & -left;
  out.bits(tolls, PLACES), out.bits(families, PLACES);
  out.bits(bit(at.governor) >> 1, 11), out.bits(bit(at.smuggler) >> 1, 11), out.bits(neutrals >> 13, 3);

  out.put(at.gem - 12), out.put(at.sultan - 4), out.put(at.post);
  out.bits(1 << at.discarded(0), KINDS), out.put(at.discarded(1) == LIRA), out.put(at.discarded(1) == GOOD);
  for (int market : {LARGE, SMALL})
    for (int good = 0; good < GOODS; good++) out.put(at.demand(market)[good]);

  const u8 *steps = table.distance[me.merchant] + 1;
  const int stride = table.max_steps;
  unsigned near = 0, far = 0;
  out.bits(bit(me.merchant), PLACES);
  for (int index = 0; index < PLACES; index++) out.cursor[index] = (steps[index] > stride) + (steps[index] > 2 * stride);
  out.cursor += PLACES;
  for (int index = 0; index < PLACES; index++) {
    near |= (steps[index] && steps[index] <= stride) << index;
    far |= (steps[index] == 3 || steps[index] == 4) << index;
  }
  bool has_spare = me.stack() || me.cards[RETURN] || (me.has(YELLOW) && lira >= FEE);
  unsigned open = (has_spare ? 0xFFFF : me.assistants | bit(FOUNTAIN)) & ~blocked;
  unsigned ready = open & (near | (me.cards[FAR] ? far : 0) | (me.cards[STAY] ? bit(me.merchant) : 0));
  out.bits(me.assistants, PLACES), out.bits(ready, PLACES), out.bits(open & near, PLACES);
  out.put(me.stack()), out.clipped(__builtin_popcount(me.assistants & near), 0, 3);

  for (int card = 0; card < KINDS; card++) out.clipped(me.cards[card], 0, COPIES[card] == 4 ? 3 : 2);
  out.clipped(me.cards[UNKNOWN], 0, 5);

  int sold[3] = {most_sold(me.goods, at.demand(LARGE)), most_sold(me.goods, at.demand(SMALL)),
                 me.cards[MARKET] ? std::min(me.load(), MAX_SALE) : 0};
  int once = short_for_sultan(me, at.sultan, 0), twice = short_for_sultan(me, at.sultan, 1);
  unsigned tiles_open = 0;
  out.put(me.capacity - 2), out.put(sold[0]), out.put(sold[1]), out.put(sold[2]);
  out.clipped(once, 0, 6), out.clipped(twice, 0, 5);
  for (int good = 0; good < GOODS; good++) {
    int price = me.has(good) ? 0 : tile_price(table, at, good);
    if (!price) price = 9;
    int lacking = price - me.goods[good];
    tiles_open |= (price <= me.capacity && lacking <= me.cards[GOOD]) << good;
    out.put(me.goods[good]), out.clipped(named(at.sultan, good) - me.goods[good], 0, 2), out.put(me.has(good));
    out.clipped(price, 2, 6), out.clipped(lacking, 0, 3), out.put(price <= me.capacity);
  }

  int margin = at.gem > LAST_GEM_PRICE ? -50 : lira - at.gem;
  int sale = std::max(PAYOUTS[LARGE][sold[0]], PAYOUTS[SMALL][std::max(sold[1], sold[2])]);
  out.clipped(lira, 0, 20), out.clipped(lira / 3, 7, 17), out.clipped(margin, -12, 6);
  out.clipped((margin - at.gem + 99) / 2, 44, 51), out.clipped(margin + sale, -5, 2);

  auto is_ready = [&](int place) { return bool(ready & bit(place)); };
  bool is_home = me.family == POLICE_STATION, by_family = is_ready(POLICE_STATION) && (is_home || me.cards[FAMILY]);
  auto reaches = [&](int place) { return by_family || is_ready(place); };
  auto lira_at = [&](int place) {  // the most that is left after the toll, or -1 if it is out of reach
    return std::max(is_ready(place) ? lira - TOLL * merchants[place] : -1,
                    by_family ? lira - TOLL * merchants[POLICE_STATION] : -1);
  };
  int missing = table.goal - me.rubies, delivered = once > 0 ? 0 : 1 + (twice <= 0 && me.cards[SULTAN]);
  bool is_last_extension = me.capacity == MAX_CAPACITY - 1;
  unsigned pairs = tiles_open & ((me.tiles & 5) << 1 | (me.tiles & 10) >> 1);
  int affordable[5] = {rubies_bought(me, lira, at.gem), delivered, is_last_extension && lira >= EXTENSION_PRICE,
                       bool(pairs & 3), bool(pairs & 12)};
  int at_hand[5] = {rubies_bought(me, lira_at(GEMSTONE_DEALER), at.gem), delivered * reaches(SULTANS_PALACE),
                    is_last_extension && lira_at(WAINWRIGHT) >= EXTENSION_PRICE,
                    affordable[3] && reaches(SMALL_MOSQUE), affordable[4] && reaches(GREAT_MOSQUE)};
  int total = 0;
  out.clipped(missing, -1, 6);
  for (int count : affordable) out.put(count), total += count;
  for (int count : at_hand) out.put(count);
  out.clipped(missing - total, 0, 3), out.put(*std::max_element(at_hand, at_hand + 5) >= missing);
  out.bits(tiles_open & (3 * reaches(SMALL_MOSQUE) | 12 * reaches(GREAT_MOSQUE)), GOODS);
  out.put(sold[0] * reaches(LARGE_MARKET)), out.put(std::max(sold[1], sold[2]) * reaches(SMALL_MARKET));
  out.put(is_home), out.put(by_family);
  out.put(bool(ready & families)), out.put(is_ready(at.governor)), out.put(is_ready(at.smuggler));

  if (leader) {
    int lead = lira - leader->lira_with_cards();
    out.put(1), out.clipped(leader->rubies - me.rubies, -1, 3), out.clipped(lead, -10, 8);
    out.clipped(lead - at.gem, -4, 4), out.clipped(lead - EXTENSION_PRICE, -2, 2);
  }
  memset(out.cursor, 0, row + ROW - out.cursor);
}

// How the rules rank a player if the game ends now, with `windfall` more lira.
inline int64_t score(const Player &p, int windfall) {
  int cashed = std::min<int>(p.cards[GOOD], GOODS * p.capacity - p.load());
  int64_t lira = p.lira_with_cards() + windfall;
  return ((p.rubies * 10000 + lira) * 100 + p.load() + cashed) * 100 + p.hand() - cashed - p.cards[LIRA];
}

// A bit for each seat that has a turn left, or that nobody is known to have beaten.
inline unsigned contenders(const Table &table, const Position &at, int next) {
  unsigned seats = (1 << table.seats) - 1;
  if (!is_last_round(table, at)) return seats;
  int64_t best = 0;
  for (int seat = 0; seat < table.seats; seat++) best = std::max(best, score(at.players[seat], 0));
  for (int seat = 0; seat < (next ? next : table.seats); seat++)
    if (score(at.players[seat], CARD_LIRA * at.players[seat].cards[UNKNOWN]) < best) seats &= ~(1 << seat);
  return seats;
}

// The value of one turn: the mover picks what is best for it, and dice are weighed exactly.
#pragma once
#include "network.h"
#include "turns.h"

// What has been worked out in this turn, by a hash of the question. A clash of slots only costs time.
template <class Answer, int SIZE>
struct Memo {
  uint64_t keys[SIZE] = {};
  Answer answers[SIZE];

  template <class Compute>
  const Answer &get(uint64_t key, Compute compute) {
    int slot = (key >> 40) % SIZE;
    if (keys[slot] != key) compute(answers[slot]), keys[slot] = key;
    return answers[slot];
  }
};

inline uint64_t mixed(uint64_t hash, uint64_t word) {
  __uint128_t product = __uint128_t(hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return uint64_t(product >> 64) ^ uint64_t(product);
}

inline uint64_t mixed(uint64_t hash, const Player &player) {
  uint64_t words[3];
  memcpy(words, &player, sizeof words);
  for (uint64_t word : words) hash = mixed(hash, word);
  return hash;
}

// The share of 36 rolls that pay each amount, for a call.
struct BetOdds {
  float plain[13] = {}, bent[13] = {};

  explicit BetOdds(int call) {
    for (int one = 1; one <= 6; one++)
      for (int other = 1; other <= 6; other++) {
        plain[payout(call, one + other)] += 1.f / 36;
        bent[payout(call, total_with_four(one, other))] += 1.f / 36;
      }
  }
};

inline const BetOdds &bet_odds(int call) {
  static const std::vector<BetOdds> all = [] {
    std::vector<BetOdds> odds;
    for (int each = 0; each <= 12; each++) odds.emplace_back(each);
    return odds;
  }();
  return all[call];
}

class Search {
 public:
  // `haste` is the chance of winning that the mover would give for being a turn nearer to its rubies.
  Search(const Network &network, float haste, const int *draws) : network(network), haste(haste), draws(draws) {}

  void start_game(const Table &new_table) {
    table = &new_table;
    for (Reading &reading : readings) reading = network.blank();
  }

  // `salt` decides which cards stand for the deck.
  void start_turn(uint64_t new_salt) { salt = new_salt; }

  float utility(const Value &value, int seat) const { return value.chances[seat] - haste * value.turns[seat]; }

  void outlook(const Position &at, int next, int seat, Outlook &found) {
    alignas(64) u8 row[ROW];
    write_row(*table, at, next, seat, row);
    network.read(row, readings[seat], found);
  }

  Value value(const Position &at, int drawn = 0) {
    switch (at.phase) {
      case ENDED: return judged(at);
      case DRAWING: return draw(at, drawn);
      case REVEALING: return reveal(at, drawn);
      case BETTING: return bet(at, drawn, at.me().has(RED));
      default:
        Value best = {};
        float most = -1e9;
        each_choice(*table, at, [&](const Position &next) {
          Value found = value(next, drawn);
          if (float worth = utility(found, at.current); worth > most) best = found, most = worth;
        });
        return best;
    }
  }

  Value bet(const Position &at, int drawn, bool may_bend) {
    const BetOdds &odds = bet_odds(at.call);
    Value paid[13], plain = {}, bent = {};
    for (int amount = 0; amount <= 12; amount++)
      if (odds.plain[amount]) plain.add(paid[amount] = value(after_bet(*table, at, amount), drawn), odds.plain[amount]);
    if (!may_bend) return plain;
    for (int amount = 0; amount <= 12; amount++)
      if (odds.bent[amount])
        bent.add(utility(paid[amount], at.current) > utility(plain, at.current) ? paid[amount] : plain, odds.bent[amount]);
    return bent;
  }

  static int unseen_tiles(const Position &at, u8 *copies) {
    memset(copies, 1, TILES_A_MARKET);
    for (int index = 0; index < at.seen[at.call]; index++) copies[at.demands[at.call][index]] = 0;
    return TILES_A_MARKET - at.seen[at.call];
  }

 private:
  const Network &network;
  const float haste;
  const int *draws;  // how many cards stand for the deck at a turn's first, second and later draws
  const Table *table;
  uint64_t salt;
  Reading readings[MOST_SEATS];
  Memo<Value, 2048> values;
  Memo<Outlook, 32> rivals[MOST_SEATS];

  // Evenly spaced outcomes that stand for all; or all, if there are no more than `count` kinds.
  template <class After>
  Value lottery(const u8 *copies, int kinds, int size, int count, int drawn, After after) {
    Value mean = {};
    bool is_exact = kinds - std::count(copies, copies + kinds, 0) <= count;
    float offset = (mixed(salt, drawn) >> 44) / float(1 << 20);
    for (int kind = 0, edge = 0, taken = 0; kind < kinds; kind++) {
      int before = taken;
      edge += copies[kind];
      while (taken < count && (taken + offset) * size < edge * count) taken++;
      float share = is_exact ? copies[kind] / float(size) : (taken - before) / float(count);
      if (share) mean.add(value(after(kind), drawn + 1), share);
    }
    return mean;
  }

  Value draw(const Position &at, int drawn) {
    u8 copies[KINDS];
    int size = copies_in_deck(*table, at, copies);
    return lottery(copies, KINDS, size, draws[std::min(drawn, 2)], drawn, [&](int card) { return after_draw(at, card); });
  }

  Value reveal(const Position &at, int drawn) {
    u8 copies[TILES_A_MARKET];
    int size = unseen_tiles(at, copies), count = std::max(1, draws[std::min(drawn, 2)] / 2);
    return lottery(copies, TILES_A_MARKET, size, count, drawn, [&](int tile) { return after_reveal(at, tile); });
  }

  Value judged(const Position &at) {
    const Player &me = at.me();
    uint64_t figures, prices = at.gem | at.demands[LARGE][0] << 8 | at.demands[SMALL][0] << 12 | at.discarded(0) << 16 |
                               std::min(at.discarded(1), 2) << 20 | me.tiles << 24;
    memcpy(&figures, &at.current, 8);
    uint64_t seen = mixed(mixed(mixed(salt, figures), prices), me.merchant | me.family << 8);
    for (int seat = 0; seat < table->seats; seat++)
      if (seat != at.current) seen = mixed(seen, at.players[seat]);
    uint64_t whole = mixed(seen, me);
    if (me.rubies >= table->goal) seen = whole;  // only then do the rivals read more of the mover
    return values.get(whole, [&](Value &found) {
      int next = (at.current + 1) % table->seats;
      Outlook mine;
      const Outlook *outlooks[MOST_SEATS];
      outlook(at, next, at.current, mine);
      for (int seat = 0; seat < table->seats; seat++)
        outlooks[seat] = seat == at.current ? &mine : &rivals[seat].get(seen, [&](Outlook &theirs) { outlook(at, next, seat, theirs); });
      found = network.compare(*table, at, next, outlooks);
    });
  }
};

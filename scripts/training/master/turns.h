// The choices of a turn: the rules of `engine/actions`, cut down as `bots/options.py` cuts them.
// Each function hands `go` the position after every sensible choice.
#pragma once
#include "position.h"

constexpr u8 MAIL[5][3] = {
    {SPICE, FRUIT, 2}, {FABRIC, FRUIT, 2}, {FABRIC, FRUIT, 3}, {FABRIC, JEWELRY, 3}, {FABRIC, JEWELRY, 4}};
constexpr u8 LEAST_USEFUL_FIRST[KINDS] = {POST, RETURN, SULTAN, GEM, MARKET, STAY, FAR, FAMILY, GOOD, LIRA};

inline int copies_in_deck(const Table &table, const Position &at, u8 *copies) {
  int size = 0;
  memcpy(copies, COPIES, KINDS);
  for (int index = 0; index < at.discards; index++) copies[at.discard[index]]--;
  for (int card = 0; card < KINDS; card++) {
    for (int seat = 0; seat < table.seats; seat++) copies[card] -= at.players[seat].cards[card];
    size += copies[card];
  }
  return size;
}

inline void turn_up(Position &at, int market, int tile) {
  u8 *tiles = at.demands[market], top = tiles[0], order[TILES_A_MARKET] = {u8(tile)};
  int count = 1;
  for (int index = 1; index < at.seen[market]; index++)
    if (tiles[index] != tile) order[count++] = tiles[index];
  order[count++] = top;
  memcpy(tiles, order, TILES_A_MARKET);
  at.seen[market] = count;
}

inline int scarcest(const Player &me, int among) {
  int least = among - 1;
  for (int good = among - 2; good >= 0; good--)
    if (me.goods[good] < me.goods[least]) least = good;
  return least;
}

template <class Go>
struct Choices {
  const Table &table;
  const Position &at;
  Go &go;
  const Player &me = at.me();

  // Hands on the position that `change` makes, in a new phase.
  template <class Change>
  void offer(Phase phase, Change change) {
    Position next = at;
    next.phase = phase;
    change(next, next.me());
    go(next);
  }
  void offer(Phase phase) { offer(phase, [](Position &, Player &) {}); }

  void all() {
    switch (at.phase) {
      case MOVING: return moves();
      case LEAVING: return assistant(), free_cards();
      case PAYING_TOLL: return toll(), free_cards();
      case ACTING: return action(me.merchant), free_cards();
      case FAMILY_ACTING: return family_action();
      case MEETING: return encounters(), free_cards();
      case SECOND_CARD: return take_card(DISCARDING);
      case DISCARDING: return discards();
      case BLACK_MARKET_GOOD:
        for (int good = 0; good < JEWELRY; good++) offer(MEETING, [&](Position &, Player &p) { p.gain(good, 1); });
        return;
      case PAYING_GOVERNOR: return pay_fee(), discards();
      default: return pay_fee(), give_good();
    }
  }

  int toll_at(int place) const {
    if (place == FOUNTAIN) return 0;
    int merchants = std::count(at.neutrals, at.neutrals + 3, place);
    for (int seat = 0; seat < table.seats; seat++)
      merchants += seat != at.current && at.players[seat].merchant == place;
    return TOLL * merchants;
  }

  int farthest_assistant() const {
    const u8 *steps = table.distance[me.merchant];
    int farthest = NOWHERE;
    for (int place = 1; place <= PLACES; place++)
      if (me.waits_at(place) && (!farthest || steps[place] > steps[farthest])) farthest = place;
    return farthest;
  }

  void arrive(int place, int card) {
    bool is_staffed = me.waits_at(place) || place == FOUNTAIN;
    offer(!is_staffed ? LEAVING : toll_at(place) ? PAYING_TOLL : ACTING, [&](Position &next, Player &p) {
      if (card != UNKNOWN) next.play_card(card);
      p.merchant = place;
      p.fetch(place);
    });
  }

  void moves() {
    for (int place = 1; place <= PLACES; place++) {
      int steps = table.distance[me.merchant][place];
      if (steps && steps <= table.max_steps) arrive(place, UNKNOWN);
      if (me.cards[FAR] && (steps == 3 || steps == 4)) arrive(place, FAR);
      if (me.cards[STAY] && !steps) arrive(place, STAY);
    }
    if (me.cards[RETURN] && !me.stack())
      offer(MOVING, [&](Position &next, Player &p) { next.play_card(RETURN), p.fetch(farthest_assistant()); });
  }

  void assistant() {
    offer(ENDED);
    if (me.stack())
      offer(toll_at(me.merchant) ? PAYING_TOLL : ACTING, [](Position &, Player &p) { p.assistants |= bit(p.merchant); });
    else if (me.has(YELLOW) && me.lira >= FEE && !at.has_recalled)
      offer(LEAVING, [&](Position &next, Player &p) {
        p.fetch(farthest_assistant()), p.lira -= FEE, next.has_recalled = true;
      });
  }

  void toll() {
    offer(ENDED);
    if (me.lira < toll_at(me.merchant)) return;
    offer(ACTING, [&](Position &next, Player &p) {
      p.lira -= toll_at(me.merchant);
      for (int seat = 0; seat < table.seats; seat++)
        if (seat != at.current && at.players[seat].merchant == me.merchant) next.players[seat].lira += TOLL;
      for (u8 &neutral : next.neutrals)
        if (neutral == me.merchant) neutral = NOWHERE;
    });
  }

  // Free actions.

  bool is_about_to_use(int place) const {
    return at.phase == ACTING && (me.merchant == place || (me.merchant == POLICE_STATION && me.family == POLICE_STATION));
  }

  bool is_short_of_lira() const {
    auto lacks = [&](int price) {
      return me.lira < price && price <= me.lira_with_cards() + CATCH_REWARD * me.cards[FAMILY];
    };
    bool meets_figure = at.phase == MEETING && (me.merchant == at.governor || me.merchant == at.smuggler);
    return ((is_about_to_use(GEMSTONE_DEALER) || (at.follow_up == AFTER_GEM && me.cards[GEM])) && lacks(at.gem)) ||
           (is_about_to_use(WAINWRIGHT) && me.capacity < MAX_CAPACITY && lacks(EXTENSION_PRICE)) ||
           (at.phase == PAYING_TOLL && lacks(toll_at(me.merchant))) ||
           (((at.phase == LEAVING && !me.stack() && me.has(YELLOW)) || meets_figure) && lacks(FEE));
  }

  bool completes_delivery(int good) const {
    int lacking = 0, left = 0;
    for (int each = 0; each < GOODS; each++) {
      lacking += std::max(0, named(at.sultan, each) - me.goods[each]);
      left += std::max(0, me.goods[each] - named(at.sultan, each));
    }
    int any = std::max(0, at.sultan / 5 - left);
    return at.sultan <= LAST_DELIVERY && (me.goods[good] < named(at.sultan, good) || any) && lacking + any <= me.cards[GOOD];
  }

  bool wants_good_card(int good) const {
    if (at.phase != ACTING) return at.follow_up == AFTER_SULTAN && me.cards[SULTAN] && completes_delivery(good);
    if (me.merchant == CARAVANSARY) return !me.cards[LIRA] && good == scarcest(me, GOODS);
    if (me.merchant == LARGE_MARKET || me.merchant == SMALL_MARKET)
      return me.cards[MARKET] || me.goods[good] < at.demand(me.merchant - LARGE_MARKET)[good];
    if (is_about_to_use(SULTANS_PALACE) && completes_delivery(good)) return true;
    if (me.has(good) || !is_about_to_use(SMALL_MOSQUE + good / 2)) return false;
    int lacking = tile_price(table, at, good) - me.goods[good];
    return 0 < lacking && lacking <= me.cards[GOOD];
  }

  void free_cards() {
    bool is_acting = at.phase == ACTING, is_last_turn = at.phase == MEETING && me.rubies >= table.goal;
    if (me.cards[LIRA] && ((is_acting && me.merchant == CARAVANSARY) || is_short_of_lira()))
      offer(at.phase, [](Position &next, Player &p) { next.play_card(LIRA), p.lira += CARD_LIRA; });
    for (int good = 0; me.cards[GOOD] && good < GOODS; good++)
      if (me.goods[good] < me.capacity && wants_good_card(good))
        offer(at.phase, [&](Position &next, Player &p) { next.play_card(GOOD), p.goods[good]++; });
    if (me.cards[FAMILY] && me.family != POLICE_STATION &&
        ((is_acting && me.merchant == POLICE_STATION) || is_last_turn || is_short_of_lira()))
      offer(at.phase, [](Position &next, Player &p) {
        next.play_card(FAMILY), p.family = POLICE_STATION, p.lira += CATCH_REWARD;
      });
  }

  // The places.

  void family_action() {
    int count = 0;
    auto counting = [&](const Position &next) { count++, go(next); };
    Choices<decltype(counting)>{table, at, counting}.action(me.family);
    if (!count) offer(MEETING);
  }

  void action(int site) {
    bool is_gift = (FABRIC_WAREHOUSE <= site && site <= POST_OFFICE) || site == BLACK_MARKET || site == TEA_HOUSE;
    if (at.phase == ACTING && !is_gift) offer(MEETING);
    switch (site) {
      case WAINWRIGHT:
        if (me.capacity < MAX_CAPACITY && me.lira >= EXTENSION_PRICE)
          offer(MEETING, [](Position &, Player &p) { p.lira -= EXTENSION_PRICE, p.rubies += ++p.capacity == MAX_CAPACITY; });
        return;
      case POST_OFFICE: return collect(UNKNOWN);
      case CARAVANSARY: return take_card(SECOND_CARD);
      case FOUNTAIN: return gatherings();
      case BLACK_MARKET: return offer(BETTING, [](Position &next, Player &) { next.then = BLACK_MARKET_GOOD; });
      case TEA_HOUSE:
        for (int call = 3; call <= 12; call++)
          offer(BETTING, [&](Position &next, Player &) { next.call = call, next.then = MEETING; });
        return;
      case LARGE_MARKET: case SMALL_MARKET: return market(site - LARGE_MARKET);
      case POLICE_STATION:
        for (int place = 1; me.family == POLICE_STATION && place <= PLACES; place++)
          if (place != POLICE_STATION) offer(FAMILY_ACTING, [&](Position &, Player &p) { p.family = place; });
        return;
      case SULTANS_PALACE: return deliveries(UNKNOWN);
      case SMALL_MOSQUE: return take_tile(RED), take_tile(GREEN);
      case GREAT_MOSQUE: return take_tile(YELLOW), take_tile(BLUE);
      case GEMSTONE_DEALER: return buy(UNKNOWN);
      default:
        offer(MEETING, [&](Position &next, Player &p) {
          p.goods[site - FABRIC_WAREHOUSE] = p.capacity, next.follow_up = AFTER_FILL;
        });
    }
  }

  // An action that a card can repeat: `card` is `UNKNOWN` the first time.
  template <class Change>
  void repeatable(int card, FollowUp follow_up, Change change) {
    offer(MEETING, [&](Position &next, Player &p) {
      if (card != UNKNOWN) next.play_card(card);
      next.follow_up = follow_up;
      change(next, p);
    });
  }

  void collect(int card) {
    const u8 *mail = MAIL[at.post];
    repeatable(card, AFTER_POST, [&](Position &next, Player &p) {
      p.gain(mail[0], 1), p.gain(mail[1], 1), p.lira += mail[2], next.post = (at.post + 1) % 5;
    });
  }

  void buy(int card) {
    if (at.gem <= LAST_GEM_PRICE && me.lira >= at.gem)
      repeatable(card, AFTER_GEM, [](Position &next, Player &p) { p.lira -= next.gem++, p.rubies++; });
  }

  void deliveries(int card) {
    if (at.sultan > LAST_DELIVERY || me.load() < at.sultan) return;
    int any = at.sultan / 5;
    for (int first = 0; first < (any ? GOODS : 1); first++)
      for (int second = first; second < (any == 2 ? GOODS : first + 1); second++) {
        u8 left[GOODS];
        bool is_enough = true;
        for (int good = 0; good < GOODS; good++) {
          int paid = named(at.sultan, good) + (any && good == first) + (any == 2 && good == second);
          is_enough &= paid <= me.goods[good];
          left[good] = me.goods[good] - paid;
        }
        if (is_enough)
          repeatable(card, AFTER_SULTAN, [&](Position &next, Player &p) {
            memcpy(p.goods, left, GOODS), p.rubies++, next.sultan++;
          });
      }
  }

  void take_tile(int color) {
    int price = tile_price(table, at, color);
    if (!me.has(color) && price && me.goods[color] >= price)
      offer(MEETING, [&](Position &, Player &p) {
        p.goods[color] -= table.pays_whole_price ? price : 1, p.tiles |= 1 << color, p.rubies += p.has(color ^ 1);
      });
  }

  void gatherings() {
    if (me.assistants) offer(MEETING, [](Position &, Player &p) { p.assistants = 0; });
    for (int place = 1; place <= PLACES; place++)
      if (me.waits_at(place) && me.assistants != bit(place))
        offer(MEETING, [&](Position &, Player &p) { p.assistants = bit(place); });
  }

  void market(int market) {
    int by_demand = most_sold(me.goods, at.demand(market)), freely = std::min(me.load(), MAX_SALE);
    sales(market, at.demand(market), std::max(1, by_demand - 1), UNKNOWN);
    if (market == SMALL && me.cards[MARKET] && freely > by_demand) sales(market, me.goods, freely, MARKET);
  }

  void sales(int market, const u8 *demand, int least, int card) {
    int most[GOODS], sold[GOODS];
    for (int good = 0; good < GOODS; good++) most[good] = std::min(me.goods[good], demand[good]);
    for (sold[0] = 0; sold[0] <= most[0]; sold[0]++)
      for (sold[1] = 0; sold[1] <= most[1]; sold[1]++)
        for (sold[2] = 0; sold[2] <= most[2]; sold[2]++)
          for (sold[3] = 0; sold[3] <= most[3]; sold[3]++) {
            int count = sold[0] + sold[1] + sold[2] + sold[3];
            if (count < least || count > MAX_SALE) continue;
            bool is_known = at.seen[market] == TILES_A_MARKET;
            offer(is_known ? MEETING : REVEALING, [&](Position &next, Player &p) {
              if (card != UNKNOWN) next.play_card(card);
              for (int good = 0; good < GOODS; good++) p.goods[good] -= sold[good];
              p.lira += PAYOUTS[market][count];
              if (is_known) turn_up(next, market, at.demands[market][1]);
              else next.call = market;
            });
          }
  }

  // Cards.

  int cards_to_take() const {
    int count = sizeof at.discard;
    for (int seat = 0; seat < table.seats; seat++) count -= at.players[seat].hand();
    return count;
  }

  template <class Change>
  void draw(Phase then, Change change) {
    int count = cards_to_take();
    if (count)
      offer(DRAWING, [&](Position &next, Player &p) {
        next.then = then;
        if (count == at.discards) next.discards = 0;
        change(next, p);
      });
  }

  void take_card(Phase then) {
    if (at.phase == ACTING && me.cards[LIRA]) return;
    if (cards_to_take() < 2) then = DISCARDING;
    draw(then, [](Position &, Player &) {});
    if (at.discards) offer(then, [](Position &next, Player &p) { p.cards[next.discard[--next.discards]]++; });
  }

  void discards() {
    int kinds = 0;
    for (int card : LEAST_USEFUL_FIRST)
      if (me.cards[card] && kinds++ < 2) offer(MEETING, [&](Position &next, Player &) { next.play_card(card); });
  }

  // Encounters, in one order: catches by seat, the governor, the smuggler.

  void pay_fee() {
    if (me.lira >= FEE) offer(MEETING, [](Position &, Player &p) { p.lira -= FEE; });
  }

  void give_good() {
    int good = std::max_element(me.goods, me.goods + JEWELRY) - me.goods;
    if (me.goods[good]) offer(MEETING, [&](Position &, Player &p) { p.goods[good]--; });
  }

  void follow_ups() {
    for (int good = 0; at.follow_up == AFTER_FILL && me.has(GREEN) && me.lira >= FEE && good < GOODS; good++)
      if (me.goods[good] < me.capacity)
        offer(MEETING, [&](Position &next, Player &p) { p.goods[good]++, p.lira -= FEE, next.follow_up = NO_FOLLOW_UP; });
    if (at.follow_up == AFTER_POST && me.cards[POST]) collect(POST);
    if (at.follow_up == AFTER_SULTAN && me.cards[SULTAN]) deliveries(SULTAN);
    if (at.follow_up == AFTER_GEM && me.cards[GEM]) buy(GEM);
  }

  void encounters() {
    follow_ups();
    for (int seat = 0; me.merchant != POLICE_STATION && seat < table.seats; seat++) {
      if (seat == at.current || at.players[seat].family != me.merchant) continue;
      auto send_home = [&](Position &next, Player &) {
        next.players[seat].family = POLICE_STATION, next.follow_up = NO_FOLLOW_UP;
      };
      offer(MEETING, [&](Position &next, Player &p) { send_home(next, p), p.lira += CATCH_REWARD; });
      return draw(MEETING, send_home);
    }
    offer(ENDED);
    if (at.governor == me.merchant && !at.has_met_smuggler)
      draw(PAYING_GOVERNOR, [](Position &next, Player &) { next.governor = NOWHERE, next.follow_up = NO_FOLLOW_UP; });
    if (at.smuggler != me.merchant || (me.lira < FEE && me.load() == me.goods[JEWELRY])) return;
    for (int good = 0; good < GOODS; good++) {
      bool is_for_tile = !me.has(good) && me.goods[good] + 1 == tile_price(table, at, good);
      if (me.goods[good] < me.capacity && (is_for_tile || good == JEWELRY || good == scarcest(me, JEWELRY)))
        offer(PAYING_SMUGGLER, [&](Position &next, Player &p) {
          p.goods[good]++, next.smuggler = NOWHERE, next.has_met_smuggler = true, next.follow_up = NO_FOLLOW_UP;
        });
    }
  }
};

template <class Go>
void each_choice(const Table &table, const Position &at, Go go) {
  Choices<Go>{table, at, go}.all();
}

// What chance does.

inline Position after_draw(Position at, int card) {
  at.me().cards[card]++;
  at.phase = at.then;
  return at;
}

// While a tile is to be revealed, `call` holds the market.
inline Position after_reveal(Position at, int tile) {
  turn_up(at, at.call, tile);
  at.call = 0, at.phase = MEETING;
  return at;
}

// What a roll pays: lira if there is a call, and otherwise jewelry.
inline int payout(int call, int total) { return call ? (total >= call ? call : 2) : std::max(0, total - 5) / 2; }

inline int total_with_four(int one, int other) { return std::max(std::min(one, other), 4) + std::max(one, other); }

inline Position after_bet(const Table &table, Position at, int paid) {
  if (at.call) at.me().lira += paid;
  else at.me().gain(JEWELRY, paid);
  at.phase = paid < at.call && table.lost_bet_ends_turn ? ENDED : at.then;
  at.call = 0;
  return at;
}

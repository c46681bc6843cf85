// A position as plain bytes. `native.py` writes the same layout from the engine's `State`.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstring>

using u8 = uint8_t;

constexpr int MOST_SEATS = 5, PLACES = 16, GOODS = 4, KINDS = 10, TILES_A_MARKET = 5, SETTING = 48;
constexpr int LAST_GEM_PRICE = 23, LAST_DELIVERY = 10, MAX_CAPACITY = 5, MAX_SALE = 5, CARD_LIRA = 5;
constexpr int TOLL = 2, FEE = 2, CATCH_REWARD = 3, EXTENSION_PRICE = 7;  // as printed: no house rules

enum Place {
  NOWHERE, WAINWRIGHT, FABRIC_WAREHOUSE, SPICE_WAREHOUSE, FRUIT_WAREHOUSE, POST_OFFICE, CARAVANSARY, FOUNTAIN,
  BLACK_MARKET, TEA_HOUSE, LARGE_MARKET, SMALL_MARKET, POLICE_STATION, SULTANS_PALACE, SMALL_MOSQUE,
  GREAT_MOSQUE, GEMSTONE_DEALER
};
enum Good { FABRIC, SPICE, FRUIT, JEWELRY };
enum Color { RED, GREEN, YELLOW, BLUE };  // a tile is paid for with the good of the same number
enum Card { LIRA, GOOD, FAMILY, FAR, STAY, RETURN, MARKET, POST, SULTAN, GEM, UNKNOWN };
enum Market { LARGE, SMALL };
enum Phase : u8 {
  MOVING, LEAVING, PAYING_TOLL, ACTING, FAMILY_ACTING, MEETING, SECOND_CARD, DISCARDING, BLACK_MARKET_GOOD,
  PAYING_GOVERNOR, PAYING_SMUGGLER, DRAWING, BETTING, REVEALING, ENDED
};
enum FollowUp : u8 { NO_FOLLOW_UP, AFTER_FILL, AFTER_POST, AFTER_SULTAN, AFTER_GEM };

constexpr u8 COPIES[KINDS] = {4, 4, 2, 4, 2, 2, 2, 2, 2, 2};
constexpr u8 PAYOUTS[2][MAX_SALE + 1] = {{0, 3, 7, 12, 18, 25}, {0, 2, 5, 9, 14, 20}};
constexpr u8 DEMAND[2][TILES_A_MARKET][GOODS] = {
    {{1, 1, 1, 2}, {1, 1, 0, 3}, {2, 1, 0, 2}, {1, 0, 1, 3}, {2, 0, 1, 2}},
    {{1, 2, 1, 1}, {1, 2, 2, 0}, {0, 2, 2, 1}, {1, 1, 2, 1}, {1, 3, 1, 0}}};

// What does not change during a game.
struct Table {
  u8 seats, goal, max_steps, pays_whole_price, lost_bet_ends_turn;
  u8 tile_prices[MOST_SEATS + 1];  // by the number taken; 0 once none is left
  u8 distance[PLACES + 1][PLACES + 1];
  u8 setting_size, setting[SETTING];  // the first fields of every seat's row
};

struct Player {
  uint16_t assistants, lira;  // a bit for each place where one waits, place 1 lowest
  u8 merchant, family, capacity, rubies, tiles, goods[GOODS], cards[KINDS + 1];

  bool waits_at(int place) const { return assistants >> (place - 1) & 1; }
  bool has(int color) const { return tiles >> color & 1; }
  int stack() const { return 4 + has(BLUE) - __builtin_popcount(assistants); }
  int load() const { return goods[0] + goods[1] + goods[2] + goods[3]; }
  int lira_with_cards() const { return lira + CARD_LIRA * cards[LIRA]; }
  void gain(int good, int count) { goods[good] = std::min<int>(capacity, goods[good] + count); }
  void fetch(int place) { assistants &= ~(1 << (place - 1)); }
  int hand() const {
    int count = 0;
    for (u8 held : cards) count += held;
    return count;
  }
};

struct Position {
  Player players[MOST_SEATS];
  u8 current, governor, smuggler, neutrals[3], post, sultan, gem;
  u8 seen[2], demands[2][TILES_A_MARKET];  // the tiles seen at each market, the top one first
  u8 discards, discard[26];
  Phase phase, then;
  FollowUp follow_up;
  u8 call, has_recalled, has_met_smuggler;

  Player &me() { return players[current]; }
  const Player &me() const { return players[current]; }
  const u8 *demand(int market) const { return DEMAND[market][demands[market][0]]; }
  int discarded(int depth) const { return discards > depth ? discard[discards - 1 - depth] : UNKNOWN; }
  void play_card(int card) {
    me().cards[card]--;
    discard[discards++] = card;
  }
};

inline int bit(int place) { return (1 << place) >> 1; }

inline int tile_price(const Table &table, const Position &at, int color) {
  int taken = 0;
  for (int seat = 0; seat < table.seats; seat++) taken += at.players[seat].has(color);
  return table.tile_prices[taken];
}

// How many of a good a delivery of this size names.
inline int named(int size, int good) {
  size = std::min(size, LAST_DELIVERY);
  return (size + 4 - (good + 1) % GOODS) / 5;
}

inline int most_sold(const u8 *held, const u8 *demand) {
  int count = 0;
  for (int good = 0; good < GOODS; good++) count += std::min(held[good], demand[good]);
  return std::min(count, MAX_SALE);
}

inline bool is_last_round(const Table &table, const Position &at) {
  for (int seat = 0; seat < table.seats; seat++)
    if (at.players[seat].rubies >= table.goal) return true;
  return false;
}

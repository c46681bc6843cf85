// Games of the network against itself, and the samples that they give. `native.py` calls the last three functions.
#include <memory>
#include <random>

#include "search.h"

constexpr int PLACES_TRIED = 3;  // the most promising ones, and then one more at random
constexpr int MOST_ROUNDS = 60;
constexpr int ROUNDS_AFTER_THE_END = 3;  // from which those who lost learn how many turns they lacked
constexpr int DRAWS[3] = {4, 2, 1};
constexpr float WAVERING = 0.12;  // in turns: a choice that much worse is explored 1/e as often
constexpr float CARELESS = 0.8;   // the same for a careless seat, which leads into the positions of weak play

struct Start {
  Table table;
  Position position;
};

// What one seat's row should have given. A position's seats are in order of play, the next mover first.
struct Target {
  float seats, is_contender, missing, has_moved;
  float chance, turns;    // NaN where nothing is to be learned
  float regrets[PLACES];  // in turns, or negative for a place that was not tried
};

struct Step {
  Position end;  // of the turn before, with the figures that it sent away not yet back
  int next;
  bool is_played_on;
  Value guess, found;
  float regrets[PLACES], regret_played;
};

class Game {
 public:
  Game(Search &search, std::mt19937_64 &random, const Start &start, float haste)
      : search(search), random(random), table(start.table), at(start.position), haste(haste) {}

  void play() {
    search.start_game(table);
    bool is_lopsided = uniform() < 0.15;
    for (float &each : wavering) each = is_lopsided && uniform() < 0.5 ? CARELESS : WAVERING;
    int last_round = MOST_ROUNDS;
    bool is_over = false;
    steps.push_back({at, at.current});
    for (int round = 0; round < last_round; round++) {
      for (int seat = 0; seat < table.seats; seat++) turn(is_over);
      if (!is_over && is_last_round(table, at)) {
        is_over = true;
        last_round = round + 1 + (uniform() < 0.3) * ROUNDS_AFTER_THE_END;
        ending = steps.size() - 1;
      }
    }
  }

  // Each later surprise is passed back, less the luck and the exploring in it. Returns the rows written.
  int write(float trace, u8 *rows, Target *targets) {
    int count = 0;
    Value surprise = {};
    for (int index = steps.size() - 1; index >= 0; index--) {
      const Step &step = steps[index];
      Value target = step.is_played_on ? step.found : step.guess;
      if (step.is_played_on) target.add(surprise, std::pow(trace, 1.f / table.seats) * std::exp(-step.regret_played));
      if (index >= ending) memcpy(target.chances, step.guess.chances, sizeof target.chances);
      surprise = target;
      surprise.add(step.guess, -1);
      if (step.is_played_on || index == ending) count += write(step, target, index <= ending, rows + count * ROW, targets + count);
    }
    return count;
  }

 private:
  Search &search;
  std::mt19937_64 &random;
  const Table &table;
  Position at;
  const float haste;
  float wavering[MOST_SEATS];
  std::vector<Step> steps;
  int ending = MOST_ROUNDS * MOST_SEATS * 2;

  float uniform() { return ((random() >> 41) + 0.5f) / (1 << 23); }
  float gumbel() { return -std::log(-std::log(uniform())); }
  int die() { return 1 + random() % 6; }

  int pick(const u8 *copies, int size) {
    int kind = 0;
    for (int left = random() % size; left >= copies[kind]; kind++) left -= copies[kind];
    return kind;
  }

  void turn(bool is_over) {
    Step &step = steps.back();
    int mover = at.current;
    search.start_turn(random());
    std::fill_n(step.regrets, PLACES, -1.f);
    step.is_played_on = true;
    if (is_over && at.me().rubies >= table.goal) {
      at.phase = ENDED;
      step.found = search.value(at);
    } else {
      play_out(step);
      step.found.turns[mover] += 1;
    }
    int next = (mover + 1) % table.seats;
    steps.push_back({at, next, false, search.value(at)});
    std::fill_n(steps.back().regrets, PLACES, -1.f);
    for (u8 *figure : {&at.governor, &at.smuggler})
      if (!*figure) *figure = die() + die();
    for (int index = 0; index < 3; index++)
      if (steps[0].end.neutrals[index] && !at.neutrals[index]) at.neutrals[index] = die() + die();
    at.current = next, at.phase = MOVING, at.follow_up = NO_FOLLOW_UP, at.has_recalled = at.has_met_smuggler = false;
  }

  void gather_arrivals(const Position &from, std::vector<Position> &arrivals) {
    each_choice(table, from, [&](const Position &next) {
      if (next.phase == MOVING) gather_arrivals(next, arrivals);
      else arrivals.push_back(next);
    });
  }

  unsigned places_to_try(const std::vector<Position> &arrivals) {
    Outlook outlook;
    search.outlook(at, at.current, at.current, outlook);
    unsigned reachable = 0, tried = 0;
    std::vector<int> order;
    for (const Position &arrival : arrivals) reachable |= bit(arrival.me().merchant);
    for (int index = 0; index < PLACES; index++)
      if (reachable >> index & 1) order.push_back(index);
    std::sort(order.begin(), order.end(), [&](int a, int b) { return outlook[GUIDE + a] > outlook[GUIDE + b]; });
    int others = order.size() - PLACES_TRIED;
    if (others > 0) std::swap(order[PLACES_TRIED], order[PLACES_TRIED + int(others * std::pow(uniform(), 1.5f))]);
    for (int rank = 0; rank < std::min<int>(order.size(), PLACES_TRIED + 1); rank++) tried |= 1 << order[rank];
    return tried;
  }

  void play_out(Step &step) {
    const int mover = at.current;
    std::vector<Position> arrivals;
    gather_arrivals(at, arrivals);
    unsigned tried = places_to_try(arrivals);
    float worths[PLACES], most = -1e9;
    const Position *best[PLACES] = {};
    for (const Position &arrival : arrivals) {
      int index = arrival.me().merchant - 1;
      if (!(tried >> index & 1)) continue;
      Value value = search.value(arrival);
      float worth = search.utility(value, mover);
      if (!best[index] || worth > worths[index]) best[index] = &arrival, worths[index] = worth;
      if (worth > most) most = worth, step.found = value;
    }
    float chance = step.found.chances[mover], turn_worth = 0.7f * chance * (1 - chance) + haste, luckiest = -1e9;
    for (int index = 0; index < PLACES; index++) {
      if (!best[index]) continue;
      step.regrets[index] = (most - worths[index]) / turn_worth;
      if (float draw = wavering[mover] * gumbel() - step.regrets[index]; draw > luckiest)
        luckiest = draw, at = *best[index], step.regret_played = step.regrets[index];
    }
    while (at.phase != ENDED) at = advance(0.25f * wavering[mover] * turn_worth);
  }

  Position advance(float noise) {
    u8 copies[KINDS];
    if (at.phase == DRAWING) return after_draw(at, pick(copies, copies_in_deck(table, at, copies)));
    if (at.phase == REVEALING) return after_reveal(at, pick(copies, Search::unseen_tiles(at, copies)));
    auto worth = [&](const Value &value) { return search.utility(value, at.current); };
    if (at.phase == BETTING) {
      if (at.me().has(RED)) {
        Position bent = after_bet(table, at, payout(at.call, total_with_four(die(), die())));
        if (worth(search.value(bent)) > worth(search.bet(at, 0, false))) return bent;
      }
      return after_bet(table, at, payout(at.call, die() + die()));
    }
    Position chosen = at;
    float most = -1e9;
    each_choice(table, at, [&](const Position &next) {
      if (float found = worth(search.value(next)) + noise * gumbel(); found > most) most = found, chosen = next;
    });
    return chosen;
  }

  // Self-play sees every hand. Hiding some from the rows teaches the mean over what they may hold.
  Position with_hidden_hands(Position seen) {
    float view = uniform();
    int viewer = view < 0.95 ? random() % table.seats : -1;
    for (int seat = 0; view > 0.45 && seat < table.seats; seat++)
      for (int card = 0; seat != viewer && card < KINDS; card++) {
        u8 *cards = seen.players[seat].cards;
        if (cards[card] && uniform() < 0.85) cards[UNKNOWN] += cards[card], cards[card] = 0;
      }
    return seen;
  }

  int write(const Step &step, const Value &target, bool counts, u8 *rows, Target *targets) {
    Position seen = with_hidden_hands(step.end);
    unsigned alive = contenders(table, seen, step.next);
    for (int wait = 0; wait < table.seats; wait++) {
      int seat = (step.next + wait) % table.seats, missing = table.goal - seen.players[seat].rubies;
      write_row(table, seen, step.next, seat, rows + wait * ROW);
      targets[wait] = {float(table.seats), float(alive >> seat & 1), float(missing), float(seat < step.next),
                       counts ? target.chances[seat] : NAN, missing > 0 && step.is_played_on ? target.turns[seat] : NAN};
      memcpy(targets[wait].regrets, step.regrets, sizeof step.regrets);
    }
    return table.seats;
  }
};

// Plays a game from each start, and returns how many rows and targets it has written.
// `trace` is TD's lambda for a whole round.
extern "C" int play(const u8 *tops, const float *weights, const Start *starts, int games, uint64_t seed, float haste,
                    float trace, u8 *rows, Target *targets) {
  auto network = std::make_unique<Network>(tops, weights);
  auto search = std::make_unique<Search>(*network, haste, DRAWS);
  std::mt19937_64 random(seed);
  int count = 0;
  for (int index = 0; index < games; index++) {
    Game game(*search, random, starts[index], haste);
    game.play();
    count += game.write(trace, rows + count * ROW, targets + count);
  }
  return count;
}

// Writes each seat's row for the start of a turn: for tests against the engine.
extern "C" void rows(const Start *start, u8 *rows) {
  for (int seat = 0; seat < start->table.seats; seat++)
    write_row(start->table, start->position, start->position.current, seat, rows + seat * ROW);
}

// Writes the value of a turn in which every card is weighed: likewise for tests.
extern "C" void value(const u8 *tops, const float *weights, const Start *start, Value *value) {
  constexpr int EVERY_CARD[3] = {KINDS, KINDS, KINDS};
  auto network = std::make_unique<Network>(tops, weights);
  auto search = std::make_unique<Search>(*network, 0, EVERY_CARD);
  search->start_game(start->table);
  search->start_turn(1);
  *value = search->value(start->position);
}

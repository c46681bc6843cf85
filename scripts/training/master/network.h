// The forward pass of `bots/master/network.py`, for one position at a time.
// Neighbouring positions differ in few fields, and most hidden units are zero: only the rest is computed.
#pragma once
#include <cmath>
#include <vector>

#include "fields.h"

constexpr int FIRST = 256, SECOND = 128, SHARED = 64, LAST = 32, LANES = 16;
constexpr int OUTLOOK = 2 * SHARED + 2 * PLACES;  // for itself, for its rivals, places, chance and pace, padding
constexpr int GUIDE = 2 * SHARED, DIRECT = GUIDE + PLACES;
constexpr float TURNS_A_RUBY = 2.5, STEEPNESS = 2.2, LAST_SPREAD = 0.4;

typedef float Lanes __attribute__((vector_size(4 * LANES)));

template <int SIZE>
struct alignas(64) Vector {
  Lanes parts[SIZE / LANES];
  float &operator[](int index) { return reinterpret_cast<float *>(parts)[index]; }
  float operator[](int index) const { return reinterpret_cast<const float *>(parts)[index]; }
};

// A layer whose inputs go through a ReLU. The last row is the bias.
template <int IN, int OUT>
struct Layer {
  Vector<OUT> rows[IN + 1];

  void apply(const Vector<IN> &input, Vector<OUT> &output) const {
    Lanes sums[OUT / LANES];
#pragma GCC unroll 16
    for (int part = 0; part < OUT / LANES; part++) sums[part] = rows[IN].parts[part];
    for (int start = 0; start < IN; start += 64) {
      u8 flags[64] = {};
      uint64_t words[8], active = 0;
      for (int index = 0; index < std::min(64, IN); index++) flags[index] = input[start + index] > 0;
      memcpy(words, flags, 64);
      for (int word = 0; word < 8; word++) active |= words[word] * 0x0102040810204080ULL >> 56 << 8 * word;
      for (; active; active &= active - 1) {
        int index = start + __builtin_ctzll(active);
#pragma GCC unroll 16
        for (int part = 0; part < OUT / LANES; part++) sums[part] += input[index] * rows[index].parts[part];
      }
    }
#pragma GCC unroll 16
    for (int part = 0; part < OUT / LANES; part++) output.parts[part] = sums[part];
  }
};

using Outlook = Vector<OUTLOOK>;

struct Value {
  float chances[MOST_SEATS], turns[MOST_SEATS];

  void add(const Value &other, float weight) {
    for (int seat = 0; seat < MOST_SEATS; seat++)
      chances[seat] += weight * other.chances[seat], turns[seat] += weight * other.turns[seat];
  }
};

// The row that was read last for a seat, and its first layer.
struct Reading {
  alignas(64) u8 row[ROW];
  Vector<FIRST> sums;
};

struct Network {
  int starts[ROW];
  std::vector<Vector<FIRST>> levels;  // what each field adds at each value above 0, and last the bias
  Layer<FIRST, SECOND> second;
  Layer<SECOND, OUTLOOK> third;
  Layer<SHARED, LAST> fourth;
  Layer<LAST, LANES> fifth;

  // `weights` are the five layers one after the other, padded to the widths above.
  Network(const u8 *tops, const float *weights) {
    int count = 0;
    for (int field = 0; field < ROW; field++) starts[field] = count - 1, count += tops[field];
    levels.resize(count + 1);
    auto read = [&](void *target, size_t size) { memcpy(target, weights, size), weights += size / sizeof(float); };
    read(levels.data(), levels.size() * sizeof levels[0]);
    read(&second, sizeof second), read(&third, sizeof third), read(&fourth, sizeof fourth), read(&fifth, sizeof fifth);
    for (int field = 0; field < ROW; field++)
      for (int value = 2; value <= tops[field]; value++)
        for (int unit = 0; unit < FIRST; unit++) levels[starts[field] + value][unit] += levels[starts[field] + value - 1][unit];
  }

  Reading blank() const { return {{}, levels.back()}; }

  void read(const u8 *row, Reading &last, Outlook &outlook) const {
    const Vector<FIRST> *added[ROW], *removed[ROW];
    int additions = 0, removals = 0;
    for (int start = 0; start < ROW; start += 8) {
      uint64_t now, before;
      memcpy(&now, row + start, 8), memcpy(&before, last.row + start, 8);
      for (uint64_t changed = now ^ before; changed;) {
        int byte = __builtin_ctzll(changed) / 8, field = start + byte;
        changed &= ~(0xFFULL << 8 * byte);
        added[additions] = levels.data() + starts[field] + row[field], additions += row[field] > 0;
        removed[removals] = levels.data() + starts[field] + last.row[field], removals += last.row[field] > 0;
      }
    }
    memcpy(last.row, row, ROW);
    Lanes sums[FIRST / LANES];
#pragma GCC unroll 16
    for (int part = 0; part < FIRST / LANES; part++) sums[part] = last.sums.parts[part];
    for (int index = 0; index < additions; index++)
#pragma GCC unroll 16
      for (int part = 0; part < FIRST / LANES; part++) sums[part] += added[index]->parts[part];
    for (int index = 0; index < removals; index++)
#pragma GCC unroll 16
      for (int part = 0; part < FIRST / LANES; part++) sums[part] -= removed[index]->parts[part];
#pragma GCC unroll 16
    for (int part = 0; part < FIRST / LANES; part++) last.sums.parts[part] = sums[part];
    Vector<SECOND> hidden;
    second.apply(last.sums, hidden);
    third.apply(hidden, outlook);
  }

  Value compare(const Table &table, const Position &at, int next, const Outlook *const *outlooks) const {
    Value value = {};
    unsigned alive = contenders(table, at, next);
    float logits[MOST_SEATS], rounds[MOST_SEATS], soonest = 1e9, highest = -1e9, sum = 0;
    for (int seat = 0; seat < table.seats; seat++) {
      Vector<SHARED> joined;
      for (int part = 0; part < SHARED / LANES; part++) {
        Lanes most = Lanes{} - 1e9f;
        for (int other = 0; other < table.seats; other++) {
          Lanes shown = outlooks[other]->parts[SHARED / LANES + part];
          if (other != seat) most = most > shown ? most : shown;
        }
        joined.parts[part] = outlooks[seat]->parts[part] + most;
      }
      Vector<LAST> hidden;
      Vector<LANES> output;
      fourth.apply(joined, hidden);
      fifth.apply(hidden, output);
      int missing = table.goal - at.players[seat].rubies;
      logits[seat] = alive >> seat & 1 ? output[0] + (*outlooks[seat])[DIRECT] : -1e9f;
      float turns = TURNS_A_RUBY * missing + output[1] + (*outlooks[seat])[DIRECT + 1];
      value.turns[seat] = missing > 0 ? std::max(1.f, turns) : 0;
      rounds[seat] = value.turns[seat] + (seat < next), soonest = std::min(soonest, rounds[seat]);
    }
    float slope = STEEPNESS / std::sqrt(std::max(soonest - 1, 0.f) + LAST_SPREAD);
    for (int seat = 0; seat < table.seats; seat++)
      highest = std::max(highest, logits[seat] = slope * (logits[seat] - rounds[seat]));
    for (int seat = 0; seat < table.seats; seat++)
      sum += value.chances[seat] = alive >> seat & 1 ? std::exp(std::max(-30.f, logits[seat] - highest)) : 0;
    for (int seat = 0; seat < table.seats; seat++) value.chances[seat] /= sum;
    return value;
  }
};

"""Games a second with one worker and with two, and the memory that a simulation takes for each game.

The speed-up is measured by the wall clock, so it needs two idle cores.
"""

import argparse
import gc
import statistics
import tracemalloc
from time import perf_counter

from istanbul_widget import simulate

TARGET = 1.7


def games_a_second(bots: list[str], games: int, workers: int) -> float:
    began = perf_counter()
    simulate(bots, games, n_jobs=workers, progress=False)
    return games / (perf_counter() - began)


def peak_bytes(games: int) -> int:
    """The most that this process holds while workers play short games."""
    gc.collect()
    tracemalloc.start()
    simulate(["random", "random"], games, n_jobs=2, max_rounds=25, progress=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", default=["easy", "easy"])
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    for workers in (1, 2):  # starts the workers, and fills their caches
        games_a_second(arguments.bots, 8, workers)
    ratios = []
    for _ in range(arguments.repeats):
        one, two = (games_a_second(arguments.bots, arguments.games, workers) for workers in (1, 2))
        ratios.append(two / one)
        print(f"one worker {one:.2f} games/s, two workers {two:.2f} games/s: {two / one:.2f} times")
    speed_up = statistics.median(ratios)
    print(f"median speed-up: {speed_up:.2f}")

    few, many = 500, 2000
    growth = (peak_bytes(many) - peak_bytes(few)) / (many - few)
    print(f"peak memory: {growth:,.0f} bytes for each further game")
    if speed_up < TARGET:
        raise SystemExit(f"Missed: two workers give less than {TARGET} times the games of one")


if __name__ == "__main__":
    main()

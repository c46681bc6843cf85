"""Decisions a second in random games, beside catanatron and python-chess.

Each library lists the legal actions, picks one at random, and plays it with its legality checked. The three
take turns in short slices and are timed by this process's CPU time, so a busy machine slows all alike.
"""

import argparse
import platform
import statistics
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import cycle, islice
from random import Random
from time import process_time

import catanatron
import chess

from istanbul_widget import Game

SLICE = 0.05  # seconds
BATCH = 200  # decisions between two looks at the clock

# A stream yields once for each decision, the number of actions that there were to choose from.
Stream = Iterator[int]


def istanbul(rng: Random) -> Stream:
    """Chance steps take their time, but are not counted as decisions."""
    for players in cycle((2, 3, 4, 5)):
        state = Game(players, seed=rng.getrandbits(32)).state
        while not state.is_over:
            if state.is_chance:
                outcomes, odds = zip(*state.chance_outcomes(), strict=True)
                state = state.apply(rng.choices(outcomes, odds)[0])
            else:
                actions = state.legal_actions()
                state = state.apply(rng.choice(actions))
                yield len(actions)


def catan(rng: Random) -> Stream:
    """Rolling the dice is an action there, and counts as a decision."""
    for players in cycle((2, 3, 4)):
        seats = [catanatron.RandomPlayer(color) for color in list(catanatron.Color)[:players]]
        game = catanatron.Game(seats, seed=rng.getrandbits(32))
        while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
            actions = game.state.playable_actions
            game.execute(rng.choice(actions), validate_action=True)
            yield len(actions)


def python_chess(rng: Random) -> Stream:
    while True:
        board = chess.Board()
        while (moves := list(board.legal_moves)) and board.halfmove_clock < 150:
            move = rng.choice(moves)
            if not board.is_legal(move):
                raise AssertionError(move)
            board.push(move)
            yield len(moves)


LIBRARIES: dict[str, Callable[[Random], Stream]] = {
    "istanbul-widget": istanbul,
    "catanatron": catan,
    "chess": python_chess,
}


def timed_slice(stream: Stream) -> tuple[int, int, float]:
    """Decisions, those among them that offered a choice, and seconds."""
    sizes: list[int] = []
    start = process_time()
    while (seconds := process_time() - start) < SLICE:
        sizes += islice(stream, BATCH)
    return len(sizes), len(sizes) - sizes.count(1), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="CPU time for each library")
    count = max(10, round(parser.parse_args().seconds / SLICE))
    streams = {name: play(Random(0)) for name, play in LIBRARIES.items()}
    slices: dict[str, list[tuple[int, int, float]]] = {name: [] for name in streams}
    for _ in range(count):
        for name, stream in streams.items():
            slices[name].append(timed_slice(stream))

    def rate(name: str, part: slice = slice(None), column: int = 1) -> float:
        """Unless told otherwise, leaves out the steps that were forced."""
        return sum(each[column] for each in slices[name][part]) / sum(each[2] for each in slices[name][part])

    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    print(f"{'':24}{'decisions/s':>12}{'with a choice':>15}{'x catanatron':>14}")
    for name in streams:
        ratio = rate(name) / rate("catanatron")
        print(f"{f'{name} {version(name)}':24}{rate(name, column=0):12,.0f}{rate(name):15,.0f}{ratio:14.1f}")
    fifths = [slice(count * n // 5, count * (n + 1) // 5) for n in range(5)]
    ratios = [rate("istanbul-widget", part) / rate("catanatron", part) for part in fifths]
    print(f"The ratio in each fifth of the run: {', '.join(f'{ratio:.1f}' for ratio in ratios)}", end="")
    print(f" (median {statistics.median(ratios):.1f})")


if __name__ == "__main__":
    main()

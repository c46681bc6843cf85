"""What guarding costs against `simulate`, and with --students how long a class's tournament takes.

Times are CPU times, of this process and of all that it starts, so they need a POSIX system.
"""

import argparse
import os
import statistics
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import TypeVar

from istanbul_widget import bots, simulate, tournament
from istanbul_widget.bots.simulation import replay
from istanbul_widget.storage.paths import as_path

T = TypeVar("T")

TARGET = 1.5
STUDENT = "from istanbul_widget import bots\nbot = bots.create('easy', seed={})\n"
TROUBLES = ["while True: pass", "1 / 0", "return 'buy'"]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    before = sum(os.times()[:4])
    return work(), sum(os.times()[:4]) - before


def overhead(games: int) -> float:
    """Returns the ratio of the times for a step, since the two calls deal other games."""
    players = [bots.create("easy", seed) for seed in (1, 2)]  # as objects, they are timed like a student's
    plain = timed(lambda: simulate(players, games, progress=False))
    guarded = timed(lambda: tournament(players, games, progress=False).rows)
    one, other = (
        seconds / sum(len(replay(rows, game).history) for game in range(games))
        for rows, seconds in (plain, guarded)
    )
    print(f"simulate {plain[1]:.1f} s, tournament {guarded[1]:.1f} s: {other / one:.2f} times for a step")
    return other / one


def class_of(students: int, games: int, seats: int) -> None:
    """Plays files that think as `easy` does, but for one that loops, one that raises and one that cheats."""
    with TemporaryDirectory() as folder:
        sources = [f"def choose(state):\n    {trouble}\n" for trouble in TROUBLES]
        sources += [STUDENT.format(seed) for seed in range(students - len(sources))]
        for number, source in enumerate(sources):
            (as_path(folder) / f"student{number}.py").write_text(source)
        result, seconds = timed(lambda: tournament(folder, games, seats=seats, progress=False))
    print(f"{result.rows['game'].nunique():,} games, {len(result.forfeits)} forfeits: {seconds:.0f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each pairing; an even number")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--students", type=int)
    parser.add_argument("--seats", type=int, default=2, help="with --students")
    arguments = parser.parse_args()
    if arguments.students:
        class_of(arguments.students, arguments.games, arguments.seats)
        return
    timed(lambda: tournament(["easy", "easy"], 0, progress=False))  # imports
    simulate(["easy", "easy"], 2, progress=False)
    ratio = statistics.median(overhead(arguments.games) for _ in range(arguments.repeats))
    print(f"median: {ratio:.2f}")
    if ratio > TARGET:
        raise SystemExit(f"Missed: guarding costs more than {TARGET} times simulate")


if __name__ == "__main__":
    main()

"""Finds the course's puzzles in games between bots, and proves each by search.

    python scripts/find_puzzles.py

A puzzle is kept if one line of play reaches its goal on every roll, draw and reveal, and no line does so
in fewer turns. Its solution has the fewest steps that any sure way has.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from istanbul_widget import Game
from istanbul_widget.engine.actions.turn import End, Pay
from istanbul_widget.game import Step
from istanbul_widget.teaching.checking import check
from istanbul_widget.teaching.course import DATA
from istanbul_widget.teaching.lesson import Lesson
from istanbul_widget.teaching.script import Script, steps_in
from istanbul_widget.teaching.search import Search, TooWide

Puzzle = dict[str, Any]
Turn = list[Step]

BUDGET = 150_000  # moments that the proof of one puzzle may take
MOST_ROUNDS = 40
WIN = 0


class Kind(NamedTuple):
    chapter: str
    gain: int  # rubies, or WIN
    turns: int
    steps: range  # of the solution, tolls and fees apart
    wanted: int


KINDS = (
    Kind("easy", 1, 1, range(3, 4), 4),
    Kind("easy", 2, 1, range(3, 4), 1),
    Kind("easy", 1, 1, range(4, 6), 3),
    Kind("medium", 2, 1, range(3, 8), 2),
    Kind("medium", 1, 2, range(5, 8), 2),
    Kind("medium", 2, 2, range(4, 6), 2),
    Kind("medium", WIN, 2, range(4, 8), 2),
    Kind("hard", 2, 2, range(6, 10), 2),
    Kind("hard", 2, 3, range(7, 11), 2),
    Kind("hard", 3, 3, range(7, 12), 1),
    Kind("hard", WIN, 3, range(7, 12), 3),
)


def played(seed: int, level: str) -> list[Turn]:
    game = Game([f"bot:{level}"] * (3, 2, 3, 4)[seed % 4], layout="short", seed=seed)
    game.play_bots(MOST_ROUNDS)
    return [list(steps) for _, steps in groupby(game.history, key=lambda step: step.seat)]


def candidates(turns: list[Turn], kind: Kind) -> Iterator[Puzzle]:
    """Positions from which the bot went on to do what a puzzle of this kind asks."""
    seats = len(turns[0][0].before.players)
    for first, turn in enumerate(turns):
        start, seat = turn[0].before, turn[0].seat
        length = (kind.turns - 1) * seats + (seats - seat if kind.gain == WIN else 1)
        window = turns[first : first + length]
        end, rivals = window[-1][-1].state, [each for each in window if each[0].seat != seat]
        rubies = start.players[seat].rubies + kind.gain
        done = end.winners == (seat,) if kind.gain == WIN else end.players[seat].rubies >= rubies
        if done and not start.is_last_round and len(window) == length and all(map(is_plain, rivals)):
            yield {
                "position": start.to_dict(),
                "goal": {"win": True} if kind.gain == WIN else {"rubies": rubies},
                "turns": kind.turns,
                "rivals": [", ".join(str(step) for step in each if not step.is_chance) for each in rivals],
            }


def is_plain(turn: Turn) -> bool:
    """A rival's turn can be scripted only if it does not hang on a card that is drawn or a roll."""
    return not any(step.before.phase in ("draw", "red_tile", "roll_bet") for step in turn)


def proved(puzzle: Puzzle, kind: Kind) -> Puzzle | None:
    """The puzzle with its shortest solution, if it is sound and of its kind."""
    try:
        script = Script(as_lesson(puzzle))
        line = min(Search(script, BUDGET).improving(script.start), key=steps_in, default=())
        if (
            not line
            or line[:-1].count(End()) < kind.turns - 1
            or steps_in(line) - line.count(Pay()) not in kind.steps
        ):
            return None
        puzzle = {**puzzle, "solution": ", ".join(map(str, line))}
        check(as_lesson(puzzle))
    except (TooWide, ValueError):
        return None
    return puzzle


def as_lesson(puzzle: Puzzle) -> Lesson:
    return msgspec.convert({"title": "", "solution": "end", **puzzle}, Lesson)


def theme(puzzle: Puzzle) -> frozenset[str]:
    """No two puzzles turn on the same actions."""
    words = {action.word for action in Script(as_lesson(puzzle)).solution}
    return frozenset(words - {"move", "leave", "pay", "end"})


def find(games: int, level: str) -> dict[Kind, list[Puzzle]]:
    found: dict[Kind, list[Puzzle]] = {kind: [] for kind in KINDS}
    themes = set()
    for seed in range(games):
        lacking = [kind for kind in reversed(KINDS) if len(found[kind]) < kind.wanted]
        if not lacking:
            break
        turns = played(seed, level)
        sound = ((kind, proved(each, kind)) for kind in lacking for each in candidates(turns, kind))
        # One from a game, so that no puzzle gives another away.
        for kind, puzzle in sound:
            if puzzle and theme(puzzle) not in themes:
                themes.add(theme(puzzle))
                found[kind].append(puzzle)
                print(f"game {seed}, {kind.chapter}: {puzzle['solution']}", flush=True)
                break
    return found


def write(found: dict[Kind, list[Puzzle]], file: Path) -> None:
    chapters: dict[str, list[str]] = {}
    ordered = [(kind, puzzle) for kind in KINDS for puzzle in found[kind]]
    for number, (kind, puzzle) in enumerate(ordered, 1):
        chapters.setdefault(kind.chapter, []).append(json.dumps({"id": f"puzzle-{number}", **puzzle}))
    parts = (f'"{name}": [\n' + ",\n".join(lines) + "\n]" for name, lines in chapters.items())
    file.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
    print(f"{len(ordered)} of {sum(kind.wanted for kind in KINDS)} puzzles are in {file}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="the most games to look through")
    parser.add_argument("--level", default="normal", help="of the bots that play them")
    parser.add_argument("--output", type=Path, default=DATA / "puzzles.json")
    options = parser.parse_args()
    write(find(options.games, options.level), options.output)


if __name__ == "__main__":
    main()

"""Finds the course's puzzles in games between bots, and proves each by search.

    python scripts/find_puzzles.py

A puzzle is kept if one line of play reaches its goal on every roll, draw and reveal, and no line does so
in fewer turns. Up to two turns its par is proved too;
for three, it is the fewest steps that the search finds.

The puzzles are numbered on from the course's own, since stars are kept by id. To add one, copy it to
`teaching/data/puzzles.json`, and give it a title in each language's `course.json`.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from istanbul_widget import Game
from istanbul_widget.engine.actions.turn import End, Pay
from istanbul_widget.game import Step
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.lesson import Lesson
from istanbul_widget.teaching.script import Script, steps_in
from istanbul_widget.teaching.search import OverBudget, Search, Solution
from istanbul_widget.teaching.solution_check import check

Puzzle = dict[str, Any]
Turn = list[Step]

BUDGET = 100_000  # positions that the proof of one puzzle may take
PROVED_PAR_TURNS = 2
MOST_ROUNDS = 40
WIN = 0
GAMBLES = {"governor", "smuggler", "call", "good", "gamble", "take deck", "take discard"}


class Kind(NamedTuple):
    chapter: str
    gain: int  # rubies, or WIN
    turns: int
    steps: range  # of the solution, tolls and fees apart
    wanted: int


KINDS = (
    Kind("easy", 1, 1, range(3, 4), 4),
    Kind("easy", 1, 1, range(4, 6), 3),
    Kind("easy", 2, 1, range(3, 8), 2),
    Kind("medium", 1, 2, range(5, 8), 4),
    Kind("medium", 2, 2, range(4, 10), 3),
    Kind("medium", WIN, 2, range(5, 9), 2),
    Kind("hard", 1, 3, range(7, 11), 2),
    Kind("hard", 2, 3, range(6, 12), 2),
    Kind("hard", WIN, 3, range(6, 12), 2),
)


def played(seed: int, level: str) -> list[Turn]:
    game = Game([f"bot:{level}"] * (3, 2)[seed % 2], layout="short", seed=seed)
    game.play_bots(MOST_ROUNDS)
    return [list(steps) for _, steps in groupby(game.history, key=lambda step: step.seat)]


def candidates(turns: list[Turn], kind: Kind) -> Iterator[Puzzle]:
    """Positions from which the bot did what a puzzle asks. For one turn, search is cheap: any."""
    seats = len(turns[0][0].before.players)
    for first, turn in enumerate(turns):
        start, seat = turn[0].before, turn[0].seat
        span = (kind.turns - 1) * seats + (seats - seat if kind.gain == WIN else 1)
        window = turns[first : first + span]
        end, rivals = window[-1][-1].state, [each for each in window if each[0].seat != seat]
        rubies = start.players[seat].rubies + kind.gain
        done = end.winners == (seat,) if kind.gain == WIN else end.players[seat].rubies >= rubies
        if (done or kind.turns == 1) and not start.is_last_round and len(window) == span:
            yield {
                "position": start.to_dict(),
                "goal": {"win": True} if kind.gain == WIN else {"rubies": rubies},
                "turns": kind.turns,
                "rivals": list(map(scripted, rivals)),
                "solution": ", ".join(map(notation, window[::seats])),
            }


def scripted(turn: Turn) -> str:
    """A rival's turn, up to where it would hang on a roll or a card that is drawn."""
    plain = takewhile(lambda step: step.action.word not in GAMBLES and not str(step).endswith("card"), turn)
    return notation(list(plain))


def proved(puzzle: Puzzle, kind: Kind) -> Puzzle | None:
    """The puzzle with its shortest solution, if it is sound and of its kind."""
    script, best = Script(as_lesson(puzzle)), None
    if kind.turns > 1 and length(script.solution) < kind.steps.start:
        return None
    try:
        for best in Search(script, BUDGET).improving(script.start):
            if best[:-1].count(End()) < kind.turns - 1 or length(best) < kind.steps.start:
                return None
    except OverBudget:
        if kind.turns <= PROVED_PAR_TURNS:
            return None
    if best is None or length(best) not in kind.steps:
        return None
    puzzle = {**puzzle, "solution": ", ".join(map(str, best))}
    try:
        check(as_lesson(puzzle))
    except ValueError:
        return None
    return puzzle


def length(line: Solution) -> int:
    return steps_in(line) - line.count(Pay())


def notation(turn: Turn) -> str:
    return ", ".join(str(step) for step in turn if not step.is_chance)


def as_lesson(puzzle: Puzzle) -> Lesson:
    return msgspec.convert({"title": "", **puzzle}, Lesson)


def theme(puzzle: Puzzle) -> frozenset[str]:
    """No two puzzles of one length turn on the same actions."""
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
            if puzzle and (kind.turns, theme(puzzle)) not in themes:
                themes.add((kind.turns, theme(puzzle)))
                found[kind].append(puzzle)
                print(f"game {seed}, {kind.chapter}: {puzzle['solution']}", flush=True)
                break
    return found


def write(found: dict[Kind, list[Puzzle]], file: Path) -> None:
    chapters: dict[str, list[str]] = {}
    ordered = [(kind, puzzle) for kind in KINDS for puzzle in found[kind]]
    taken = [int(each.id.split("-")[1]) for each in built_in().lessons if each.id.startswith("puzzle-")]
    for number, (kind, puzzle) in enumerate(ordered, max(taken) + 1):
        chapters.setdefault(kind.chapter, []).append(json.dumps({"id": f"puzzle-{number}", **puzzle}))
    parts = (f'"{name}": [\n' + ",\n".join(lines) + "\n]" for name, lines in chapters.items())
    file.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
    print(f"{len(ordered)} of {sum(kind.wanted for kind in KINDS)} puzzles are in {file}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="the most games to look through")
    parser.add_argument("--level", default="hard", help="of the bots that play them")
    parser.add_argument("--output", type=Path, default=Path("new-puzzles.json"))
    options = parser.parse_args()
    write(find(options.games, options.level), options.output)


if __name__ == "__main__":
    main()

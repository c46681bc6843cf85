"""A lesson from what a teacher has played on a board."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from ..engine import checks
from ..game import Step
from ..record.files import GameOrPath, as_game


def lesson_from(
    game: GameOrPath, start: int = 0, stop: int | None = None, *, goal: Mapping[str, Any], **fields: Any
) -> dict[str, Any]:
    """The data of a lesson that begins at `game.at(start)`, for the seat that is to play there.

    The steps up to `stop` become its solution, its rivals' turns and its dice. `fields` are any others.
    """
    game = as_game(game)
    history = game.history
    start = checks.number("start", start, 0, len(history))
    stop = len(history) if stop is None else checks.number("stop", stop, start, len(history))
    state, steps = game.at(start), history[start:stop]
    decisions = [step for step in steps if not step.is_chance]
    turns = groupby(decisions, key=lambda step: step.seat)
    played = {
        "position": state.to_dict(),
        "goal": dict(goal),
        "solution": _notation(step for step in decisions if step.seat == state.current),
        "dice": _notation(step for step in steps if step.is_chance),
        "rivals": [_notation(turn) for seat, turn in turns if seat != state.current],
    }
    return {**{key: value for key, value in played.items() if value}, **fields}


def _notation(steps: Iterable[Step]) -> str:
    return ", ".join(map(str, steps))

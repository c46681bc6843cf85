"""A lesson from what a teacher has played on a board."""

from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

import msgspec

from .._help import plain_signature
from ..engine import checks, notation
from ..game import Step
from ..record.files import GameOrPath, as_game
from . import goals
from .lesson import Goal
from .script import read_goal


@plain_signature
def lesson_from(
    game: GameOrPath, start: int = 0, stop: int | None = None, *, goal: Mapping[str, Any], **fields: Any
) -> dict[str, Any]:
    """The data of a lesson that begins at `game.at(start)`, for the seat that is to play there.

    The steps up to `stop`, or up to the goal if it is reached sooner, become its solution, its rivals'
    turns and its dice. `fields` are any others.
    """
    game = as_game(game)
    history = game.history
    start = checks.number("start", start, 0, len(history))
    stop = len(history) if stop is None else checks.number("stop", stop, start, len(history))
    state = game.at(start)
    steps = _up_to_goal(history[start:stop], _read(goal), state.current)
    decisions = [step for step in steps if not step.is_chance]
    turns = groupby(decisions, key=lambda step: step.seat)
    played = {
        "position": state.to_dict(),
        "goal": dict(goal),
        "solution": notation.write(step for step in decisions if step.seat == state.current),
        "dice": notation.write(step for step in steps if step.is_chance),
        "rivals": [notation.write(turn) for seat, turn in turns if seat != state.current],
    }
    return {**{key: value for key, value in played.items() if value}, **fields}


def _read(goal: Mapping[str, Any]) -> Goal:
    try:
        return read_goal("goal", msgspec.convert(goal, Goal))
    except msgspec.ValidationError as error:
        raise ValueError(f"goal: {error}") from None


def _up_to_goal(steps: Sequence[Step], goal: Goal, seat: int) -> Sequence[Step]:
    """The steps until the goal is reached; what is played afterwards must not count towards par."""
    if goal.best:  # its dice stay fair, so the solution ends where they fall
        return list(takewhile(lambda step: step.seat == seat and not step.is_chance, steps))
    played: frozenset[str] = frozenset()
    for count, step in enumerate(steps, 1):
        if step.seat == seat:
            played |= goals.played(goal, [step.action])
        if goals.is_reached(goal, step.state, seat, played):
            return steps[:count]
    return steps

"""Telling turns apart as a player would, so that a list of the best few holds no near-copies."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..bots import Turn
from ..engine import Action, State
from ..engine.phases import STEPS
from .plans import TurnPlan


class Gist(NamedTuple):
    """What a turn comes to, from the broad to the fine.

    `way` is where the merchant and the family member go, and `prizes` the rubies and tiles held afterwards.
    `answer` is the first action that the step asks for, as against one that is free at any time.
    """

    way: tuple[int, ...]
    prizes: Hashable
    answer: Action
    actions: tuple[str, ...]

    def to(self, fineness: int) -> Hashable:
        return self[: 2 + fineness]


_FINENESSES = range(3)


def gist_of(state: State, actions: Sequence[Action]) -> Gist:
    seat, plays = state.current, []
    for action in actions:
        plays.append((state, action))
        state = state.apply(action)
    me, way = state.players[seat], TurnPlan(tuple(plays), (), state).destinations()
    answer = next((action for action in actions if action.phases != STEPS), actions[0])
    return Gist(tuple(way), (me.rubies, me.tiles), answer, tuple(sorted(map(str, actions))))


def leaders(ranked: Sequence[tuple[Turn, Gist]]) -> list[Turn]:
    """Returns the best turn of each kind, best first. Kinds are as broad as leaves more than one.

    So before the move each has its own way or prize, and at the Tea House each has its own call.
    """
    for fineness in _FINENESSES:
        kinds: dict[Hashable, Turn] = {}
        for turn, gist in ranked:
            kinds.setdefault(gist.to(fineness), turn)
        if len(kinds) > 1:
            break
    return list(kinds.values())


def best_by_place(ranked: Sequence[tuple[Turn, Gist]]) -> dict[int, float]:
    """Returns the value of the best turn to each place that can be gone to next, best first."""
    values: dict[int, float] = {}
    for turn, gist in ranked:
        if gist.way:
            values.setdefault(gist.way[0], turn.value)
    return values

"""Whether a goal is reached, and what it lacks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import Action, State
from ..engine.phases import STEPS
from .lesson import Goal


class Condition(NamedTuple):
    """One part of a goal. `item` is the good, tile, card, place or action that it is about."""

    kind: str
    need: int
    have: int
    item: str = ""

    @property
    def holds(self) -> bool:
        return self.have >= self.need


def conditions(goal: Goal, state: State, seat: int, played: frozenset[str]) -> Iterator[Condition]:
    """Each part of a goal, as it stands for a seat. `played` holds the patterns that it has played."""
    me = state.players[seat]
    if goal.win:
        yield Condition("win", 1, state.winners == (seat,))
    for kind in ("rubies", "lira", "capacity", "stack"):
        if need := getattr(goal, kind):
            yield Condition(kind, need, getattr(me, kind))
    for good, need in goal.goods.items():
        yield Condition("goods", need, me.goods.of(good), good)
    for color in goal.tiles:
        yield Condition("tile", 1, color in me.tiles, color)
    for card in dict.fromkeys(goal.cards):
        yield Condition("card", goal.cards.count(card), me.cards.count(card), card)
    if goal.at:
        yield Condition("at", 1, me.merchant == goal.at, str(goal.at))
    for pattern in goal.played:
        yield Condition("played", 1, pattern in played, pattern)


def is_reached(goal: Goal, state: State, seat: int, played: frozenset[str]) -> bool:
    """Whether all of a goal holds. Never in mid-deal: the smuggler's good counts once he is paid."""
    is_settled = state.phase in STEPS or state.is_over
    return is_settled and all(each.holds for each in conditions(goal, state, seat, played))


def played(goal: Goal, actions: Iterable[Action]) -> frozenset[str]:
    """Those of the goal's patterns that one of the actions matches."""
    return frozenset(pattern for action in actions for pattern in goal.played if matches(pattern, action))


def matches(pattern: str, action: Action) -> bool:
    """Whether a pattern is an action's notation or its first words: `catch` matches `catch 1 lira`."""
    return f"{action} ".startswith(f"{pattern} ")

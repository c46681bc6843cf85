"""The places that move one's own people: Fountain and Police Station."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import FOUNTAIN, PLACES, POLICE_STATION
from ..phases import ACTING, during
from ..player import Player
from ..refusals import AlreadyThere, FamilyAway, NoAssistantThere, NobodyToGather, Refusal
from .base import Action, finish_action

if TYPE_CHECKING:
    from ..state import State


class Gather(Action, frozen=True):
    word = "gather"
    phases = ACTING
    places = (FOUNTAIN,)
    origins: tuple[int, ...]

    def refusal(self, state: State, me: Player) -> Refusal | None:
        for place in self.origins:
            if place not in me.assistants:
                return NoAssistantThere(place)
        return None if self.origins else NobodyToGather()

    def play(self, state: State, me: Player) -> State:
        waiting = tuple([place for place in me.assistants if place not in self.origins])
        return finish_action(state, replace(me, assistants=waiting))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return _gatherings(me.assistants)


@lru_cache(maxsize=4096)
def _gatherings(assistants: tuple[int, ...]) -> tuple[Gather, ...]:
    sizes = range(1, len(assistants) + 1)
    return tuple(map(Gather, chain.from_iterable(combinations(assistants, size) for size in sizes)))


class Send(Action, frozen=True):
    """Sends the family member to take another place's action."""

    word = "send"
    phases = during("action")
    places = (POLICE_STATION,)
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return _send_refusal(me.family, self.place)

    def play(self, state: State, me: Player) -> State:
        return replace(state, players=state.seating(replace(me, family=self.place)), phase="family")

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return _sendings(me.family)


def _send_refusal(family: int, place: int) -> Refusal | None:
    if family != POLICE_STATION:
        return FamilyAway(family)
    return AlreadyThere(place) if place == POLICE_STATION else None


@lru_cache(maxsize=len(PLACES))
def _sendings(family: int) -> tuple[Send, ...]:
    return tuple(Send(place) for place in PLACES if not _send_refusal(family, place))

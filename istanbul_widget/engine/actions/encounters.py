"""Whom a merchant meets after the action: rivals' family members, the governor and the smuggler."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ..components import POLICE_STATION, REWARDS, UNKNOWN, Card, Reward
from ..goods import GOODS, ONE, Good, Goods, unloaded
from ..phases import during
from ..piles import with_item
from ..player import Player, gaining
from ..refusals import (
    CardNotHeld,
    NobodyToCatch,
    NoCardsLeft,
    NoRoom,
    NotEnoughGoods,
    NotEnoughLira,
    NotMet,
    Refusal,
    UsedThisTurn,
)
from .base import Action, allowed, discarding, drawing, every, resuming

if TYPE_CHECKING:
    from ..state import State


class Encounters(NamedTuple):
    """Who can be met at a place. `families` are the seats whose family members must be caught."""

    families: list[int]
    governor: bool
    smuggler: bool


def encounters_at(state: State, place: int) -> Encounters:
    """Returns whom the current player's merchant would meet at a place, after the action there."""
    return Encounters(_families_at(state, place), state.governor == place, state.smuggler == place)


def catchable(state: State, me: Player) -> list[int]:
    """Returns the rivals whose family members must be caught where the merchant stands."""
    place = me.merchant
    for player in state.players:  # nearly always nobody, which this finds out fastest
        if player.family == place:
            return _families_at(state, place)
    return []


def _families_at(state: State, place: int) -> list[int]:
    if place == POLICE_STATION:
        return []
    return [
        seat for seat, rival in enumerate(state.players) if rival.family == place and seat != state.current
    ]


def no_fee(state: State, me: Player) -> Refusal | None:
    fee = state.rules.fee
    return NotEnoughLira("fee", fee, me.lira) if me.lira < fee else None


def no_card_to_draw(state: State) -> Refusal | None:
    return None if state.discard or state.deck_size else NoCardsLeft()


def no_room_for(me: Player, good: Good) -> Refusal | None:
    return NoRoom(good) if me.goods.of(good) == me.capacity else None


@lru_cache(maxsize=4096)
def with_room(kind: Callable[[Good], Action], goods: Goods, capacity: int) -> tuple[Action, ...]:
    """The actions of a kind that takes one good, for each good that there is room for."""
    barrow = Player(goods=goods, capacity=capacity)
    return tuple(kind(good) for good in GOODS if not no_room_for(barrow, good))


def rewarded(state: State, me: Player, reward: Reward) -> State:
    """Pays for a catch; the turn then goes on from the step that it was at."""
    if reward == "lira":
        return replace(state, players=state.seating(replace(me, lira=me.lira + state.rules.catch_reward)))
    return drawing(replace(state, players=state.seating(me)), state.phase)


class Catch(Action, frozen=True):
    word = "catch"
    phases = during("encounters")
    seat: int
    reward: Reward

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.seat not in catchable(state, me):
            return NobodyToCatch()
        return no_card_to_draw(state) if self.reward == "card" else None

    def play(self, state: State, me: Player) -> State:
        players = list(state.players)
        players[self.seat] = replace(players[self.seat], family=POLICE_STATION)
        return rewarded(replace(state, players=tuple(players), follow_up=None), me, self.reward)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        seats = catchable(state, me)
        return allowed(_catches(tuple(seats)), state, me) if seats else ()


@lru_cache(maxsize=64)
def _catches(seats: tuple[int, ...]) -> tuple[Catch, ...]:
    return tuple(starmap(Catch, product(seats, REWARDS)))


class Governor(Action, frozen=True):
    word = "governor"
    phases = during("encounters")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if "governor" in state.used:
            return UsedThisTurn("governor")
        return no_card_to_draw(state) if state.governor == me.merchant else NotMet("governor")

    def play(self, state: State, me: Player) -> State:
        state = replace(state, used=with_item(state.used, "governor"), follow_up=None)
        return drawing(state, "governor", "roll_governor", "encounters")

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return allowed(every(cls), state, me) if state.governor == me.merchant else ()


class Discard(Action, frozen=True):
    """Gives up a card, for the governor or at the Caravansary."""

    word = "discard"
    phases = during("governor", "discard")
    card: Card

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if self.card in me.cards else CardNotHeld(self.card)

    def play(self, state: State, me: Player) -> State:
        return resuming(*discarding(state, me, self.card))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return [cls(card) for card in dict.fromkeys(me.cards) if card != UNKNOWN]


class Smuggler(Action, frozen=True):
    word = "smuggler"
    phases = during("encounters")
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if "smuggler" in state.used:
            return UsedThisTurn("smuggler")
        return no_room_for(me, self.good) if state.smuggler == me.merchant else NotMet("smuggler")

    def play(self, state: State, me: Player) -> State:
        return replace(
            state,
            players=state.seating(gaining(me, ONE[self.good])),
            used=with_item(state.used, "smuggler"),
            follow_up=None,
            phase="smuggler",
            then=("roll_smuggler", "encounters"),
        )

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        if state.smuggler != me.merchant or "smuggler" in state.used:
            return ()
        return with_room(cls, me.goods, me.capacity)


class Give(Action, frozen=True):
    word = "give"
    phases = during("smuggler")
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if me.goods.of(self.good) else NotEnoughGoods(ONE[self.good])

    def play(self, state: State, me: Player) -> State:
        return resuming(state, replace(me, goods=unloaded(me.goods, ONE[self.good])))

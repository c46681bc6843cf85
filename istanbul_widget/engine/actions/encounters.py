"""Whom a merchant meets after the action: rivals' family members, the governor and the smuggler."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ..components import POLICE_STATION, REWARDS, UNKNOWN, Card, Reward
from ..goods import GOODS, ONE, Good, Goods, subtract_goods
from ..phases import during
from ..piles import with_item
from ..player import Player, with_gains
from ..refusals import (
    CardNotHeld,
    DiscardIsSeen,
    NobodyToCatch,
    NoCardsLeft,
    NoRoom,
    NotEnoughGoods,
    NotEnoughLira,
    NotMet,
    Refusal,
    UsedThisTurn,
)
from .base import Action, discard_card, every, legal_among, resume_turn, start_draw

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


def fee_refusal(state: State, me: Player) -> Refusal | None:
    """Returns why the player cannot pay the fee, or `None` if they can."""
    fee = state.rules.fee
    return NotEnoughLira("fee", fee, me.lira) if me.lira < fee else None


def draw_refusal(state: State) -> Refusal | None:
    """Returns why no card can be drawn, or `None` if one can."""
    return None if state.discard or state.deck_size else NoCardsLeft()


def room_refusal(me: Player, good: Good) -> Refusal | None:
    """Returns why one more of a good does not fit, or `None` if it does."""
    return NoRoom(good) if me.goods.of(good) == me.capacity else None


@lru_cache(maxsize=4096)
def for_goods_that_fit(kind: Callable[[Good], Action], goods: Goods, capacity: int) -> tuple[Action, ...]:
    """The actions of a kind that takes one good, for each good that there is room for."""
    barrow = Player(goods=goods, capacity=capacity)
    return tuple(kind(good) for good in GOODS if not room_refusal(barrow, good))


def give_catch_reward(state: State, me: Player, reward: Reward) -> State:
    """Pays for a catch; the turn then goes on from the step that it was at."""
    if reward == "lira":
        return replace(state, players=state.seating(replace(me, lira=me.lira + state.rules.catch_reward)))
    return start_draw(replace(state, players=state.seating(me)), state.phase)


class Catch(Action, frozen=True):
    word = "catch"
    phases = during("encounters")
    seat: int
    reward: Reward

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.seat not in catchable(state, me):
            return NobodyToCatch()
        return draw_refusal(state) if self.reward == "card" else None

    def play(self, state: State, me: Player) -> State:
        players = list(state.players)
        players[self.seat] = replace(players[self.seat], family=POLICE_STATION)
        return give_catch_reward(replace(state, players=tuple(players), follow_up=None), me, self.reward)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        seats = catchable(state, me)
        return legal_among(_catches(tuple(seats)), state, me) if seats else ()


@lru_cache(maxsize=64)
def _catches(seats: tuple[int, ...]) -> tuple[Catch, ...]:
    return tuple(starmap(Catch, product(seats, REWARDS)))


class Governor(Action, frozen=True):
    word = "governor"
    phases = during("encounters")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if "governor" in state.used:
            return UsedThisTurn("governor")
        return draw_refusal(state) if state.governor == me.merchant else NotMet("governor")

    def play(self, state: State, me: Player) -> State:
        state = replace(state, used=with_item(state.used, "governor"), follow_up=None)
        return start_draw(state, "governor", "roll_governor", "encounters")

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return legal_among(every(cls), state, me) if state.governor == me.merchant else ()


class Discard(Action, frozen=True):
    """Gives up a card, for the governor or at the Caravansary."""

    word = "discard"
    phases = during("governor", "discard")
    card: Card

    @property
    def card_given_up(self) -> Card:
        return self.card

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.card == UNKNOWN and state.real_table:
            return DiscardIsSeen()
        return None if self.card in me.cards else CardNotHeld(self.card)

    def play(self, state: State, me: Player) -> State:
        return resume_turn(*discard_card(state, me, self.card))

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
        return room_refusal(me, self.good) if state.smuggler == me.merchant else NotMet("smuggler")

    def play(self, state: State, me: Player) -> State:
        return replace(
            state,
            players=state.seating(with_gains(me, ONE[self.good])),
            used=with_item(state.used, "smuggler"),
            follow_up=None,
            phase="smuggler",
            then=("roll_smuggler", "encounters"),
        )

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        if state.smuggler != me.merchant or "smuggler" in state.used:
            return ()
        return for_goods_that_fit(cls, me.goods, me.capacity)


class Give(Action, frozen=True):
    word = "give"
    phases = during("smuggler")
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if me.goods.of(self.good) else NotEnoughGoods(ONE[self.good])

    def play(self, state: State, me: Player) -> State:
        return resume_turn(state, replace(me, goods=subtract_goods(me.goods, ONE[self.good])))

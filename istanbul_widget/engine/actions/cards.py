"""Playing the ten kinds of bonus card."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import CARD_LIRA, FAR_STEPS, PLACES, POLICE_STATION, SMALL_MARKET, Reward
from ..goods import ONE, Good
from ..phases import STEPS, during
from ..piles import without_item
from ..player import Player, with_gains
from ..refusals import FamilyAtHome, NoAssistantThere, NoFollowUp, NotFarCardDistance, Refusal
from .base import Action, discard_card, every, for_each_place
from .encounters import for_goods_that_fit, give_catch_reward, room_refusal
from .markets import Sell, make_sale, sale_refusal, sales
from .rubies import Buy, Deliver, deliveries
from .supplies import Collect
from .turn import arrive_at

if TYPE_CHECKING:
    from ..state import State


class LiraCard(Action, frozen=True):
    word = "card lira"
    phases = STEPS
    needs_card = "lira"

    def play(self, state: State, me: Player) -> State:
        return discard_card(state, replace(me, lira=me.lira + CARD_LIRA), "lira")[0]


class GoodCard(Action, frozen=True):
    word = "card good"
    phases = STEPS
    needs_card = "good"
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return room_refusal(me, self.good)

    def play(self, state: State, me: Player) -> State:
        return discard_card(state, with_gains(me, ONE[self.good]), "good")[0]

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return for_goods_that_fit(cls, me.goods, me.capacity)


class FamilyCard(Action, frozen=True):
    word = "card family"
    phases = STEPS
    needs_card = "family"
    reward: Reward

    def refusal(self, state: State, me: Player) -> Refusal | None:
        # There is always a card to draw: if no other, this one.
        return FamilyAtHome() if me.family == POLICE_STATION else None

    def play(self, state: State, me: Player) -> State:
        return give_catch_reward(
            *discard_card(state, replace(me, family=POLICE_STATION), "family"), self.reward
        )

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return () if me.family == POLICE_STATION else every(cls)


class FarCard(Action, frozen=True):
    word = "card far"
    phases = during("move")
    needs_card = "far"
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return _far_refusal(self.place, state.layout.steps[me.merchant][self.place])

    def play(self, state: State, me: Player) -> State:
        return arrive_at(*discard_card(state, me, "far"), self.place)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return _far_moves(state.layout.steps[me.merchant])


def _far_refusal(place: int, distance: int) -> Refusal | None:
    return None if distance in FAR_STEPS else NotFarCardDistance(place, distance)


@lru_cache(maxsize=1024)
def _far_moves(steps: bytes) -> tuple[FarCard, ...]:
    return tuple(FarCard(place) for place in PLACES if not _far_refusal(place, steps[place]))


class StayCard(Action, frozen=True):
    word = "card stay"
    phases = during("move")
    needs_card = "stay"

    def play(self, state: State, me: Player) -> State:
        return arrive_at(*discard_card(state, me, "stay"), me.merchant)


class ReturnCard(Action, frozen=True):
    word = "card return"
    phases = during("move")
    needs_card = "return"
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if self.place in me.assistants else NoAssistantThere(self.place)

    def play(self, state: State, me: Player) -> State:
        me = replace(me, assistants=without_item(me.assistants, self.place))
        return discard_card(state, me, "return")[0]

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return for_each_place(cls, me.assistants)


class MarketCard(Sell, frozen=True):
    """A sale at which whatever one holds is in demand."""

    word = "card market"
    places = (SMALL_MARKET,)
    needs_card = "market"

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return sale_refusal(self.goods, me.goods, demand=me.goods)

    def play(self, state: State, me: Player) -> State:
        return make_sale(*discard_card(state, me, "market"), self.goods)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return sales(cls, me.goods, me.goods)


class PostCard(Collect, frozen=True):
    word = "card post"
    phases = during("encounters")
    needs_card = "post"

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if state.follow_up == "post" else NoFollowUp("post")

    def play(self, state: State, me: Player) -> State:
        return super().play(*discard_card(state, me, "post"))


class SultanCard(Deliver, frozen=True):
    word = "card sultan"
    phases = during("encounters")
    needs_card = "sultan"

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return super().refusal(state, me) if state.follow_up == "sultan" else NoFollowUp("sultan")

    def play(self, state: State, me: Player) -> State:
        return super().play(*discard_card(state, me, "sultan"))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return deliveries(cls, me.goods, state.sultan) if state.follow_up == "sultan" else ()


class GemCard(Buy, frozen=True):
    word = "card gem"
    phases = during("encounters")
    needs_card = "gem"

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return super().refusal(state, me) if state.follow_up == "gem" else NoFollowUp("gem")

    def play(self, state: State, me: Player) -> State:
        return super().play(*discard_card(state, me, "gem"))

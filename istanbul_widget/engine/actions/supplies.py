"""The places that equip a merchant: Wainwright, warehouses, Post Office and Caravansary."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import CARAVANSARY, MAIL, MAX_CAPACITY, POST_OFFICE, WAINWRIGHT, WAREHOUSES
from ..goods import several
from ..phases import ACTING, Phase
from ..piles import with_item
from ..player import Player, with_gains
from ..refusals import NoDiscards, NotEnoughLira, Refusal, WheelbarrowComplete
from .base import Action, finish_action, resume_turn, start_draw
from .encounters import draw_refusal

if TYPE_CHECKING:
    from ..state import State


class Extend(Action, frozen=True):
    """Buys a wheelbarrow extension; the third earns a ruby."""

    word = "extend"
    phases = ACTING
    places = (WAINWRIGHT,)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if me.capacity == MAX_CAPACITY:
            return WheelbarrowComplete()
        price = state.rules.extension_price
        return NotEnoughLira("extension", price, me.lira) if me.lira < price else None

    def play(self, state: State, me: Player) -> State:
        capacity, lira = me.capacity + 1, me.lira - state.rules.extension_price
        rubies = me.rubies + (capacity == MAX_CAPACITY)
        return finish_action(state, replace(me, lira=lira, capacity=capacity, rubies=rubies))


class Fill(Action, frozen=True):
    word = "fill"
    phases = ACTING
    places = tuple(WAREHOUSES)

    def play(self, state: State, me: Player) -> State:
        me = with_gains(me, several(WAREHOUSES[state.site], me.capacity))
        return replace(state, players=state.seating(me), phase="encounters", follow_up="extra")


class Collect(Action, frozen=True):
    word = "collect"
    phases = ACTING
    places = (POST_OFFICE,)

    def play(self, state: State, me: Player) -> State:
        me = with_gains(me, *MAIL[state.post])
        post = (state.post + 1) % len(MAIL)
        return replace(state, players=state.seating(me), post=post, phase="encounters", follow_up="post")


def _after_taking(state: State) -> tuple[Phase, ...]:
    """The second card is still to take after the first, unless the first was the only one."""
    another = state.phase != "second_card" and state.deck_size + len(state.discard) > 1
    return ("second_card", "discard", "encounters") if another else ("discard", "encounters")


class TakeDeck(Action, frozen=True):
    word = "take deck"
    phases = ACTING | {"second_card"}
    places = (CARAVANSARY,)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return draw_refusal(state)

    def play(self, state: State, me: Player) -> State:
        return start_draw(state, *_after_taking(state))


class TakeDiscard(Action, frozen=True):
    word = "take discard"
    phases = ACTING | {"second_card"}
    places = (CARAVANSARY,)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if state.discard else NoDiscards()

    def play(self, state: State, me: Player) -> State:
        card = state.discard[-1]
        me = replace(me, cards=with_item(me.cards, card), known=with_item(me.known, card))
        return resume_turn(replace(state, discard=state.discard[:-1], then=_after_taking(state)), me)

"""Taking mosque tiles, and the powers of the green and the yellow one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import GREAT_MOSQUE, SETUPS, SMALL_MOSQUE, TILES, Color
from ..goods import ONE, Good, Goods, several, subtract_goods
from ..phases import ACTING, STEPS, during
from ..piles import with_item, without_item
from ..player import Player, with_gains
from ..refusals import (
    NoAssistantThere,
    NoFollowUp,
    NotHere,
    Refusal,
    TileAlreadyHeld,
    TilesGone,
    TileTooDear,
    UsedThisTurn,
)
from .base import Action, every, finish_action, for_each_place, legal_among
from .encounters import fee_refusal, room_refusal

if TYPE_CHECKING:
    from ..state import State


def top_tile_price(players: int, taken: int) -> int | None:
    """Returns how many goods a colour's top tile shows once so many are taken, or `None` if none is left."""
    prices = SETUPS[players].tile_prices
    return prices[taken] if taken < len(prices) else None


def tile_payment(state: State, color: Color) -> Goods:
    """Returns the goods that are paid for a colour's top tile, which may be fewer than it shows."""
    shown = state.tile_price(color) or 0
    return several(TILES[color].good, min(shown, 1) if state.rules.mosque_price == "one" else shown)


class TakeTile(Action, frozen=True):
    """Both tiles of a mosque earn a ruby."""

    word = "tile"
    phases = ACTING
    places = (SMALL_MOSQUE, GREAT_MOSQUE)
    color: Color

    def refusal(self, state: State, me: Player) -> Refusal | None:
        mosque, good, _ = TILES[self.color]
        if state.site != mosque:
            return NotHere(state.site)
        if self.color in me.tiles:
            return TileAlreadyHeld(self.color)
        price = state.tile_price(self.color)
        if price is None:
            return TilesGone(self.color)
        return TileTooDear(good, price, me.goods.of(good)) if me.goods.of(good) < price else None

    def play(self, state: State, me: Player) -> State:
        goods = subtract_goods(me.goods, tile_payment(state, self.color))
        rubies = me.rubies + (TILES[self.color].partner in me.tiles)
        return finish_action(
            state, replace(me, goods=goods, tiles=with_item(me.tiles, self.color), rubies=rubies)
        )


class Extra(Action, frozen=True):
    word = "extra"
    phases = during("encounters")
    needs_tile = "green"
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if state.follow_up != "extra":
            return NoFollowUp("extra")
        return fee_refusal(state, me) or room_refusal(me, self.good)

    def play(self, state: State, me: Player) -> State:
        me = with_gains(me, ONE[self.good], -state.rules.fee)
        return replace(state, players=state.seating(me), follow_up=None)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return legal_among(every(cls), state, me) if state.follow_up == "extra" else ()


class Recall(Action, frozen=True):
    word = "recall"
    phases = STEPS
    needs_tile = "yellow"
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.place not in me.assistants:
            return NoAssistantThere(self.place)
        return UsedThisTurn("recall") if "recall" in state.used else fee_refusal(state, me)

    def play(self, state: State, me: Player) -> State:
        me = replace(me, assistants=without_item(me.assistants, self.place), lira=me.lira - state.rules.fee)
        return replace(state, players=state.seating(me), used=with_item(state.used, "recall"))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        if not me.assistants or me.lira < state.rules.fee or "recall" in state.used:
            return ()
        return for_each_place(cls, me.assistants)

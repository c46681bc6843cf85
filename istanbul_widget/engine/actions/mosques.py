"""Taking mosque tiles, and the powers of the green and the yellow one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import FEE, GREAT_MOSQUE, SMALL_MOSQUE, TILES, Color
from ..goods import ONE, Good, several, unloaded
from ..phases import ACTING, STEPS, during
from ..piles import with_item, without_item
from ..player import Player, gaining
from ..refusals import (
    NoAssistantThere,
    NoFollowUp,
    NotEnoughLira,
    NotHere,
    Refusal,
    TileAlreadyHeld,
    TilesGone,
    TileTooDear,
    UsedThisTurn,
)
from .base import Action, acted, allowed, at_each, every
from .encounters import no_room_for

if TYPE_CHECKING:
    from ..state import State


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
        _, good, partner = TILES[self.color]
        paid = 1 if state.rules.mosque_price == "one" else state.tile_price(self.color)
        goods = unloaded(me.goods, several(good, paid))
        rubies = me.rubies + (partner in me.tiles)
        return acted(state, replace(me, goods=goods, tiles=with_item(me.tiles, self.color), rubies=rubies))


class Extra(Action, frozen=True):
    word = "extra"
    phases = during("encounters")
    needs_tile = "green"
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if state.follow_up != "extra":
            return NoFollowUp("extra")
        return NotEnoughLira("fee", FEE, me.lira) if me.lira < FEE else no_room_for(me, self.good)

    def play(self, state: State, me: Player) -> State:
        return replace(state, players=state.seating(gaining(me, ONE[self.good], -FEE)), follow_up=None)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return allowed(every(cls), state, me) if state.follow_up == "extra" else ()


class Recall(Action, frozen=True):
    word = "recall"
    phases = STEPS
    needs_tile = "yellow"
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.place not in me.assistants:
            return NoAssistantThere(self.place)
        return _no_recall(state, me)

    def play(self, state: State, me: Player) -> State:
        me = replace(me, assistants=without_item(me.assistants, self.place), lira=me.lira - FEE)
        return replace(state, players=state.seating(me), used=with_item(state.used, "recall"))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return () if _no_recall(state, me) else at_each(cls, me.assistants)


def _no_recall(state: State, me: Player) -> Refusal | None:
    if "recall" in state.used:
        return UsedThisTurn("recall")
    return NotEnoughLira("fee", FEE, me.lira) if me.lira < FEE else None

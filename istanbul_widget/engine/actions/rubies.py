"""The places that part with rubies for a price: Sultan's Palace and Gemstone Dealer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ..components import GEMSTONE_DEALER, LAST_DELIVERY, LAST_GEM_PRICE, SULTAN_TRACK, SULTANS_PALACE
from ..goods import GOODS, NO_GOODS, Goods, lacking, subtract_goods
from ..phases import ACTING
from ..player import Player
from ..refusals import NotEnoughGoods, NotEnoughLira, Refusal, SoldOut, WrongNumberOfAny
from .base import Action

if TYPE_CHECKING:
    from ..state import State


@cache
def delivery(size: int) -> tuple[Goods, int]:
    """What the Sultan asks for a delivery of this size: the named goods, and how many of any kind."""
    asked = SULTAN_TRACK[:size]
    return Goods.listing(asked), asked.count("any")


class Shortfall(NamedTuple):
    """What a load lacks for a delivery: goods that the Sultan names, and so many more of any kind."""

    named: Goods
    any_kind: int

    @property
    def total(self) -> int:
        return self.named.total + self.any_kind


@lru_cache(maxsize=1 << 13)
def shortfall(held: Goods, size: int) -> Shortfall:
    """Returns what is still to be fetched for a delivery of this size, which must not be sold out."""
    named, any_count = delivery(size)
    return Shortfall(lacking(held, named), max(0, any_count - lacking(named, held).total))


class Deliver(Action, frozen=True):
    """`goods` are only those given for "any"."""

    word = "deliver"
    phases = ACTING
    places = (SULTANS_PALACE,)
    goods: Goods

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return _delivery_refusal(self.goods, me.goods, state.sultan)

    def play(self, state: State, me: Player) -> State:
        left = subtract_goods(subtract_goods(me.goods, delivery(state.sultan)[0]), self.goods)
        players = state.seating(replace(me, goods=left, rubies=me.rubies + 1))
        return replace(
            state, players=players, sultan=state.sultan + 1, phase="encounters", follow_up="sultan"
        )

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return deliveries(cls, me.goods, state.sultan)


def _delivery_refusal(chosen: Goods, held: Goods, size: int) -> Refusal | None:
    if size > LAST_DELIVERY:
        return SoldOut()
    named, any_count = delivery(size)
    if (missing := lacking(held, named)) != NO_GOODS:
        return NotEnoughGoods(missing)
    if chosen.total != any_count:
        return WrongNumberOfAny(any_count)
    if (missing := lacking(subtract_goods(held, named), chosen)) != NO_GOODS:
        return NotEnoughGoods(missing)
    return None


@lru_cache(maxsize=4096)
def deliveries(kind: type[Deliver], held: Goods, size: int) -> tuple[Deliver, ...]:
    if shortfall(held, size).total:
        return ()
    choices = map(Goods.listing, combinations_with_replacement(GOODS, delivery(size)[1]))
    return tuple(kind(chosen) for chosen in choices if not _delivery_refusal(chosen, held, size))


class Buy(Action, frozen=True):
    word = "buy"
    phases = ACTING
    places = (GEMSTONE_DEALER,)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if state.gem > LAST_GEM_PRICE:
            return SoldOut()
        return NotEnoughLira("ruby", state.gem, me.lira) if me.lira < state.gem else None

    def play(self, state: State, me: Player) -> State:
        players = state.seating(replace(me, lira=me.lira - state.gem, rubies=me.rubies + 1))
        return replace(state, players=players, gem=state.gem + 1, phase="encounters", follow_up="gem")

"""Selling goods at the two markets."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import le
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import DEMAND_TILES, LARGE_MARKET, MAX_SALE, PAYOUTS
from ..goods import GOODS, NO_GOODS, Goods, lacking, subtract_goods
from ..phases import ACTING
from ..player import Player
from ..refusals import NotEnoughGoods, NothingToSell, NotInDemand, Refusal, SaleSize
from .base import Action, finish_action

if TYPE_CHECKING:
    from ..state import State


class Sell(Action, frozen=True):
    word = "sell"
    phases = ACTING
    places = tuple(PAYOUTS)
    goods: Goods

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return sale_refusal(self.goods, me.goods, state.demand(state.site)[0])

    def play(self, state: State, me: Player) -> State:
        return make_sale(state, me, self.goods)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return sales(cls, me.goods, state.demand(state.site)[0])


def sale_refusal(goods: Goods, held: Goods, demand: Goods) -> Refusal | None:
    """Returns why these goods cannot be sold, or `None` if they can."""
    if goods == NO_GOODS and lacking(held, demand) == demand:
        return NothingToSell()
    if not 1 <= goods.total <= MAX_SALE:
        return SaleSize(MAX_SALE)
    if (missing := lacking(held, goods)) != NO_GOODS:
        return NotEnoughGoods(missing)
    if (unwanted := lacking(demand, goods)) != NO_GOODS:
        return NotInDemand(unwanted)
    return None


def sales(kind: type[Sell], held: Goods, demand: Goods) -> tuple[Sell, ...]:
    return _sales_of(kind, tuple(map(min, held, demand)))


@lru_cache(maxsize=2048)
def _sales_of(kind: type[Sell], sellable: tuple[int, ...]) -> tuple[Sell, ...]:
    return tuple(sale for sale, goods in _sales_of_any(kind) if all(map(le, goods, sellable)))


@cache
def _sales_of_any(kind: type[Sell]) -> list[tuple[Sell, Goods]]:
    plenty = Goods._make([MAX_SALE] * len(GOODS))
    return [(kind(goods), goods) for goods in plenty.parts() if not sale_refusal(goods, plenty, plenty)]


def make_sale(state: State, me: Player, goods: Goods) -> State:
    """Pays for a sale, and puts the demand tile under its stack."""
    market = state.site
    me = replace(me, goods=subtract_goods(me.goods, goods), lira=me.lira + PAYOUTS[market][goods.total])
    seen = state.demand(market)
    if len(seen) == len(DEMAND_TILES[market]):
        return turn_up_demand(finish_action(state, me), market, seen[1])
    phase = "reveal_large" if market == LARGE_MARKET else "reveal_small"
    return replace(state, players=state.seating(me), phase=phase, then=("encounters",))


def turn_up_demand(state: State, market: int, tile: Goods) -> State:
    """Puts a market's top demand tile under its stack, and shows `tile` in its place."""
    top, *used = state.demand(market)
    seen = (tile, *(other for other in used if other != tile), top)
    return replace(state, large_market=seen) if market == LARGE_MARKET else replace(state, small_market=seen)

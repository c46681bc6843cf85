"""Judges that think as people do: count what you own in lira, and head for where it can be spent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt

from ..engine import Player, State
from ..engine.actions.rubies import shortfall
from ..engine.components import (
    BLACK_MARKET,
    FOUNTAIN,
    GEMSTONE_DEALER,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    MAX_CAPACITY,
    MIN_CAPACITY,
    PAYOUTS,
    POLICE_STATION,
    SULTANS_PALACE,
    TEA_HOUSE,
    TILES,
    WAINWRIGHT,
    WAREHOUSES,
)
from ..engine.goods import GOODS, Goods
from ..engine.scoring import lira_with_cards
from .graph import Batch

# What things are worth, in lira.
TURN = 7.0
RUBY = 32.0
GOOD = tuple(3.2 if good == "jewelry" else 2.0 for good in GOODS)
EXTENSION = 8.5
TILE = 9.0
_FAIR_EXTENSION_PRICE = 7

_SOURCES = {good: place for place, good in WAREHOUSES.items()} | {"jewelry": BLACK_MARKET}


@dataclass(frozen=True)
class Preferences:
    """How much one kind of player values each thing."""

    goods: float  # as a multiple of what they are worth
    investments: float  # likewise, for tiles and extensions that have not yet earned their ruby
    card: float
    family_at_home: float
    stack: tuple[float, ...]  # by the number of assistants in it
    pull: float  # how much of a gain counts for each move that it is away

    def judge(self, batches: Sequence[Batch]) -> list[float]:
        return [self.turns_needed(state, batch.seat) for batch in batches for state in batch.states]

    def turns_needed(self, state: State, seat: int) -> float:
        me = state.players[seat]
        missing = state.rubies_to_end - me.rubies
        if missing <= 0:
            return finishing_cost(state, me)
        prospect = max(
            gain * self.pull ** _moves(state, me, place) for place, gain in _destinations(state, me)
        )
        owned = _worth_of_lira(state, me) + self._worth_of_cards_and_people(me)
        goods, investments = self.goods, self.investments
        if state.gem > LAST_GEM_PRICE and state.sultan > LAST_DELIVERY:
            goods, investments = 0.3, 1  # goods buy nothing but tiles, and even a newcomer sees it
        owned += goods * _worth_of_goods(me.goods) + investments * _worth_of_investments(me)
        short = (missing * RUBY - owned - prospect) / TURN
        # However rich, a merchant needs one more turn: this curve follows `short`, but stays above zero.
        return round(1 + (short + sqrt(short * short + 16)) / 2, 6)

    def _worth_of_cards_and_people(self, me: Player) -> float:
        cards = min(4, len(me.cards) - me.cards.count("lira"))
        return self.card * cards + self.family_at_home * (me.family == POLICE_STATION) + self.stack[me.stack]


# A newcomer loves a full wheelbarrow, and is slow to see what tiles, cards and the family member are worth.
NEWCOMER = Preferences(
    goods=1.6, investments=0.6, card=1, family_at_home=0.5, stack=(-1, 0, 0.1, 0.2, 0.3, 0.4), pull=0.4
)
REGULAR = Preferences(
    goods=1, investments=1, card=3, family_at_home=2, stack=(-4, -1.5, -0.5, 0, 0.3, 0.5), pull=0.6
)


def finishing_cost(state: State, me: Player) -> float:
    """The cost of holding enough rubies: nothing, less a part of a turn for standing well in a tie."""
    lira = lira_with_cards(me)
    return -0.8 * (1 if me.rubies > state.rubies_to_end else lira / (lira + 12))


def judge_last_round(batches: Sequence[Batch]) -> list[float]:
    """The judge for the last round, in which nothing counts but rubies and then lira."""
    ends = [(state, state.players[batch.seat]) for batch in batches for state in batch.states]
    return [2 * max(0, state.rubies_to_end - me.rubies) + finishing_cost(state, me) for state, me in ends]


def _moves(state: State, me: Player, place: int) -> int:
    """How many turns it takes to act at a place, by way of the Fountain if no assistant is left."""
    distance, steps = state.layout.steps, state.rules.max_steps
    if not me.stack and place not in me.assistants:
        to_fountain = ceil(distance[me.merchant][FOUNTAIN] / steps) or 2
        return to_fountain + ceil(distance[FOUNTAIN][place] / steps)
    return ceil(distance[me.merchant][place] / steps) or 2


def _worth_of_lira(state: State, me: Player) -> float:
    """Values a player's lira: in full up to the next ruby's price, and at ever less beyond it."""
    lira = lira_with_cards(me)
    enough = state.gem + 4 if state.gem <= LAST_GEM_PRICE else state.rules.extension_price
    return lira if lira <= enough else enough + 8 * (lira - enough) / (lira - enough + 10)


@lru_cache(maxsize=2048)
def _worth_of_goods(goods: Goods) -> float:
    return sum(worth * (amount - 0.2 * max(0, amount - 2)) for worth, amount in zip(GOOD, goods, strict=True))


def _worth_of_investments(me: Player) -> float:
    unpaired = sum([TILES[color].partner not in me.tiles for color in me.tiles])
    return TILE * unpaired + EXTENSION * (me.capacity - MIN_CAPACITY) * (me.capacity < MAX_CAPACITY)


def _destinations(state: State, me: Player) -> Iterator[tuple[int, float]]:
    """Places worth walking to, each with what it would gain."""
    yield TEA_HOUSE, 3 if me.lira < LAST_GEM_PRICE else 0
    if state.gem <= min(lira_with_cards(me), LAST_GEM_PRICE):
        yield GEMSTONE_DEALER, RUBY - state.gem
    if me.lira >= state.rules.extension_price and me.capacity < MAX_CAPACITY:
        worth = RUBY - 2 * EXTENSION if me.capacity == MAX_CAPACITY - 1 else EXTENSION + 0.5
        cost = state.rules.extension_price
        if state.gem > LAST_GEM_PRICE:  # lira buy nothing else, so a high price is no reason to stay away
            cost = min(cost, _FAIR_EXTENSION_PRICE)
        yield WAINWRIGHT, worth - cost
    if state.sultan <= LAST_DELIVERY:
        yield _for_the_sultan(me.goods, state.sultan)
    if state.gem <= LAST_GEM_PRICE and me.lira < state.gem:
        for market in PAYOUTS:
            yield market, _profit(market, me.goods, state.demand(market)[0])
    for color, (mosque, good, partner) in TILES.items():
        price = None if color in me.tiles else state.tile_price(color)
        if price and price <= me.capacity:
            gain = (RUBY - TILE if partner in me.tiles else TILE) - 2
            yield (mosque, gain) if me.goods.of(good) >= price else (_SOURCES[good], 0.3 * gain)


@lru_cache(maxsize=1 << 13)
def _for_the_sultan(goods: Goods, size: int) -> tuple[int, float]:
    """The palace if the load will do, or else where to get what it lacks."""
    short = shortfall(goods, size)
    gain = RUBY - 2.2 * size
    if not short.total:
        return SULTANS_PALACE, gain
    wanted = short.named.names() or (min(GOODS, key=goods.of),)
    return _SOURCES[wanted[0]], gain * 0.6 ** len(set(wanted))


@lru_cache(maxsize=1 << 13)
def _profit(market: int, goods: Goods, demand: Goods) -> float:
    sold = Goods(*map(min, goods, demand))
    return PAYOUTS[market][sold.total] - _worth_of_goods(sold)

"""A judge that thinks as a newcomer does: count what you own in lira, and head for where it can be spent."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import sqrt

from ..engine import Player, State
from ..engine.actions.rubies import delivery
from ..engine.components import (
    BLACK_MARKET,
    CARD_LIRA,
    EXTENSION_PRICE,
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
from ..engine.goods import GOODS, Goods, lacking
from .graph import Batch

# All in lira.
TURN = 7.0
RUBY = 32.0
GOOD = (2.0, 2.0, 2.0, 3.2)
EXTENSION = 8.5
TILE = 9.0
CARD = 3.0
FAMILY_AT_HOME = 2.0
STACK = (-4.0, -1.5, -0.5, 0.0, 0.3, 0.5)
PULL = 0.6  # how much of a gain counts for each turn that it is away

_SOURCES = {good: place for place, good in WAREHOUSES.items()} | {"jewelry": BLACK_MARKET}


def judge(batches: Sequence[Batch]) -> list[float]:
    return [turns_needed(state, batch.seat) for batch in batches for state in batch.states]


def finish(state: State, me: Player) -> float:
    """The cost of holding enough rubies: nothing, less a part of a turn for standing well in a tie."""
    lira = me.lira + CARD_LIRA * me.cards.count("lira")
    return -0.8 * (1 if me.rubies > state.rubies_to_end else lira / (lira + 12))


def turns_needed(state: State, seat: int) -> float:
    me = state.players[seat]
    missing = state.rubies_to_end - me.rubies
    if missing <= 0:
        return finish(state, me)
    distances, steps = state.layout.distances[me.merchant], state.rules.max_steps
    prospect = 0.0
    for place, gain in _errands(state, me):
        turns = -(-distances[place] // steps) or 2
        if not me.stack and place not in me.assistants:
            turns = -(-distances[FOUNTAIN] // steps) - (-state.layout.distances[FOUNTAIN][place] // steps)
        prospect = max(prospect, gain * PULL**turns)
    owned = _purse(state, me) + _load(me.goods) + _kit(me)
    short = (missing * RUBY - owned - prospect) / TURN
    # However rich, a merchant needs one more turn: this curve follows `short`, but stays above zero.
    return round(1 + (short + sqrt(short * short + 16)) / 2, 6)


def _purse(state: State, me: Player) -> float:
    """Lira count in full up to the next ruby's price, and for ever less beyond it."""
    lira = me.lira + CARD_LIRA * me.cards.count("lira")
    enough = state.gem + 4 if state.gem <= LAST_GEM_PRICE else EXTENSION_PRICE
    return lira if lira <= enough else enough + 8 * (lira - enough) / (lira - enough + 10)


@lru_cache(maxsize=2048)
def _load(goods: Goods) -> float:
    return sum(worth * (amount - 0.2 * max(0, amount - 2)) for worth, amount in zip(GOOD, goods, strict=True))


def _kit(me: Player) -> float:
    unpaired = sum([TILES[color].partner not in me.tiles for color in me.tiles])
    extensions = (me.capacity - MIN_CAPACITY) * (me.capacity < MAX_CAPACITY)
    cards = min(4, len(me.cards) - me.cards.count("lira"))
    tools = CARD * cards + FAMILY_AT_HOME * (me.family == POLICE_STATION)
    return TILE * unpaired + EXTENSION * extensions + tools + STACK[me.stack]


def _errands(state: State, me: Player) -> Iterator[tuple[int, float]]:
    """Places worth walking to, each with what it would gain."""
    yield TEA_HOUSE, 3 if me.lira < LAST_GEM_PRICE else 0
    if state.gem <= min(me.lira + CARD_LIRA * me.cards.count("lira"), LAST_GEM_PRICE):
        yield GEMSTONE_DEALER, RUBY - state.gem
    if me.lira >= EXTENSION_PRICE and me.capacity < MAX_CAPACITY:
        yield WAINWRIGHT, RUBY - 2 * EXTENSION - EXTENSION_PRICE if me.capacity == MAX_CAPACITY - 1 else 2
    if state.sultan <= LAST_DELIVERY:
        yield _for_the_sultan(me.goods, state.sultan)
    if state.gem <= LAST_GEM_PRICE and me.lira < state.gem:
        for market in PAYOUTS:
            yield market, _profit(market, me.goods, state.demand(market)[0])
    for color, (mosque, good, partner) in TILES.items():
        price = None if color in me.tiles else state.tile_price(color)
        if price and price <= me.capacity:
            gain = (RUBY - TILE if partner in me.tiles else TILE) - 2
            yield (mosque, gain) if me.goods.of(good) >= price else (_SOURCES[good], gain * PULL / 2)


@lru_cache(maxsize=1 << 13)
def _for_the_sultan(goods: Goods, size: int) -> tuple[int, float]:
    """The palace if the load will do, or else where to get what it lacks."""
    missing = lacking(goods, delivery(size)[0])
    gain = RUBY - 2.2 * size
    if not missing.total and goods.total >= size:
        return SULTANS_PALACE, gain
    wanted = missing.names() or (min(GOODS, key=goods.of),)
    return _SOURCES[wanted[0]], gain * PULL ** len(set(wanted))


@lru_cache(maxsize=1 << 13)
def _profit(market: int, goods: Goods, demand: Goods) -> float:
    sold = Goods(*map(min, goods, demand))
    return PAYOUTS[market][sold.total] - _load(sold)

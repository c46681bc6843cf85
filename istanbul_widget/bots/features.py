"""A position as the network reads it: one seat's holdings, how far away things are, and what rivals want.

The shipped weights fit exactly these columns. Any change here needs `scripts/train.py` to be run again.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import Player, Rules, State
from ..engine.actions.mosques import top_tile_price
from ..engine.actions.rubies import delivery, shortfall
from ..engine.components import (
    CARD_COPIES,
    CARD_LIRA,
    CARDS,
    COLORS,
    FOUNTAIN,
    GEMSTONE_DEALER,
    LARGE_MARKET,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    MAX_CAPACITY,
    MAX_SALE,
    NEUTRAL_STARTS,
    PAYOUTS,
    PLACES,
    POLICE_STATION,
    SMALL_MARKET,
    SULTANS_PALACE,
    TILES,
    UNKNOWN,
    WAINWRIGHT,
    Card,
    Color,
)
from ..engine.goods import GOODS
from ..engine.layout import Layout
from .graph import Batch

Array = NDArray[np.float32]

_MOST_LIRA = 80  # more is as good as this
_GONE = 9  # the price of a tile that is not to be had
_WORTH_TAKING = ("lira", "good", "far", "gem", "sultan", "family", "stay")
_TOP_OF_DISCARDS = {card: index for index, card in enumerate(_WORTH_TAKING)}
_MOSQUES = [TILES[color].mosque - 1 for color in COLORS]
_TILE_GOODS = [GOODS.index(TILES[color].good) for color in COLORS]
_PARTNERS = [COLORS.index(TILES[color].partner) for color in COLORS]
_NAMED = np.array([delivery(size)[0] for size in range(LAST_DELIVERY + 3)], np.float32)
_PAYOUTS = {market: np.array(payouts, np.float32) for market, payouts in PAYOUTS.items()}
_PLACE_BITS = 1 << np.arange(len(PLACES))

# The pairs of places that merchants travel between most.
ROUTES = (
    *((GEMSTONE_DEALER, place) for place in (1, 6, 7, 9, 10, 11, 12)),
    *((SULTANS_PALACE, place) for place in (2, 3, 4, 7, 8, 12)),
    *((FOUNTAIN, place) for place in (1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 14, 15)),
    *((14, 2), (14, 3), (15, 4), (15, 8), (10, 8), (1, 9), (9, 6), (9, 12), (12, 6)),
)


class _Columns(NamedTuple):
    """The raw numbers of many positions, a row for each."""

    merchant: Array
    waiting: Array
    stack: Array
    at_home: Array
    lira: Array
    capacity: Array
    rubies: Array
    gem: Array
    sultan: Array
    post: Array
    discard: Array
    goods: Array
    small: Array
    large: Array
    tiles: Array
    cards: Array
    neutrals: Array


_EDGES = np.cumsum([0, *[1] * 11, *[len(GOODS)] * 3, len(COLORS), len(CARDS), len(NEUTRAL_STARTS)]).tolist()


def encode(batches: Sequence[Batch]) -> Array:
    """A row of features for each state. Only exactly rounded arithmetic is used, so all machines agree."""
    raw = np.array([_raw(state, batch.seat) for batch in batches for state in batch.states], np.float32)
    mine = _columns(raw)
    owner = np.repeat(np.arange(len(batches)), [len(batch.states) for batch in batches])
    merchant = mine.merchant[:, 0].astype(np.intp) - 1
    moves = np.stack([_moves(batch.origin.layout, batch.origin.rules) for batch in batches])[owner, merchant]
    prices = np.array([_tile_prices(batch.origin, batch.seat) for batch in batches], np.float32)[owner]
    numbers = np.array([_house_numbers(batch.origin) for batch in batches], np.float32)[owner]
    targets, fees, extension_prices = np.hsplit(numbers, 3)
    setting = np.array([_setting(batch.origin, batch.seat) for batch in batches], np.float32)[owner]
    waiting = (mine.waiting.astype(np.intp) & _PLACE_BITS) > 0
    ready = _ready(mine, moves, waiting, fees)
    columns = [
        moves == 0,
        np.minimum(moves, 4) / 2 - 1,
        waiting,
        ready,
        (waiting * (moves == 1)).sum(axis=1, keepdims=True) / 2,
        *_holdings(mine, targets),
        *_prospects(mine, ready, prices, targets, extension_prices),
        setting,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _columns(raw: Array) -> _Columns:
    return _Columns(*(raw[:, start:stop] for start, stop in pairwise(_EDGES)))


def _house_numbers(state: State) -> tuple[int, int, int]:
    return state.rubies_to_end, state.rules.fee, state.rules.extension_price


def _raw(state: State, seat: int) -> tuple[float, ...]:
    me = state.players[seat]
    return (
        me.merchant,
        _bits(me.assistants),
        me.stack,
        me.family == POLICE_STATION,
        min(_MOST_LIRA, me.lira),
        me.capacity,
        me.rubies,
        state.gem,
        state.sultan,
        state.post,
        _TOP_OF_DISCARDS.get(state.discard[-1], -1) if state.discard else -1,
        *me.goods,
        *state.small_market[0],
        *state.large_market[0],
        *_counts(me.tiles, me.cards, state.neutrals),
    )


@lru_cache(maxsize=1 << 13)
def _bits(places: tuple[int, ...]) -> int:
    return sum(1 << (place - 1) for place in places)


@lru_cache(maxsize=1 << 13)
def _counts(tiles: tuple[Color, ...], cards: tuple[Card, ...], neutrals: tuple[int, ...]) -> list[float]:
    """A hidden card counts as a share of every kind."""
    share = cards.count(UNKNOWN) / sum(CARD_COPIES.values())
    return [
        *(color in tiles for color in COLORS),
        *(cards.count(card) + share * copies for card, copies in CARD_COPIES.items()),
        *(place in neutrals for place in NEUTRAL_STARTS),
    ]


@lru_cache(maxsize=256)
def _moves(layout: Layout, rules: Rules) -> Array:
    """How many moves lie between any two places."""
    steps = np.array([[layout.distance(a, b) for b in PLACES] for a in PLACES], np.float32)
    return np.asarray(np.ceil(steps / np.float32(rules.max_steps)))


def _held(mine: _Columns, card: Card) -> Array:
    index = CARDS.index(card)
    return mine.cards[:, index : index + 1]


def _ready(mine: _Columns, moves: Array, waiting: NDArray[np.bool_], fees: Array) -> Array:
    """The places whose action can be taken next turn; a half where that takes a card."""
    by_card = np.where(moves == 0, _held(mine, "stay"), _held(mine, "far") * (moves <= 3))
    reach = np.where(moves == 1, np.float32(1), np.minimum(by_card, 1) / 2)
    yellow = COLORS.index("yellow")
    spare = mine.stack + _held(mine, "return") + mine.tiles[:, yellow : yellow + 1] * (mine.lira >= fees)
    staffed = (spare >= 1) | waiting
    staffed[:, FOUNTAIN - 1] = True
    return np.asarray(reach * staffed, np.float32)


def _ramps(values: Array, *edges: int) -> Array:
    """For each span between two edges, how much of it a value has covered: from 0 to 1."""
    lows, widths = _spans(edges)
    covered = (values[:, :, None] - lows) / widths
    return np.asarray(np.minimum(np.maximum(covered, 0), 1).reshape(len(values), -1))


@lru_cache
def _spans(edges: tuple[int, ...]) -> tuple[Array, Array]:
    return np.array(edges[:-1], np.float32), np.diff(edges).astype(np.float32)


def _holdings(mine: _Columns, targets: Array) -> list[NDArray[np.generic]]:
    return [
        _ramps(mine.stack, 0, 1, 2, 3, 5),
        mine.at_home,
        _ramps(mine.goods, 0, 1, 2, 3, 5),
        _ramps(mine.capacity, 2, 3, 4, 5),
        _ramps(targets - mine.rubies, 1, 2, 3, 4, 5, 6),
        (targets - mine.rubies) / 2 - 1.5,
        mine.tiles,
        np.minimum(mine.cards, 2.5),
        _ramps(mine.gem, 12, 16, 20, 23, 24),
        _ramps(mine.sultan, 4, 5, 6, 7, 8, 9, 10, 11),
        mine.post == np.arange(5),
        mine.discard == np.arange(len(_WORTH_TAKING)),
        mine.small / 3,
        mine.large / 3,
        mine.neutrals,
    ]


def _prospects(
    mine: _Columns, ready: Array, prices: Array, targets: Array, extension_prices: Array
) -> list[NDArray[np.generic]]:
    """How near each way to a ruby is."""
    lira = mine.lira + CARD_LIRA * _held(mine, "lira")
    spare = _held(mine, "good")
    margin = np.where(mine.gem > LAST_GEM_PRICE, np.float32(-30), lira - mine.gem)
    sales = _sales(mine)
    lacks, short = _short_for_sultan(mine, 0)
    short_twice = _short_for_sultan(mine, 1)[1]
    prices = np.where(mine.tiles > 0, np.float32(_GONE), prices)
    for_tiles = mine.goods[:, _TILE_GOODS]
    fits = prices <= mine.capacity
    tile_open = fits & (prices <= for_tiles + spare)
    pairs = tile_open * mine.tiles[:, _PARTNERS]
    extension = (lira >= extension_prices) & (mine.capacity == MAX_CAPACITY - 1)
    bought = (margin >= 0) * (1 + (margin > mine.gem) * np.minimum(_held(mine, "gem"), 1))
    delivered = (short <= spare) * (1 + (short_twice <= spare) * np.minimum(_held(mine, "sultan"), 1))
    rubies = np.concatenate([bought, delivered, extension, pairs], axis=1)
    places = [GEMSTONE_DEALER - 1, SULTANS_PALACE - 1, WAINWRIGHT - 1, *_MOSQUES]
    by_family = ready[:, POLICE_STATION - 1, None] * (mine.at_home + _held(mine, "family") >= 1)
    within_reach = np.maximum(ready[:, places], by_family)
    return [
        lira / 16,
        _ramps(lira, 0, 2, 4, 6, 7, 10, 14, 21, 30, 45),
        _ramps(margin, -14, -9, -5, -2, -1, 0, 2),
        _ramps(margin - mine.gem, -9, 0, 1),
        sales / 12,
        sales[:, :2] / 12 * ready[:, [SMALL_MARKET - 1, LARGE_MARKET - 1]],
        _ramps(margin + sales.max(axis=1, keepdims=True), -6, -1, 0),
        lacks / 2,
        _ramps(short - spare, 0, 1, 2, 3, 5, 8),
        _ramps(short_twice - spare, 0, 1, 5),
        fits,
        tile_open,
        np.clip(prices - for_tiles, 0, 5) / 4,
        prices == _GONE,
        tile_open * ready[:, _MOSQUES],
        rubies,
        rubies * within_reach,
        by_family,
        ((rubies >= targets - mine.rubies) * within_reach).max(axis=1, keepdims=True),
        rubies.sum(axis=1, keepdims=True) >= targets - mine.rubies,
    ]


def _sales(mine: _Columns) -> Array:
    """What the load fetches at the Small Market, at the Large, and with a market card."""
    small = np.minimum(mine.goods, mine.small).sum(axis=1)
    large = np.minimum(mine.goods, mine.large).sum(axis=1)
    free = np.minimum(mine.goods.sum(axis=1), MAX_SALE) * (_held(mine, "market")[:, 0] >= 1)
    sold = ((SMALL_MARKET, small), (LARGE_MARKET, large), (SMALL_MARKET, free))
    return np.stack([_PAYOUTS[market][count.astype(np.intp)] for market, count in sold], axis=1)


def _short_for_sultan(mine: _Columns, more: int) -> tuple[Array, Array]:
    """The named goods lacking for the next delivery and `more` after it, and how many goods in all."""
    size = mine.sultan[:, 0].astype(np.intp)
    named = _NAMED[size] + more * _NAMED[size + 1]
    lacks = np.maximum(named - mine.goods, 0)
    short = np.maximum(lacks.sum(axis=1), size + more * (size + 1) - mine.goods.sum(axis=1))
    return lacks, np.where(size + more > LAST_DELIVERY, 20, short).astype(np.float32)[:, None]


def _tile_prices(state: State, seat: int) -> list[int]:
    """What each colour's tile costs a seat that does not hold it yet."""
    taken = [tile for other, rival in enumerate(state.players) if other != seat for tile in rival.tiles]
    return [top_tile_price(len(state.players), taken.count(color)) or _GONE for color in COLORS]


def _setting(state: State, seat: int) -> list[float]:
    """What a turn hardly changes: the table, and how soon rivals will raise prices and take tiles."""
    rivals = [rival for other, rival in enumerate(state.players) if other != seat]
    return [
        *_table(state.layout, state.rules, len(state.players)),
        sum([min(rival.rubies, state.rubies_to_end - 1) for rival in rivals]) / len(rivals) / 4,
        sum([min(rival.lira, state.gem) for rival in rivals]) / state.gem / 2,
        sum([rival.lira >= state.gem for rival in rivals]) / 2,
        sum([_near_the_sultan(rival, state.sultan) for rival in rivals]) / 4,
        *(sum([_wants(rival, color) for rival in rivals]) / 2 for color in COLORS),
    ]


def _near_the_sultan(rival: Player, size: int) -> int:
    """Returns 2 for a rival who can deliver, and 1 for one who lacks one good.

    The network was trained to see a sold-out palace as asking for one good more than its last delivery.
    """
    return max(0, 2 - max(shortfall(rival.goods, size).total, size - rival.goods.total))


def _wants(rival: Player, color: Color) -> bool:
    return color not in rival.tiles and rival.goods.of(TILES[color].good) >= 2


@lru_cache(maxsize=256)
def _table(layout: Layout, rules: Rules, players: int) -> list[float]:
    moves = _moves(layout, rules)
    return [
        *(players > count for count in (2, 3, 4)),
        rules.max_steps == 1,
        rules.mosque_price == "all",
        layout.name == "short",
        layout.name == "long",
        *((min(float(moves[a - 1, b - 1]), 4) - 1) / 2 for a, b in ROUTES),
    ]

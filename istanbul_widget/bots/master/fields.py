"""A position as master's network reads it: for each seat, a row of small whole numbers.

The shipped weights fit exactly these fields, and `scripts/training/master/fields.h` writes the same ones.
Sets of places are bits, with place 1 lowest. Each part of a row is cached, since a turn changes few of them.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...engine import Player, Rules, State
from ...engine.actions.mosques import top_tile_price
from ...engine.actions.rubies import delivery
from ...engine.components import (
    CARD_COPIES,
    CARDS,
    COLORS,
    FAR_STEPS,
    FOUNTAIN,
    GEMSTONE_DEALER,
    GREAT_MOSQUE,
    LARGE_MARKET,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    MAX_CAPACITY,
    MAX_SALE,
    MIN_CAPACITY,
    PAYOUTS,
    PLACES,
    POLICE_STATION,
    SMALL_MARKET,
    SMALL_MOSQUE,
    SULTANS_PALACE,
    TILES,
    UNKNOWN,
    WAINWRIGHT,
    Card,
    Color,
)
from ...engine.goods import Goods
from ...engine.layout import Layout
from ...engine.scoring import lira_with_cards
from ..features import ROUTES

_GONE = 9  # the price of a tile that is not to be had
_OUT_OF_REACH = 20  # goods short of a palace that is sold out
_MOST_LIRA = 60  # more is as good as this
_EVERYWHERE = (1 << len(PLACES)) - 1
_ROLLED = range(2, 13)  # where the dice can send a figure
_CACHED = 1 << 12

# The highest value of each field, part by part.
TOPS = bytes(
    [
        *(3, *[1] * (5 + len(ROUTES))),  # the table
        *(4, 4, 1),  # the order of play
        *[1] * (2 * len(PLACES) + 2 * len(_ROLLED) + 3),  # the figures
        *(12, 7, 4, *[1] * (len(CARDS) + 2), *[3] * 8),  # the prices
        *(*[1] * len(PLACES), *[2] * len(PLACES), *[1] * 3 * len(PLACES), 5, 3),  # the reach
        *(*(min(3, copies) for copies in CARD_COPIES.values()), 5),  # the hand
        *(3, 5, 5, 5, 6, 5, *(5, 2, 1, 4, 3, 1) * len(COLORS)),  # the load
        *(20, 10, 18, 7, 7),  # the purse
        *(7, *(2, 2, 1, 1, 1) * 2, 3, 1, *[1] * len(COLORS), 5, 5, *[1] * 5),  # the prospects
        *(1, 4, 18, 8, 4),  # the race with a rival who has finished
    ]
)


class Surroundings(NamedTuple):
    """All that a seat's row holds of the table and of its rivals, which most of a turn's endings share."""

    fields: bytes
    layout: Layout
    rules: Rules
    goal: int
    merchants: tuple[int, ...]  # the places of those who will still be there on the seat's turn
    families: int
    governor: int
    smuggler: int
    gem: int
    sultan: int
    demands: tuple[Goods, Goods]
    tile_prices: tuple[int, ...]
    leader: tuple[int, int] | None  # the rubies and lira of the best rival who has finished


class _Load(NamedTuple):
    fields: bytes
    sold: tuple[int, int]  # how many goods the Large and the Small Market would take
    sale: int
    delivered: int
    tiles_open: tuple[bool, ...]
    pairs: tuple[bool, bool]  # whether a tile that can be had earns a ruby, at each mosque


def surroundings(state: State, following: int, seat: int) -> Surroundings:
    """Returns what a seat sees around it when the turn of `following` is about to start."""
    count, goal = len(state.players), state.rubies_to_end
    wait = (seat - following) % count
    rivals = [state.players[(following + step) % count] for step in range(count) if step != wait]
    merchants = (*state.neutrals, *[rival.merchant for rival in rivals[wait:]])
    families = _bits([rival.family for rival in rivals]) & ~_bit(POLICE_STATION)
    finished = [(rival.rubies, lira_with_cards(rival)) for rival in rivals if rival.rubies >= goal]
    demands = state.large_market[0], state.small_market[0]
    parts = (
        setting(state.layout, state.rules, count),
        bytes((wait, count - 1 - seat, seat >= following)),
        _flags(_bits(merchants) & ~_bit(FOUNTAIN)),
        _flags(families),
        _flags(_bit(state.governor))[1:12],
        _flags(_bit(state.smuggler))[1:12],
        _flags(_bits(state.neutrals))[-3:],
        bytes((max(0, state.gem - 12), max(0, state.sultan - 4), state.post)),
        _discards(state.discard[-2:]),
        bytes(demands[0] + demands[1]),
    )
    return Surroundings(
        b"".join(parts),
        state.layout,
        state.rules,
        goal,
        merchants,
        families,
        state.governor,
        state.smuggler,
        state.gem,
        state.sultan,
        demands,
        _tile_prices(tuple([rival.tiles for rival in rivals])),
        max(finished, default=None),
    )


def row(me: Player, around: Surroundings) -> bytes:
    """Returns a seat's fields, none higher than its entry in `TOPS`."""
    rules, cards, lira = around.rules, me.cards, lira_with_cards(me)
    has_spare = me.stack > 0 or "return" in cards or ("yellow" in me.tiles and lira >= rules.fee)
    reach, ready = _reach(
        around.layout.steps[me.merchant],
        rules.max_steps,
        me.assistants,
        me.stack,
        _blocked(around.merchants, min(lira // rules.toll, len(around.merchants))),
        (has_spare, "far" in cards, "stay" in cards),
    )
    load = _load(
        (me.goods, me.capacity, me.tiles),
        (cards.count("good"), "market" in cards, "sultan" in cards),
        around.sultan,
        around.demands,
        around.tile_prices,
    )
    parts = (
        around.fields,
        reach,
        _hand(cards),
        load.fields,
        _purse(min(lira, _MOST_LIRA), around.gem, load.sale),
        _prospects(me, lira, around, ready, load),
        _race(me, lira, around) if around.leader else bytes(5),
    )
    return b"".join(parts)


@lru_cache(maxsize=256)
def setting(layout: Layout, rules: Rules, players: int) -> bytes:
    """Returns the fields that stay the same for a whole game."""
    options = (rules.max_steps == 1, rules.mosque_price == "all", rules.lost_bet_ends_turn)
    apart = (layout.steps[a][b] > rules.max_steps for a, b in ROUTES)
    return bytes((players - 2, *options, layout.name == "short", layout.name == "long", *apart))


def _bit(place: int) -> int:
    return (1 << place) >> 1  # none for a figure that is off the board


def _bits(places: Iterable[int]) -> int:
    bits = 0
    for place in places:
        bits |= 1 << place
    return bits >> 1


@lru_cache(maxsize=_CACHED)
def _flags(places: int) -> bytes:
    return bytes([places >> index & 1 for index in range(len(PLACES))])


def _clipped(value: int, least: int, most: int) -> int:
    return 0 if value < least else (min(most, value)) - least


@lru_cache(maxsize=256)
def _discards(top_two: tuple[Card, ...]) -> bytes:
    under, top = (None, None, *top_two)[-2:]
    return bytes([*(card == top for card in CARDS), under == "lira", under == "good"])


@lru_cache(maxsize=_CACHED)
def _tile_prices(rivals_tiles: tuple[tuple[Color, ...], ...]) -> tuple[int, ...]:
    taken = sum(rivals_tiles, ())
    return tuple(top_tile_price(len(rivals_tiles) + 1, taken.count(color)) or _GONE for color in COLORS)


@lru_cache(maxsize=_CACHED)
def _blocked(merchants: tuple[int, ...], tolls_affordable: int) -> int:
    return _bits(place for place in merchants if merchants.count(place) > tolls_affordable) & ~_bit(FOUNTAIN)


@lru_cache(maxsize=1024)
def _distances(steps: bytes, stride: int) -> tuple[bytes, int, int, int]:
    """Returns the fields of where a merchant stands, and the places here, a move away, and for `card far`."""
    here = _bits(place for place in PLACES if not steps[place])
    near = _bits(place for place in PLACES if 0 < steps[place] <= stride)
    far = _bits(place for place in PLACES if steps[place] in FAR_STEPS)
    moves = bytes((steps[place] > stride) + (steps[place] > 2 * stride) for place in PLACES)
    return _flags(here) + moves, here, near, far


@lru_cache(maxsize=_CACHED)
def _reach(
    steps: bytes, stride: int, assistants: tuple[int, ...], stack: int, blocked: int, means: tuple[bool, ...]
) -> tuple[bytes, int]:
    """Returns the fields of the merchant and assistants, and the places whose action can be taken next."""
    has_spare, may_go_far, may_stay = means
    position, here, near, far = _distances(steps, stride)
    waiting = _bits(assistants)
    usable = (_EVERYWHERE if has_spare else waiting | _bit(FOUNTAIN)) & ~blocked
    ready = usable & (near | far * may_go_far | here * may_stay)
    counts = bytes((stack, min(3, (waiting & near).bit_count())))
    return position + _flags(waiting) + _flags(ready) + _flags(usable & near) + counts, ready


@lru_cache(maxsize=_CACHED)
def _hand(cards: tuple[Card, ...]) -> bytes:
    return bytes([*(min(3, cards.count(card)) for card in CARDS), min(5, cards.count(UNKNOWN))])


@lru_cache(maxsize=_CACHED)
def _short_for_sultan(goods: Goods, size: int, more: int) -> int:
    """Returns how many goods are lacking for the next delivery and `more` after it."""
    if size + more > LAST_DELIVERY:
        return _OUT_OF_REACH
    wanted = zip(delivery(size)[0], delivery(size + 1)[0], goods, strict=True)
    lacking = sum([max(0, first + more * second - held) for first, second, held in wanted])
    return max(lacking, size + more * (size + 1) - sum(goods))


@lru_cache(maxsize=_CACHED)
def _one_good(held: int, named: int, has_tile: bool, price: int, capacity: int) -> bytes:
    for_tile = _clipped(price, 2, 6), _clipped(price - held, 0, 3), price <= capacity
    return bytes((held, _clipped(named - held, 0, 2), has_tile, *for_tile))


@lru_cache(maxsize=_CACHED)
def _load(
    barrow: tuple[Goods, int, tuple[Color, ...]],
    cards: tuple[int, bool, bool],
    sultan: int,
    demands: tuple[Goods, Goods],
    tile_prices: tuple[int, ...],
) -> _Load:
    """Returns the fields of the goods, and what they would fetch."""
    (goods, capacity, tiles), (spare, sells_freely, delivers_twice) = barrow, cards
    large, small = [min(MAX_SALE, sum(map(min, goods, demand))) for demand in demands]
    freely = min(MAX_SALE, sum(goods)) * sells_freely
    once, twice = _short_for_sultan(goods, sultan, 0) - spare, _short_for_sultan(goods, sultan, 1) - spare
    fields = bytes(
        (capacity - MIN_CAPACITY, large, small, freely, _clipped(once, 0, 6), _clipped(twice, 0, 5))
    )
    tiles_open, pairs = [], []
    for color, held, named, offered in zip(COLORS, goods, delivery(sultan)[0], tile_prices, strict=True):
        price = _GONE if color in tiles else offered
        fields += _one_good(held, named, color in tiles, price, capacity)
        tiles_open.append(price <= capacity and price <= held + spare)
        pairs.append(tiles_open[-1] and TILES[color].partner in tiles)
    small = max(small, freely)
    return _Load(
        fields,
        (large, small),
        max(PAYOUTS[LARGE_MARKET][large], PAYOUTS[SMALL_MARKET][small]),
        0 if once > 0 else 1 + (twice <= 0 and delivers_twice),
        tuple(tiles_open),
        (pairs[0] or pairs[1], pairs[2] or pairs[3]),
    )


@lru_cache(maxsize=_CACHED)
def _purse(lira: int, gem: int, sale: int) -> bytes:
    margin = lira - gem if gem <= LAST_GEM_PRICE else -50
    amounts = _clipped(lira, 0, 20), _clipped(lira // 3, 7, 17), _clipped(margin, -12, 6)
    return bytes((*amounts, _clipped((margin - gem - 1) // 2, -6, 1), _clipped(margin + sale, -5, 2)))


def _rubies_bought(me: Player, lira: int, gem: int) -> int:
    if lira < gem or gem > LAST_GEM_PRICE:
        return 0
    return 1 + ("gem" in me.cards and gem < LAST_GEM_PRICE and lira > 2 * gem)


def _lira_left(lira: int, around: Surroundings, ready: int, by_family: bool, place: int) -> int:
    """Returns the most that is left after the toll for acting at a place, or -1 if it is out of reach."""
    ways = [place] * bool(ready & _bit(place)) + [POLICE_STATION] * by_family
    return max([lira - around.rules.toll * around.merchants.count(way) for way in ways], default=-1)


def _prospects(me: Player, lira: int, around: Surroundings, ready: int, load: _Load) -> bytes:
    """Returns the fields of the rubies that the seat can afford, and of what it can do on its next turn."""
    is_ready, is_home = b"\0" + _flags(ready), me.family == POLICE_STATION
    by_family = bool(is_ready[POLICE_STATION]) and (is_home or "family" in me.cards)
    reaches = b"\1" * len(is_ready) if by_family else is_ready
    small, great, price = reaches[SMALL_MOSQUE], reaches[GREAT_MOSQUE], around.rules.extension_price
    bought, extends = _rubies_bought(me, lira, around.gem), me.capacity == MAX_CAPACITY - 1 and lira >= price
    affordable = (bought, load.delivered, extends, *load.pairs)
    at_hand = (
        bought
        and _rubies_bought(me, _lira_left(lira, around, ready, by_family, GEMSTONE_DEALER), around.gem),
        load.delivered * reaches[SULTANS_PALACE],
        extends and _lira_left(lira, around, ready, by_family, WAINWRIGHT) >= price,
        load.pairs[0] * small,
        load.pairs[1] * great,
    )
    missing, (red, green, yellow, blue) = around.goal - me.rubies, load.tiles_open
    race = _clipped(missing - sum(affordable), 0, 3), max(at_hand) >= missing
    tiles = red * small, green * small, yellow * great, blue * great
    sales = load.sold[0] * reaches[LARGE_MARKET], load.sold[1] * reaches[SMALL_MARKET]
    meetings = ready & around.families > 0, is_ready[around.governor], is_ready[around.smuggler]
    return bytes(
        (
            _clipped(missing, -1, 6),
            *affordable,
            *at_hand,
            *race,
            *tiles,
            *sales,
            is_home,
            by_family,
            *meetings,
        )
    )


def _race(me: Player, lira: int, around: Surroundings) -> bytes:
    """Returns the fields of how a tie with the leader would go, after paying for a last ruby in each way."""
    rubies, their_lira = around.leader or (0, 0)
    lead = lira - their_lira
    paid = _clipped(lead - around.gem, -4, 4), _clipped(lead - around.rules.extension_price, -2, 2)
    return bytes((1, _clipped(rubies - me.rubies, -1, 3), _clipped(lead, -10, 8), *paid))

"""What each place shows of the game, as up to three cells."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from ..engine import State
from ..engine import components as box
from ..engine.goods import Goods
from ..locales import say
from .cells import ARROW, Cell, card, figure, good, icon, overlay, row, two_lines, words
from .geometry import CELL_HEIGHT
from .tables import table

Plaque = tuple[Cell, ...]

_cached = lru_cache(maxsize=256)


def plaque(state: State, place: int, lang: str) -> Plaque:
    return _READERS[place](state, lang) if place in _READERS else _fixed(place, lang)


def _lira(amount: int) -> Cell:
    return row(icon("lira", 18, "lira"), figure(amount))


def _rubies_left(count: int, lang: str) -> Cell:
    """Shows a place's stock of rubies with the word "left", lest it be read as the number that one gets."""
    stock = row(icon("ruby" if count else "ruby-empty", 13, "ruby"), figure(count, 12))
    return two_lines(words(say(lang, "drawing.left"), 26), stock)


def _sold_out(lang: str) -> Plaque:
    return (row(icon("ruby-empty", 18, "ruby"), words(say(lang, "drawing.sold_out"), 62), gap=3),)


@_cached
def _fixed(place: int, lang: str) -> Plaque:
    if place in box.WAREHOUSES:
        name = box.WAREHOUSES[place]
        return table(f"fill-{name}", f"good.{name}"), words(say(lang, "drawing.fill"))
    if place == box.FOUNTAIN:
        return table("gather"), words(say(lang, "drawing.no_toll"))
    if place == box.POLICE_STATION:
        return table("send"), words(say(lang, "drawing.any_place"))
    if place == box.BLACK_MARKET:
        return table("one-of-three"), table("jewelry-rolls")
    if place == box.TEA_HOUSE:
        calls = words(f"{box.CALLS[0]}\N{EN DASH}{box.CALLS[-1]}")
        return two_lines(words(say(lang, "drawing.call")), calls), table("bet")
    return (Cell(0),)


@_cached
def _wainwright(price: int, rubies: int, lang: str) -> Plaque:
    return table(f"extend-{price}"), table("complete"), _rubies_left(rubies, lang)


@_cached
def _post_office(lowered: int) -> Plaque:
    mail = box.MAIL[lowered]
    return table(f"mail-{lowered}", "mail"), row(ARROW, *map(good, mail.goods.names()), _lira(mail.lira))


@_cached
def _caravansary(deck: int, discards: int, top: str, lang: str) -> Plaque:
    piles = (("back" if deck else "none", "drawing.deck", deck), (top, "drawing.discards", discards))
    cells = [
        row(card(kind), two_lines(words(say(lang, name), 50), figure(count, 12)), gap=3)
        for kind, name, count in piles
    ]
    return tuple(overlay(max(cell.width for cell in cells), cell) for cell in cells)


@_cached
def _market(place: int, demand: Goods | None) -> Plaque:
    """The five goods lie in a zigzag, which lets them be larger than in a line."""
    width, names = 61, demand.names() if demand else ()
    goods = [good(name, 16).at(1 + 11 * index, 5 if index % 2 else -5) for index, name in enumerate(names)]
    tile = overlay(
        width, icon("demand" if demand else "demand-back", width, "demand", height=CELL_HEIGHT), *goods
    )
    return tile, table(f"payouts-{place}", "demand")


@_cached
def _palace(cost: int, lang: str) -> Plaque:
    """A column for each kind of good that is due."""
    if cost > box.LAST_DELIVERY:
        return _sold_out(lang)
    due = Counter(box.SULTAN_TRACK[:cost])
    columns = [
        good(name, 17) if count == 1 else two_lines(good(name, 14), good(name, 14)).at(1)._replace(width=16)
        for name, count in due.items()
    ]
    reward = row(table("earn", "ruby"), _rubies_left(box.LAST_DELIVERY + 1 - cost, lang), gap=6)
    return row(*columns, gap=0), reward


@_cached
def _mosque(prices: tuple[tuple[box.Color, int | None], ...], rubies: int, lang: str) -> Plaque:
    return *(_offer(color, price) for color, price in prices), _rubies_left(rubies, lang)


def _offer(color: box.Color, price: int | None) -> Cell:
    if price is None:
        return overlay(50, icon("tile-none", 24, f"tile.{color}"))
    return row(
        icon(f"tile-{color}", 24, f"tile.{color}"), figure(price), good(box.TILES[color].good, 16), gap=0
    )


@_cached
def _dealer(price: int, lang: str) -> Plaque:
    if price > box.LAST_GEM_PRICE:
        return _sold_out(lang)
    return row(_lira(price), table("earn", "ruby")), _rubies_left(box.LAST_GEM_PRICE + 1 - price, lang)


def _read_caravansary(state: State, lang: str) -> Plaque:
    top = state.discard[-1] if state.discard else "none"
    return _caravansary(state.deck_size, len(state.discard), top, lang)


def demand_shown(state: State, place: int) -> Goods | None:
    """Returns a market's top tile, or `None` while it is still to be revealed."""
    is_turning = state.phase == ("reveal_large" if place == box.LARGE_MARKET else "reveal_small")
    return None if is_turning else state.demand(place)[0]


def _read_market(state: State, place: int) -> Plaque:
    return _market(place, demand_shown(state, place))


def _read_mosque(state: State, place: int, lang: str) -> Plaque:
    """A mosque has a ruby for each pair of its tiles."""
    colors = [color for color, tile in box.TILES.items() if tile.mosque == place]
    pairs = len(box.SETUPS[len(state.players)].tile_prices)
    earned = sum(all(color in player.tiles for color in colors) for player in state.players)
    return _mosque(tuple((color, state.tile_price(color)) for color in colors), pairs - earned, lang)


def _read_wainwright(state: State, lang: str) -> Plaque:
    rubies = sum(player.capacity < box.MAX_CAPACITY for player in state.players)
    return _wainwright(state.rules.extension_price, rubies, lang)


_READERS: dict[int, Callable[[State, str], Plaque]] = {
    box.WAINWRIGHT: _read_wainwright,
    box.POST_OFFICE: lambda state, _: _post_office(state.post),
    box.CARAVANSARY: _read_caravansary,
    box.LARGE_MARKET: lambda state, _: _read_market(state, box.LARGE_MARKET),
    box.SMALL_MARKET: lambda state, _: _read_market(state, box.SMALL_MARKET),
    box.SULTANS_PALACE: lambda state, lang: _palace(state.sultan, lang),
    box.SMALL_MOSQUE: lambda state, lang: _read_mosque(state, box.SMALL_MOSQUE, lang),
    box.GREAT_MOSQUE: lambda state, lang: _read_mosque(state, box.GREAT_MOSQUE, lang),
    box.GEMSTONE_DEALER: lambda state, lang: _dealer(state.gem, lang),
}

"""What each place shows of the game on a phone: its live state alone, in one line."""

from collections import Counter

from ..engine import State
from ..engine import components as box
from ..locales import say
from .cells import ARROW, Cell, card, figure, good, icon, row, words
from .plaques import Plaque, demand_shown

_SIZE = 16


def narrow_plaque(state: State, place: int, lang: str) -> Plaque:
    match place:
        case box.WAINWRIGHT:
            return (row(_lira(state.rules.extension_price), ARROW, icon("extension", _SIZE, "extension")),)
        case box.POST_OFFICE:
            mail = box.MAIL[state.post]
            return (row(*(good(name, _SIZE) for name in mail.goods.names()), _lira(mail.lira)),)
        case box.CARAVANSARY:
            top = state.discard[-1] if state.discard else "none"
            return _pile("back" if state.deck_size else "none", state.deck_size), _pile(
                top, len(state.discard)
            )
        case box.LARGE_MARKET | box.SMALL_MARKET:
            demand = demand_shown(state, place)
            return (row(*(good(name, _SIZE) for name in demand.names()), gap=0) if demand else Cell(0),)
        case box.SULTANS_PALACE if state.sultan <= box.LAST_DELIVERY:
            due = Counter(box.SULTAN_TRACK[: state.sultan])
            return (row(*map(_one_or_two, due, due.values()), gap=0),)
        case box.GEMSTONE_DEALER if state.gem <= box.LAST_GEM_PRICE:
            return (row(_lira(state.gem), ARROW, icon("ruby", _SIZE, "ruby")),)
        case box.SULTANS_PALACE | box.GEMSTONE_DEALER:
            return (words(say(lang, "drawing.sold_out"), 80),)
        case box.SMALL_MOSQUE | box.GREAT_MOSQUE:
            return tuple(_tile(state, color) for color, tile in box.TILES.items() if tile.mosque == place)
        case _:
            return (_sign(place),)


def _sign(place: int) -> Cell:
    """Says in pictures what a place without live state does."""
    if place == box.BLACK_MARKET:
        return row(
            *(good(name, 14) for name in box.BLACK_MARKET_GOODS), icon("dice", 16), good("jewelry", 14)
        )
    first, second = {
        **{each: (f"good-{name}", "wheelbarrow") for each, name in box.WAREHOUSES.items()},
        box.FOUNTAIN: ("assistant-any", "merchant-any"),
        box.POLICE_STATION: ("family-any", "pin"),
        box.TEA_HOUSE: ("dice", "lira"),
    }.get(place, ("", ""))
    return row(icon(first, _SIZE), ARROW, icon(second, _SIZE), gap=2) if first else Cell(0)


def _lira(amount: int) -> Cell:
    return row(icon("lira", _SIZE, "lira"), figure(amount, 13))


def _pile(top: str, count: int) -> Cell:
    return row(card(top, 18), figure(count, 12), gap=2)


def _one_or_two(name: str, count: int) -> Cell:
    return good(name, _SIZE) if count == 1 else row(good(name, 12).at(0, -3), good(name, 12).at(0, 3), gap=-8)


def _tile(state: State, color: box.Color) -> Cell:
    price = state.tile_price(color)
    if price is None:
        return icon("tile-none", _SIZE, f"tile.{color}")
    return row(
        icon(f"tile-{color}", _SIZE, f"tile.{color}"),
        figure(price, 12),
        good(box.TILES[color].good, 14),
        gap=0,
    )

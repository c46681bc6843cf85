"""A state as plain text, for a terminal or a log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from string import ascii_uppercase
from textwrap import wrap
from unicodedata import east_asian_width

from ..engine import Player, State
from ..engine import components as box
from ..engine.words import goods_in_words, seat_name
from ..locales import check_language, say
from .plaques import demand_shown
from .sheet import headline

_CELL_COLUMNS = 18  # so that the board fits a terminal of 80
_UNBROKEN = "\N{NO-BREAK SPACE}"
_NARROW = str.maketrans({_UNBROKEN: " "})
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | str.maketrans(
    dict.fromkeys((" ", _UNBROKEN), "\N{IDEOGRAPHIC SPACE}")
)


def text_board(
    state: State, *, names: Sequence[str] | None = None, lang: str = "en", hands: bool = True
) -> str:
    """Returns the places as a grid, then each player's holdings. With `hands=False` cards lie face down."""
    check_language(lang)
    given = names or [seat_name(lang, seat) for seat in range(len(state.players))]
    shown = [_on_one_line(name) for name in given]
    heading = headline(state, shown, lang)
    if state.phase not in ("move", "over"):
        heading = say(lang, "text_board.phase", caption=heading, phase=state.phase)
    lines = [heading, *_grid(state, lang), say(lang, "text_board.key")]
    for seat, player in enumerate(state.players):
        lines += _holdings(player, f"{ascii_uppercase[seat]} {shown[seat]}", state.rubies_to_end, lang, hands)
    return "\n".join(lines)


def _on_one_line(name: str) -> str:
    """Returns a name without the control characters that would break a line or drive a terminal."""
    return " ".join("".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in name).split())


def _grid(state: State, lang: str) -> Iterator[str]:
    """Yields the grid's lines.

    A language of wide characters gets only wide ones in its cells. They then line up in a browser too, whose
    fonts do not make a wide character exactly as wide as two narrow ones.
    """
    is_wide = east_asian_width(say(lang, f"drawing.short.{box.FOUNTAIN}")[0]) == "W"
    size, indent, forms = (_CELL_COLUMNS // 2, "", _FULL_WIDTH) if is_wide else (_CELL_COLUMNS, " ", _NARROW)

    def flowed(parts: Iterable[str]) -> list[str]:
        text = " ".join(part.replace(" ", _UNBROKEN) for part in parts)
        return wrap(text, size, initial_indent=indent, subsequent_indent=indent)

    def ruled(cells: Iterable[str], bar: str) -> str:
        return bar + "".join(cell.ljust(size).translate(forms) + bar for cell in cells)

    rule = ruled(["-" * size] * len(state.layout.rows[0]), "+")
    yield rule
    for row in state.layout.rows:
        titles = [[f"{place} {say(lang, f'drawing.short.{place}')}"] for place in row]
        offers = [_offers(state, place, lang) for place in row]
        pieces = [_pieces(state, place) for place in row]
        for band in (titles, offers, pieces):
            yield from (ruled(cells, "|") for cells in zip_longest(*map(flowed, band), fillvalue=""))
        yield rule


def _offers(state: State, place: int, lang: str) -> list[str]:
    """Returns what a place asks or gives, where that changes in a game or by a house rule."""
    if place in box.PAYOUTS:
        demand = demand_shown(state, place)
        return _amounts(lang, demand._asdict()) if demand else ["?"]
    if colors := [color for color, tile in box.TILES.items() if tile.mosque == place]:
        return [_tile_offer(state, color, lang) for color in colors]
    sold_out = [say(lang, "drawing.sold_out")]
    match place:
        case box.WAINWRIGHT:
            return _amounts(lang, {"lira": state.rules.extension_price})
        case box.POST_OFFICE:
            mail = box.MAIL[state.post]
            return _amounts(lang, {**mail.goods._asdict(), "lira": mail.lira})
        case box.CARAVANSARY:
            top = [say(lang, f"names.card.{card}") for card in state.discard[-1:]]
            return [say(lang, "text_board.discards", count=len(state.discard)), *top]
        case box.SULTANS_PALACE:
            due: Counter[str] = Counter(box.SULTAN_TRACK[: state.sultan])
            return _amounts(lang, due) if state.sultan <= box.LAST_DELIVERY else sold_out
        case box.GEMSTONE_DEALER:
            return _amounts(lang, {"lira": state.gem}) if state.gem <= box.LAST_GEM_PRICE else sold_out
    return []


def _amounts(lang: str, amounts: dict[str, int]) -> list[str]:
    return [say(lang, f"text_board.amount.{kind}", count=count) for kind, count in amounts.items() if count]


def _tile_offer(state: State, color: box.Color, lang: str) -> str:
    price = state.tile_price(color)
    cost = _amounts(lang, {box.TILES[color].good: price})[0] if price else say(lang, "drawing.sold_out")
    return say(lang, f"text_board.tile.{color}", cost=cost)


def _pieces(state: State, place: int) -> list[str]:
    """Returns the letters of the merchants, assistants, family members and other figures at a place."""
    seated = list(zip(ascii_uppercase, state.players, strict=False))
    family = "".join(letter.lower() for letter, player in seated if player.family == place)
    groups = (
        "".join(letter for letter, player in seated if player.merchant == place),
        "".join(letter.lower() for letter, player in seated if place in player.assistants),
        family and f"*{family}",  # no brackets: a browser narrows full-width ones beside a space
        "G" * (state.governor == place) + "S" * (state.smuggler == place) + "N" * state.neutrals.count(place),
    )
    return [group for group in groups if group]


def _holdings(player: Player, name: str, goal: int, lang: str, hands: bool) -> Iterator[str]:
    facts = {"rubies": player.rubies, "goal": goal, "lira": player.lira, "stack": player.stack}
    yield say(lang, "text_board.player", name=name, **facts)
    yield say(lang, "text_board.goods", goods=goods_in_words(lang, player.goods), capacity=player.capacity)
    seen = [card for card in (player.cards if hands else player.known) if card != box.UNKNOWN]
    things = [say(lang, f"names.tile.{color}") for color in player.tiles]
    things += [say(lang, "text_board.card", card=say(lang, f"names.card.{card}")) for card in seen]
    if hidden := len(player.cards) - len(seen):
        things.append(say(lang, "text_board.face_down", count=hidden))
    if things:
        yield "  " + say(lang, "names.comma").join(things)

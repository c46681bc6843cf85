"""A state or a player as an SVG that needs no kernel, no script and no other file."""

import hashlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..engine import Player, State, checks
from ..engine.components import PLACES
from ..locales import check_language, say
from ..storage.atomic import output_path, write_atomically
from ..storage.paths import FilePath, as_path
from . import panel, text
from .art import symbols_for
from .geometry import GUTTER
from .marks import Label, Tile
from .markup import paint, plain, use
from .palette import CREAM, SEAT_COLORS, WOOD
from .scene import scene

_FONTS = "system-ui,'Segoe UI',Helvetica,Arial,'Hiragino Sans','Yu Gothic','Noto Sans CJK JP',sans-serif"
_CAPTION_HEIGHT = 32
_ACCENT = "#3fdc78"
# No name can match this, because `plain` escapes quotation marks.
_IDS = re.compile(r'( id="| href="#)')


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG image, which shows itself in a notebook."""

    svg: str

    def save(self, path: FilePath) -> None:
        """Write the image to a file whose name ends in `.svg`."""
        if (file := as_path(path)).suffix.lower() != ".svg":
            raise ValueError(f"path: a picture is SVG, so {str(file)!r} should end in .svg")
        write_atomically(output_path(path), self.svg.encode())

    def __repr__(self) -> str:
        return f"<Picture: {len(self.svg.encode()) // 1000} KB of SVG>"

    def _repr_svg_(self) -> str:
        return self.svg


def picture(
    state: State,
    *,
    names: Iterable[str] | None = None,
    lang: str = "en",
    highlight: Iterable[int] = (),
    arrows: Iterable[tuple[int, int]] = (),
    hands: bool = True,
) -> Picture:
    """The board beside the players' holdings.

    `highlight` lists places to outline, and `arrows` pairs of places to join.
    With `hands=False` all cards lie face down.
    """
    board = scene(state, lang)
    names = _names(names, len(state.players), lang)
    tiles = {tile.place: tile for tile in board.tiles}
    outlines = [_outline(tiles[_place("highlight", place)]) for place in _as_list("highlight", highlight)]
    routes = [_arrow(*(tiles[place] for place in _ends(pair))) for pair in _as_list("arrows", arrows)]
    width, heading = board.width + panel.WIDTH + GUTTER + 2, caption(state, names, lang)
    layers = [
        f'<rect width="{width}" height="{board.height}" rx="6" fill="{WOOD}"/>',
        *(use(f"place-{tile.place}", tile.x, tile.y, tile.width, tile.height) for tile in board.tiles),
        paint(board.sprites),
        *outlines,
        *routes,
        paint(labels=board.labels),
        paint(board.pieces),
        _translate(_side(state, names, heading, hands, board.height), board.width + 1, 0),
    ]
    return _svg_document("".join(layers), width, board.height, heading, lang)


def player_picture(
    player: Player, seat: int | None = None, name: str | None = None, lang: str = "en"
) -> Picture:
    """One player's holdings, in the colour of a seat if one is given."""
    check_language(lang)
    if seat is not None:
        checks.number("seat", seat, 0, len(SEAT_COLORS) - 1)
    if name is None:
        name = say(lang, "drawing.player") if seat is None else say(lang, "names.seat", number=seat + 1)
    body = _translate(panel.holdings(player, seat, _name("name", name)), 1, 1)
    return _svg_document(body, panel.WIDTH + 2, panel.HEIGHT + 2, name, lang)


def _svg_document(body: str, width: int, height: int, title: str, lang: str) -> Picture:
    """Wraps markup as an image.

    Its ids begin with a digest, so that different pictures on a page share none.
    """
    content = f"<title>{plain(title)}</title><defs>{symbols_for(body)}</defs>{body}"
    digest = hashlib.sha256(content.encode()).hexdigest()[:8]
    content = _IDS.sub(rf"\g<1>i{digest}-", content)
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
        ' style="max-width:100%;height:auto"'
        f' viewBox="0 0 {width} {height}" lang="{lang}" font-family="{_FONTS}" font-weight="700">'
        f"{content}</svg>"
    )


def _translate(markup: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{markup}</g>'


def _side(state: State, names: list[str], caption: str, hands: bool, height: int) -> str:
    room = panel.WIDTH - 8
    shown, lost = text.cut(caption, round(room * 1.3), 14)
    shown += "…" if lost else ""
    parts = [
        use("panorama", 0, height - GUTTER - 110, panel.WIDTH, 110),
        paint(labels=[Label(shown, 4, 22, 14, "start", CREAM, text.fit(shown, room, 14))]),
    ]
    for seat, (player, name) in enumerate(zip(state.players, names, strict=True)):
        acting = seat in state.winners if state.is_over else seat == state.current
        card = panel.holdings(player, seat, name, goal=state.rubies_to_end, hand=hands, acting=acting)
        parts.append(_translate(card, 0, _CAPTION_HEIGHT + seat * (panel.HEIGHT + GUTTER)))
    return "".join(parts)


def caption(state: State, names: list[str], lang: str) -> str:
    """Says who is to play, or who has won."""
    if state.is_over:
        winners = say(lang, "names.comma").join(names[seat] for seat in state.winners)
        return say(lang, "drawing.won", count=len(state.winners), names=winners)
    key = "drawing.last_round" if state.is_last_round else "drawing.turn"
    return say(lang, key, round=state.round, name=names[state.current])


def _outline(tile: Tile) -> str:
    box = (
        f'<rect x="{tile.x - 1}" y="{tile.y - 1}" width="{tile.width + 2}" height="{tile.height + 2}" rx="5"'
    )
    strokes = f'{box} stroke="#fff" stroke-width="6"/>{box} stroke="{_ACCENT}" stroke-width="4"/>'
    return f'<g fill="none">{strokes}</g>'


def _arrow(start: Tile, end: Tile) -> str:
    """It bows to its right, so that a way back does not hide it, nor the first half of a longer way."""
    across, down = end.x - start.x, end.y - start.y
    length, angle = math.hypot(across, down), math.degrees(math.atan2(down, across))
    origin = f"translate({start.x + start.width // 2} {start.preview_y + 32})rotate({angle:.1f})"
    shaft = f"M12 6Q{length / 2:.0f} 30 {length - 26:.0f} 11"
    tilt = -math.degrees(math.atan2(19, length / 2 - 26))
    head = f'd="M-2-9L16 0-2 9z" transform="translate({length - 26:.0f} 11)rotate({tilt:.0f})"'
    return (
        f'<g transform="{origin}" stroke-linecap="round" stroke-linejoin="round" opacity=".9">'
        f'<path d="{shaft}" fill="none" stroke="{WOOD}" stroke-width="8"/>'
        f'<path {head} fill="{_ACCENT}" stroke="{WOOD}" stroke-width="1.5"/>'
        f'<path d="{shaft}" fill="none" stroke="{_ACCENT}" stroke-width="5"/></g>'
    )


def _as_list(field: str, values: object) -> list[Any]:
    if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
        raise ValueError(f"{field}: expected a list, not {checks.brief(values)}")
    return list(values)


def _place(field: str, value: object) -> int:
    return checks.number(field, value, PLACES[0], PLACES[-1])


def _ends(pair: object) -> list[int]:
    ends = [_place("arrows", end) for end in pair] if isinstance(pair, (tuple, list)) else []
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ValueError(
            f"arrows: expected a pair of different places, such as (7, 2), not {checks.brief(pair)}"
        )
    return ends


def _name(field: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{field}: expected text, not {checks.brief(value)}")
    return value


def _names(names: Iterable[str] | None, players: int, lang: str) -> list[str]:
    if names is None:
        return [say(lang, "names.seat", number=seat + 1) for seat in range(players)]
    given = [_name("names", name) for name in _as_list("names", names)]
    if len(given) != players:
        raise ValueError(f"names: expected one for each of the {players} players, not {len(given)}")
    return given

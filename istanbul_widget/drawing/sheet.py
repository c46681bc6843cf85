"""Lay a whole picture out as layers: the board, what points at it, the players' holdings and a caption."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..engine import State
from ..locales import say
from . import letters, panel, text
from .caption import Caption, caption_layer
from .geometry import GUTTER
from .layers import Box, Layer, svg_document
from .marks import Label, Scene, Sprite, Tile
from .markup import paint, translated, use
from .palette import ACCENT, CREAM, SEAT_COLORS, WOOD
from .pointers import arrow, outline
from .scene import scene

_HEADLINE_HEIGHT = 32

Way = tuple[int, int]


class Move(NamedTuple):
    """What a turn has moved so far: the merchant's `walks`, and the family member's `errands`."""

    seat: int
    place: int
    walks: Sequence[Way]
    errands: Sequence[Way]


class Notes(NamedTuple):
    """All that a picture adds to its state."""

    highlight: Sequence[int] = ()
    arrows: Sequence[Way] = ()
    move: Move | None = None
    caption: Caption | None = None


class Sheet(NamedTuple):
    """A picture's layers, from the bottom up. They lie on wood."""

    layers: list[Layer]
    box: Box
    title: str
    lang: str

    def svg(self) -> str:
        wood = f'<rect width="{self.box.width}" height="{self.box.height}" rx="6" fill="{WOOD}"/>'
        return svg_document([Layer(self.box, wood), *self.layers], self.box, self.title, self.lang)


def sheet(state: State, names: Sequence[str], lang: str, face_up: Container[int], notes: Notes) -> Sheet:
    board, standing = scene(state, lang), headline(state, names, lang)
    width, height, title = board.width + panel.WIDTH + GUTTER + 2, board.height, standing
    layers = [*_board(board, notes), *_side(state, names, standing, face_up, board)]
    if notes.caption:
        layers.append(caption_layer(notes.caption, height, width))
        height, title = height + layers[-1].box.height, notes.caption.words
    return Sheet(layers, Box(0, 0, width, height), title, lang)


def _board(board: Scene, notes: Notes) -> Iterator[Layer]:
    """Pointers lie over the artwork, and under the words and the pieces."""
    for tile in board.tiles:
        yield Layer(_box(tile), use(f"place-{tile.place}", *_box(tile)))
    for tile in board.tiles:
        own = (
            each for each in board.sprites if _holds(tile, each.x + each.width / 2, each.y + each.height / 2)
        )
        yield Layer(_box(tile).grown(GUTTER), paint(own))
    yield from _pointers({tile.place: tile for tile in board.tiles}, notes)
    for tile in board.tiles:
        yield Layer(_box(tile), paint(labels=(each for each in board.labels if _holds(tile, each.x, each.y))))
    for piece in board.pieces:
        yield Layer(_box(piece).grown(2), paint([piece]))


def _box(thing: Tile | Sprite) -> Box:
    return Box(thing.x, thing.y, thing.width, thing.height)


def _holds(tile: Tile, x: float, y: float) -> bool:
    return 0 <= x - tile.x <= tile.width and 0 <= y - tile.y <= tile.height


def _pointers(tiles: dict[int, Tile], notes: Notes) -> Iterator[Layer]:
    """The move has its player's colour, and bows the other way, so that an added arrow never hides it."""
    move = notes.move or Move(0, 0, (), ())
    color = SEAT_COLORS[move.seat]
    if move.place:
        yield outline(tiles[move.place], color)
    yield from (outline(tiles[place], ACCENT) for place in notes.highlight)
    yield from (arrow(tiles[a], tiles[b], color, bow=-1) for a, b in move.walks)
    yield from (arrow(tiles[a], tiles[b], color, bow=-1, is_dotted=True) for a, b in move.errands)
    yield from (arrow(tiles[a], tiles[b], ACCENT) for a, b in notes.arrows)


def _side(
    state: State, names: Sequence[str], standing: str, face_up: Container[int], board: Scene
) -> Iterator[Layer]:
    left, room = board.width + 1, panel.WIDTH - 8
    view = Box(left, board.height - GUTTER - 110, panel.WIDTH, 110)
    yield Layer(view, use("panorama", *view))
    shown = letters.clipped(standing, round(room * 1.3), 14)
    label = Label(shown, left + 4, 22, 14, "start", CREAM, text.fit(shown, room, 14))
    yield Layer(Box(left, 0, panel.WIDTH, _HEADLINE_HEIGHT), paint(labels=[label]))
    for seat, (player, name) in enumerate(zip(state.players, names, strict=True)):
        acting = seat in state.winners if state.is_over else seat == state.current
        card = panel.holdings(
            player, seat, name, goal=state.rubies_to_end, hand=seat in face_up, acting=acting
        )
        box = Box(left, _HEADLINE_HEIGHT + seat * (panel.HEIGHT + GUTTER), panel.WIDTH, panel.HEIGHT)
        yield Layer(box.grown(2), translated(card, box.x, box.y))


def headline(state: State, names: Sequence[str], lang: str) -> str:
    """Says who is to play, or who has won."""
    if state.is_over:
        winners = say(lang, "names.comma").join(names[seat] for seat in state.winners)
        return say(lang, "drawing.won", count=len(state.winners), names=winners)
    key = "drawing.last_round" if state.is_last_round else "drawing.turn"
    return say(lang, key, round=state.round, name=names[state.current])

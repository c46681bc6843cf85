"""Lay a state out as placed symbols and words."""

from functools import lru_cache

from ..engine import State, checks
from ..engine.layout import Layout
from ..locales import check_language, say
from . import text
from .cells import Cell, overlay
from .crowd import crowds
from .geometry import CELL_HEIGHT, GUTTER, SHAPES, BoardMeasures
from .marks import Label, Scene, Sprite, Tile
from .palette import INK, RIBBONS
from .plaques import Plaque, plaque

__all__ = ["Label", "Scene", "Sprite", "Tile", "scene"]

_NUMBER_WIDTH = 20
_LINE_HEIGHT = 12


def scene(state: State, lang: str = "en", shape: str = "wide") -> Scene:
    """The board of a state: `"wide"` is 640 by 504 units, `"narrow"` 380 by 708. No hand shows in it."""
    check_language(lang)
    measures = SHAPES[checks.choice("shape", shape, SHAPES)]
    tiles = _tiles(state.layout, measures)
    board = overlay(
        0, *(_tile_contents(tile, plaque(state, tile.place, lang), measures, lang) for tile in tiles)
    )
    pieces, veils = crowds(state, tiles, measures)
    return Scene(*measures.board, tiles, board.sprites + veils, board.labels, pieces)


@lru_cache(maxsize=64)
def _tiles(layout: Layout, shape: BoardMeasures) -> tuple[Tile, ...]:
    return tuple(shape.tile(place, *square) for place, square in layout.squares.items())


@lru_cache(maxsize=1024)
def _tile_contents(tile: Tile, cells: Plaque, shape: BoardMeasures, lang: str) -> Cell:
    """Everything that lies on a place's picture, except the pieces."""
    symbol = f"{shape.name}-{RIBBONS[tile.place]}"
    frame = Sprite("", symbol, -GUTTER, -GUTTER, tile.width + 2 * GUTTER, tile.height + 2 * GUTTER)
    contents = _in_a_column(cells, tile.width) if shape.is_narrow else _side_by_side(cells, tile.width)
    whole = overlay(
        tile.width,
        Cell(tile.width, (frame,), _heading(tile.place, shape, lang)),
        contents.at(0, tile.height - shape.plaque),
    ).at(tile.x, tile.y)
    keyed = (sprite._replace(key=f"{tile.place}.{index}") for index, sprite in enumerate(whole.sprites))
    return whole._replace(sprites=tuple(keyed))


def _heading(place: int, shape: BoardMeasures, lang: str) -> tuple[Label, ...]:
    left = _NUMBER_WIDTH + (3 if shape.is_narrow else 5)
    room = shape.width - left - 2
    lines = text.wrap(say(lang, f"names.place.{place}"), room if shape.is_narrow else shape.board[0])
    baseline = shape.ribbon // 2 + 4
    first = baseline - _LINE_HEIGHT * (len(lines) - 1) // 2
    return (
        Label(str(place), _NUMBER_WIDTH // 2, baseline, text.SIZE, "middle", INK),
        *(
            Label(line, left, first + _LINE_HEIGHT * index, text.SIZE, "start", "#fff", text.fit(line, room))
            for index, line in enumerate(lines)
        ),
    )


def _side_by_side(cells: Plaque, width: int) -> Cell:
    gap = (width - sum(cell.width for cell in cells)) / (len(cells) + 1)
    gap = min(gap, 12)
    x = (width - sum(cell.width + gap for cell in cells) + gap) / 2
    placed = []
    for cell in cells:
        placed.append(cell.at(round(x)))
        x += cell.width + gap
    return overlay(width, *placed)


def _in_a_column(cells: Plaque, width: int) -> Cell:
    """Two cells go one over the other, and a third beside them."""
    lines, beside = cells[:2], cells[2:]
    span = max(cell.width for cell in lines)
    top = CELL_HEIGHT * (2 - len(lines)) // 2
    column = [
        cell.at((span - cell.width) // 2, top + CELL_HEIGHT * index) for index, cell in enumerate(lines)
    ]
    return _side_by_side((overlay(span, *column), *(cell.at(0, CELL_HEIGHT // 2) for cell in beside)), width)

"""Lay a state out as placed symbols and words."""

from functools import lru_cache

from ..engine import State, checks
from ..engine.layout import Layout
from ..locales import check_language, say
from . import text
from .cells import Cell, overlay
from .crowd import crowds
from .geometry import CELL_HEIGHT, SHAPES, BoardMeasures
from .marks import Label, Scene, Sprite, Tile
from .narrow_plaques import narrow_plaque
from .palette import INK, RIBBONS
from .plaques import Plaque, plaque

__all__ = ["Label", "Scene", "Sprite", "Tile", "scene"]

_NARROW_TEXT = 11


def scene(state: State, lang: str = "en", shape: str = "wide") -> Scene:
    """The board of a state: `"wide"` is 640 by 504 units, `"narrow"` 354 by 370. No hand shows in it."""
    check_language(lang)
    measures = SHAPES[checks.choice("shape", shape, SHAPES)]
    tiles = _tiles(state.layout, measures)
    cells = narrow_plaque if measures.is_narrow else plaque
    board = overlay(
        0, *(_tile_contents(tile, cells(state, tile.place, lang), measures, lang) for tile in tiles)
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
    gutter = shape.gutter
    frame = Sprite("", symbol, -gutter, -gutter, tile.width + 2 * gutter, tile.height + 2 * gutter)
    whole = overlay(
        tile.width,
        Cell(tile.width, (frame,), _heading(tile.place, shape, lang)),
        _side_by_side(cells, tile.width).at(0, tile.height - (shape.plaque + CELL_HEIGHT) // 2),
    ).at(tile.x, tile.y)
    keyed = (sprite._replace(key=f"{tile.place}.{index}") for index, sprite in enumerate(whole.sprites))
    return whole._replace(sprites=tuple(keyed))


def _heading(place: int, shape: BoardMeasures, lang: str) -> tuple[Label, ...]:
    size, key = (_NARROW_TEXT, "drawing.short") if shape.is_narrow else (text.SIZE, "names.place")
    left, baseline = shape.number_width + (2 if shape.is_narrow else 5), shape.ribbon // 2 + 4
    name = say(lang, f"{key}.{place}")
    return (
        Label(str(place), shape.number_width // 2, baseline, size, "middle", INK),
        Label(name, left, baseline, size, "start", "#fff", text.fit(name, shape.width - left - 2, size)),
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

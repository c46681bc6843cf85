"""The measures of the board. From the top, a tile has a ribbon, a preview strip, a floor and a plaque."""

from typing import NamedTuple

from ..engine.layout import COLUMNS, ROWS
from .marks import Tile

GUTTER = 4
PREVIEW_HEIGHT = 18
CELL_HEIGHT = 28


class BoardMeasures(NamedTuple):
    """The size of a tile, and the heights of its ribbon and its plaque."""

    name: str
    width: int
    height: int
    ribbon: int
    plaque: int

    @property
    def is_narrow(self) -> bool:
        return self.plaque > CELL_HEIGHT

    @property
    def board(self) -> tuple[int, int]:
        return COLUMNS * (self.width + GUTTER) + GUTTER, ROWS * (self.height + GUTTER) + GUTTER

    @property
    def floor(self) -> int:
        """The height that the pieces have to themselves."""
        return self.height - self.ribbon - PREVIEW_HEIGHT - self.plaque

    def tile(self, place: int, row: int, column: int) -> Tile:
        x = GUTTER + column * (self.width + GUTTER)
        y = GUTTER + row * (self.height + GUTTER)
        return Tile(place, x, y, self.width, self.height, y + self.ribbon)


SHAPES = {
    "wide": BoardMeasures("wide", width=155, height=121, ribbon=18, plaque=CELL_HEIGHT),
    "narrow": BoardMeasures("narrow", width=90, height=172, ribbon=28, plaque=2 * CELL_HEIGHT),
}

"""The measures of the board. From the top, a tile has a ribbon, a preview strip, a floor and a plaque."""

from typing import NamedTuple

from ..engine.layout import COLUMNS, ROWS
from .marks import Tile

GUTTER = 4
CELL_HEIGHT = 28


class BoardMeasures(NamedTuple):
    """The size of a tile, the gap between two, and the heights of a tile's parts."""

    name: str
    width: int
    height: int
    gutter: int
    ribbon: int
    preview: int
    plaque: int

    @property
    def is_narrow(self) -> bool:
        return self.name == "narrow"

    @property
    def board(self) -> tuple[int, int]:
        gutter = self.gutter
        return COLUMNS * (self.width + gutter) + gutter, ROWS * (self.height + gutter) + gutter

    @property
    def floor(self) -> int:
        """The height that the pieces have to themselves."""
        return self.height - self.ribbon - self.preview - self.plaque

    @property
    def number_width(self) -> int:
        """The width of the flag in the ribbon that holds the place's number."""
        return self.ribbon + 2

    def tile(self, place: int, row: int, column: int) -> Tile:
        x = self.gutter + column * (self.width + self.gutter)
        y = self.gutter + row * (self.height + self.gutter)
        return Tile(place, x, y, self.width, self.height, y + self.ribbon)


# The narrow board fits a phone of 360 by 640, with room left for the question and one's holdings.
SHAPES = {
    "wide": BoardMeasures("wide", 155, 121, GUTTER, ribbon=18, preview=18, plaque=CELL_HEIGHT),
    "narrow": BoardMeasures("narrow", 86, 90, gutter=2, ribbon=14, preview=28, plaque=20),
}

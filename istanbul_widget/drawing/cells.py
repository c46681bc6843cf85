"""Small groups of icons and words, put together before it is known where they will stand."""

from typing import NamedTuple

from . import text
from .geometry import CELL_HEIGHT
from .marks import Label, Sprite
from .palette import INK, MUTED


class Cell(NamedTuple):
    """Sprites and labels, measured from the top left corner of a box `CELL_HEIGHT` high."""

    width: int
    sprites: tuple[Sprite, ...] = ()
    labels: tuple[Label, ...] = ()

    def at(self, x: int, y: int = 0) -> "Cell":
        return Cell(
            self.width,
            tuple(sprite._replace(x=sprite.x + x, y=sprite.y + y) for sprite in self.sprites),
            tuple(label._replace(x=label.x + x, y=label.y + y) for label in self.labels),
        )


def overlay(width: int, *cells: Cell) -> Cell:
    sprites = tuple(sprite for cell in cells for sprite in cell.sprites)
    return Cell(width, sprites, tuple(label for cell in cells for label in cell.labels))


def row(*cells: Cell, gap: int = 1) -> Cell:
    placed, x = [], 0
    for cell in cells:
        placed.append(cell.at(x))
        x += cell.width + gap
    return overlay(max(x - gap, 0), *placed)


def icon(symbol: str, size: int = 18, topic: str = "", *, height: int | None = None) -> Cell:
    height = height or size
    return Cell(size, (Sprite("", symbol, 0, (CELL_HEIGHT - height) // 2, size, height, topic),))


def good(name: str, size: int = 18) -> Cell:
    return icon(f"good-{name}", size, f"good.{name}")


def card(kind: str, height: int = 26) -> Cell:
    topic = "" if kind in ("back", "none") else f"card.{kind}"
    return icon(f"card-{kind}", round(height * 40 / 56), topic, height=height)


def figure(value: int | str, size: int = 14, fill: str = INK) -> Cell:
    """A number, with room for the widest digits."""
    width = round(len(str(value)) * size * 0.7)
    return Cell(width, labels=(Label(str(value), width // 2, _baseline(size), size, "middle", fill),))


def words(content: str, room: int = 84, fill: str = MUTED) -> Cell:
    width = min(text.width(content), room)
    return Cell(width, labels=(Label(content, 0, _baseline(text.SIZE), text.SIZE, "start", fill, width),))


def two_lines(upper: Cell, lower: Cell) -> Cell:
    return overlay(max(upper.width, lower.width), upper.at(0, -6), lower.at(0, 7))


def _baseline(size: int) -> int:
    return round(CELL_HEIGHT / 2 + size * 0.35)


ARROW = icon("arrow", 10)

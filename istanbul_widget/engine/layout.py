"""How the places lie on the table."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from . import checks
from .components import BLACK_MARKET, FOUNTAIN, PLACES, TEA_HOUSE
from .spellings import read_place

COLUMNS = 4
ROWS = len(PLACES) // COLUMNS
GAMBLING_DISTANCE = 3  # the least between the Black Market and the Tea House on a random layout

Rows = tuple[tuple[int, ...], ...]

NAMED: dict[str, Rows] = {
    "short": ((15, 5, 2, 14), (4, 12, 7, 3), (8, 6, 11, 9), (13, 10, 1, 16)),
    "long": ((16, 2, 8, 11), (15, 7, 6, 4), (3, 5, 12, 1), (10, 9, 14, 13)),
    "in-order": ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16)),
}


class Layout(Struct, frozen=True, cache_hash=True):
    """An arrangement of the places. Games share one, so no part of it can be changed. `layout_of` makes one.

    `rows` holds the places' numbers, from the top left. `steps[a][b]` is the distance between two places.
    Bytes keep their hash: a cheap key for tables of moves.
    """

    rows: Rows
    steps: tuple[bytes, ...]

    @property
    def name(self) -> str | None:
        """`"short"`, `"long"` or `"in-order"`; `None` for any other arrangement."""
        return next((name for name, rows in NAMED.items() if rows == self.rows), None)

    @property
    def squares(self) -> dict[int, tuple[int, int]]:
        """Each place's row and column."""
        return _squares(self.rows)

    def distance(self, a: int | str, b: int | str) -> int:
        """Returns the steps from one place to another, each given by its number or its name."""
        return self.steps[read_place("place", a)][read_place("place", b)]

    def __reduce__(self) -> tuple[Callable[[Rows], Layout], tuple[Rows]]:
        return layout_of, (self.rows,)

    def __repr__(self) -> str:
        return f"Layout({write_layout(self)!r})"


def _squares(rows: Rows) -> dict[int, tuple[int, int]]:
    return {place: (r, c) for r, row in enumerate(rows) for c, place in enumerate(row)}


@lru_cache(maxsize=256)
def layout_of(rows: Rows) -> Layout:
    """Returns the layout with these rows, and its distances worked out."""
    squares = [square for _, square in sorted(_squares(rows).items())]
    steps = (bytes([0, *(abs(r - row) + abs(c - column) for r, c in squares)]) for row, column in squares)
    return Layout(rows, (b"", *steps))  # places count from 1


def read_layout(value: object) -> Layout:
    """A layout from its name, its rows, or a `Layout` itself."""
    if isinstance(value, Layout):
        return value
    shape = f"{ROWS} rows of {COLUMNS} places"
    if not isinstance(value, (list, tuple)):
        if isinstance(value, str) and checks.folded(value) in NAMED:
            return layout_of(NAMED[checks.folded(value)])
        raise ValueError(
            f"layout: {checks.brief(value)} is not one of {', '.join(NAMED)}, "
            f"random (for a new Game only) or {shape}"
        )
    if len(value) != ROWS or any(not isinstance(row, (list, tuple)) or len(row) != COLUMNS for row in value):
        raise ValueError(f"layout: expected {shape}, not {checks.brief(value)}")
    rows = tuple(tuple(read_place("layout", place) for place in row) for row in value)
    checks.distinct("layout", [place for row in rows for place in row])
    return layout_of(rows)


def write_layout(layout: Layout) -> str | list[list[int]]:
    return layout.name or [list(row) for row in layout.rows]


def random_layout(below: Callable[[int], int]) -> Layout:
    """Shuffles the places until they lie as the rules ask. `below(n)` picks a number under `n`."""
    while True:
        left = list(PLACES)
        layout = layout_of(
            tuple(tuple(left.pop(below(len(left))) for _ in range(COLUMNS)) for _ in range(ROWS))
        )
        row, column = layout.squares[FOUNTAIN]
        central = 0 < row < ROWS - 1 and 0 < column < COLUMNS - 1
        if central and layout.distance(BLACK_MARKET, TEA_HOUSE) >= GAMBLING_DISTANCE:
            return layout

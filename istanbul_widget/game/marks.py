"""Rings on places and arrows between them, as a teacher draws them on a step."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import NamedTuple, TypeVar

from ..engine import checks
from ..engine.components import PLACES

T = TypeVar("T")

_MOST_ENTRIES = 10_000  # repeats included: a whole game's moves may be given as arrows


class Marks(NamedTuple):
    """`highlight` holds places, and `arrows` pairs of places, each once and in the order of drawing."""

    highlight: tuple[int, ...] = ()
    arrows: tuple[tuple[int, int], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.highlight or self.arrows)


NO_MARKS = Marks()


def joined(first: Marks, second: Marks) -> Marks:
    return Marks(_once(first.highlight + second.highlight), _once(first.arrows + second.arrows))


def toggled(marks: Marks, origin: int, place: int) -> Marks:
    """Draws an arrow, or a ring if both ends are one place. Drawing it again takes it away."""
    if origin == place:
        return marks._replace(highlight=_toggled(marks.highlight, place))
    return marks._replace(arrows=_toggled(marks.arrows, (origin, place)))


def read_marks(highlight: object, arrows: object) -> Marks:
    """Checks what a user gave. Raises `ValueError`, naming the argument."""
    return Marks(read_highlight(highlight), read_arrows(arrows))


def read_highlight(places: object) -> tuple[int, ...]:
    entries = _entries("highlight", places, "a list of places, such as [9]")
    return _once(read_place("highlight", place) for place in entries)


def read_arrows(pairs: object) -> tuple[tuple[int, int], ...]:
    return _once(map(_read_arrow, _entries("arrows", pairs, "a list of pairs, such as [(7, 9)]")))


def read_place(field: str, value: object) -> int:
    return checks.number(field, value, PLACES[0], PLACES[-1])


def _read_arrow(pair: object) -> tuple[int, int]:
    expected = "pairs of different places, such as [(7, 9)]"
    ends = [read_place("arrows", end) for end in _entries("arrows", pair, expected)]
    if len(ends) != 2 or ends[0] == ends[1] or isinstance(pair, Set):  # a set has no direction
        raise ValueError(f"arrows: expected {expected}, not {checks.brief(pair)}")
    return ends[0], ends[1]


def _entries(field: str, values: object, expected: str) -> list[object]:
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise ValueError(f"{field}: expected {expected}, not {checks.brief(values)}")
    entries = list(islice(values, _MOST_ENTRIES + 1))
    if len(entries) > _MOST_ENTRIES:
        raise ValueError(f"{field}: there can be at most {_MOST_ENTRIES:,} entries")
    return entries


def _once(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))


def _toggled(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    return tuple(each for each in values if each != value) if value in values else (*values, value)

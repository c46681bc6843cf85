"""Rings on places and arrows between them, as a teacher draws them on a step."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from ..engine.place_lists import once, read_arrows, read_highlight

T = TypeVar("T")


class Marks(NamedTuple):
    """`highlight` holds places, and `arrows` pairs of places, each once and in the order of drawing."""

    highlight: tuple[int, ...] = ()
    arrows: tuple[tuple[int, int], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.highlight or self.arrows)


NO_MARKS = Marks()


def joined(first: Marks, second: Marks) -> Marks:
    return Marks(once(first.highlight + second.highlight), once(first.arrows + second.arrows))


def toggled(marks: Marks, origin: int, place: int) -> Marks:
    """Draws an arrow, or a ring if both ends are one place. Drawing it again takes it away."""
    if origin == place:
        return marks._replace(highlight=_toggled(marks.highlight, place))
    return marks._replace(arrows=_toggled(marks.arrows, (origin, place)))


def read_marks(highlight: object, arrows: object) -> Marks:
    """Checks what a user gave. Raises `ValueError`, naming the argument."""
    return Marks(read_highlight(highlight), read_arrows(arrows))


def _toggled(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    return tuple(each for each in values if each != value) if value in values else (*values, value)

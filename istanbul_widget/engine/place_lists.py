"""Lists of places to ring, and of pairs to join by arrows, as users give them: by number or by name."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TypeVar

from . import checks
from .spellings import read_place

T = TypeVar("T")

_MOST_ENTRIES = 10_000  # repeats included: a whole game's moves may be given as arrows


def read_highlight(places: object) -> tuple[int, ...]:
    entries = _entries("highlight", places, "a list of places, such as [9]")
    return once(read_place("highlight", place) for place in entries)


def read_arrows(pairs: object) -> tuple[tuple[int, int], ...]:
    return once(map(_read_arrow, _entries("arrows", pairs, "a list of pairs, such as [(7, 9)]")))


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


def once(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))

"""Cutting a search into slices of equal work, between which a notebook's kernel can answer clicks.

Work is counted, never timed, so a search does the same on every machine. One unit is about what it takes to
play one action.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

# Part of a search. It yields the units of work that it has done since it last yielded, and returns a result.
Work = Generator[float, None, T]

SLICE = 500  # units: a few milliseconds
JUDGING = 3  # one position
CALLING_A_JUDGE = 100  # however few positions it is given
GLANCE = 0.05  # reading or setting one node's cost


def in_slices(work: Work[T]) -> Generator[None, None, T]:
    """Runs some work, and yields after each slice of it, the last one included."""
    done = 0.0
    while True:
        try:
            done += next(work)
        except StopIteration as end:
            result: T = end.value
            break
        if done >= SLICE:
            done = 0
            yield
    if done:
        yield
    return result


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Splits a sequence that may be too long for one slice."""
    return (items[start : start + size] for start in range(0, len(items), size))


def empty(entries: dict[Any, Any]) -> Work[None]:
    """Removes the entries of a dict that may be too large to free in one slice."""
    while entries:
        count = min(len(entries), SLICE // 4)
        for _ in range(count):
            entries.popitem()
        yield count / 2

"""Piles whose order does not matter are sorted tuples, so that equal holdings are equal values."""

from typing import TypeVar

T = TypeVar("T", bound=int | str)


def with_item(pile: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Returns the pile with one more item, in its sorted place."""
    items = [*pile, item]
    items.sort()
    return tuple(items)


def without_item(pile: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The pile less one copy of `item`, which must be in it."""
    items = [*pile]
    items.remove(item)
    return tuple(items)

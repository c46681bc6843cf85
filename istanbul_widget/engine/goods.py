"""The four goods, and amounts of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product, repeat
from operator import add, ge, sub
from typing import Literal, NamedTuple, get_args

from . import checks

Good = Literal["fabric", "spice", "fruit", "jewelry"]
GOODS: tuple[Good, ...] = get_args(Good)
_INDEXES: dict[str, int] = {good: index for index, good in enumerate(GOODS)}


class Goods(NamedTuple):
    """So much `fabric`, `spice`, `fruit` and `jewelry`: a wheelbarrow's load, a demand tile, a sale."""

    fabric: int = 0
    spice: int = 0
    fruit: int = 0
    jewelry: int = 0

    @classmethod
    def listing(cls, names: Iterable[str]) -> Goods:
        listed = list(names)
        return cls(*map(listed.count, GOODS))

    def of(self, good: str) -> int:
        """How many there are of one good, such as `"fabric"`."""
        try:
            return self[_INDEXES[good]]
        except (KeyError, TypeError):
            pass
        return self[_INDEXES[checks.name("good", good, GOODS)]]

    @property
    def total(self) -> int:
        """How many there are of all four goods."""
        return sum(self)

    def names(self) -> tuple[Good, ...]:
        """One name for each piece, in the order of the notation."""
        return tuple(good for good, amount in zip(GOODS, self, strict=True) for _ in range(amount))

    def parts(self) -> Iterator[Goods]:
        """Every selection that can be made from these goods, the empty one included."""
        return (Goods(*amounts) for amounts in product(*(range(amount + 1) for amount in self)))


NO_GOODS = Goods()
ONE: dict[Good, Goods] = {good: Goods.listing([good]) for good in GOODS}


@lru_cache(maxsize=1 << 14)
def add_goods(held: Goods, gained: Goods, capacity: int) -> Goods:
    """Returns `held` with `gained` added. What does not fit is lost."""
    return Goods._make(map(min, map(add, held, gained), repeat(capacity)))


@lru_cache(maxsize=1 << 14)
def subtract_goods(held: Goods, paid: Goods) -> Goods:
    """Returns `held` less `paid`, which must all be there."""
    return Goods._make(map(sub, held, paid))


def lacking(held: Goods, wanted: Goods) -> Goods:
    """Returns the goods that `held` is short of `wanted`."""
    if all(map(ge, held, wanted)):
        return NO_GOODS
    return Goods._make(map(sub, map(max, held, wanted), held))


@lru_cache(maxsize=64)
def several(good: Good, amount: int) -> Goods:
    """Returns so many of one good."""
    return Goods.listing([good] * amount)

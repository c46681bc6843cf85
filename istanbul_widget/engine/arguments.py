"""The arguments that follow an action's word: what each can be, and how it is read and written."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from .components import ASSISTANTS, CALLS, CARDS, COLORS, FACES, MAX_SALE, PLACES, REWARDS, SETUPS, UNKNOWN
from .goods import GOODS, Goods


class NotationError(Exception):
    """Words that are no notation. The message says what was expected."""


class Argument(NamedTuple):
    """`read` is given one word, or all the remaining words if the argument is `many`."""

    values: Callable[[], Iterable[object]]
    read: Callable[[Sequence[str]], object]
    many: bool = False


def _one_of(what: str, values: Sequence[object], also: str = "") -> Argument:
    by_word = {str(value): value for value in values}
    choices = f"{values[0]} to {values[-1]}" if isinstance(values[0], int) else ", ".join(by_word)

    def read(words: Sequence[str]) -> object:
        if len(words) != 1 or words[0] not in by_word:
            raise NotationError(f"expected {what} ({choices}{also})")
        return by_word[words[0]]

    return Argument(lambda: values, read)


_PLACE = _one_of("a place", PLACES, ", or its name")
_GOOD = _one_of("a good", GOODS)
_COUNTS = {str(count): count for count in range(1, MAX_SALE + 1)}
_CARD = _one_of("a card", CARDS)
_FACE = _one_of("a die's face", FACES)


def _read_card(words: Sequence[str]) -> object:
    return UNKNOWN if [*words] == [UNKNOWN] else _CARD.read(words)


def _read_goods(words: Sequence[str]) -> Goods:
    """Reads `spice spice fruit`, or `2 spice 1 fruit`."""
    names, rest = [], iter(words)
    for word in rest:
        count, name = (_COUNTS[word], next(rest, "")) if word in _COUNTS else (1, word)
        names += [str(_GOOD.read([name]))] * count
    return Goods.listing(names)


def _read_numbers(each: Argument, words: Sequence[str]) -> tuple[int, ...]:
    return tuple(sorted(int(str(each.read([word]))) for word in words))


def _read_places(words: Sequence[str]) -> tuple[int, ...]:
    places = _read_numbers(_PLACE, words)
    if len(set(places)) < len(places):
        raise NotationError("a place is named twice")
    return places


def _read_dice(words: Sequence[str]) -> tuple[int, ...]:
    if len(words) != 2:
        raise NotationError("expected the faces of two dice")
    return _read_numbers(_FACE, words)


def _all_goods() -> Iterable[Goods]:
    sizes = range(MAX_SALE + 1)
    return (Goods.listing(names) for size in sizes for names in combinations_with_replacement(GOODS, size))


def _all_places() -> Iterable[tuple[int, ...]]:
    return (places for size in range(1, ASSISTANTS + 2) for places in combinations(PLACES, size))


ARGUMENTS = {
    "place": _PLACE,
    "good": _GOOD,
    "card": Argument(_CARD.values, _read_card),
    "color": _one_of("a colour", COLORS),
    "reward": _one_of("a reward", REWARDS),
    "seat": _one_of("a seat", range(max(SETUPS))),
    "number": _one_of("a number", CALLS),
    "goods": Argument(_all_goods, _read_goods, many=True),
    "origins": Argument(_all_places, _read_places, many=True),
    "dice": Argument(lambda: combinations_with_replacement(FACES, 2), _read_dice, many=True),
}


def words_of(value: object) -> Iterable[str]:
    if isinstance(value, Goods):
        return value.names()
    return map(str, value) if isinstance(value, tuple) else (str(value),)

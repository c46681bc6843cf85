"""Checks on plain data from users. Each failure is a `ValueError` that names the field."""

import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")

_MOST_BITS = 2000


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Python refuses to print integers of thousands of digits."""
        return super().repr_int(x, level) if x.bit_length() < _MOST_BITS else "a huge number"


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60


def brief(value: object) -> str:
    """A `repr` that stays short whatever it is given."""
    return _BRIEF.repr(value)


def choice(field: str, value: object, choices: Iterable[T]) -> T:
    choices = tuple(choices)
    for candidate in choices:
        if isinstance(value, type(candidate)) and value == candidate:
            return candidate
    raise ValueError(f"{field}: {brief(value)} is not one of {', '.join(map(str, choices))}")


def folded(value: T) -> T | str:
    """Text without the differences that the notation forgives: letter case, width, and spaces around it."""
    if not isinstance(value, str):
        return value
    # One character at a time, since normalizing a long run of accents takes quadratic time.
    text = value if value.isascii() else "".join([normalize("NFKC", character) for character in value])
    return text.casefold().strip()


def folded_keys(value: Mapping[str, T]) -> dict[str, T]:
    """A dict with its keys folded, if no two of them then become one."""
    entries: dict[str, T] = {}
    for key, entry in value.items():
        if folded(key) in entries:
            raise ValueError(f"the key {brief(key)} is there twice")
        entries[folded(key)] = entry
    return entries


def name(field: str, value: object, choices: Iterable[T]) -> T:
    """One of some fixed words, such as a good, read as forgivingly as the notation is."""
    return choice(field, folded(value), choices)


def flag(field: str, value: object) -> bool:
    """True or false, NumPy's too, or 1 or 0. Text is refused, since `"no"` would count as true."""
    is_numeric = isinstance(value, Integral) or type(value).__name__ in ("bool", "bool_")
    if is_numeric and value in (0, 1):
        return bool(value)
    raise ValueError(f"{field}: expected True or False, not {brief(value)}")


def number(field: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{field}: expected a whole number from {low} to {high}, not {brief(value)}")
    return int(value)


def items(field: str, value: object, most: int) -> Sequence[object]:
    if not isinstance(value, (list, tuple)):
        raise ValueError(f"{field}: expected a list, not {brief(value)}")
    if len(value) > most:
        raise ValueError(f"{field}: {len(value)} entries, but there can be at most {most}")
    return value


def record(field: str, value: object, keys: Collection[str]) -> Mapping[str, object]:
    """A dict with none but these keys, in any letter case."""
    if not isinstance(value, Mapping):
        raise ValueError(f"{field}: expected a dict, not {brief(value)}")
    for key in value:
        if key not in keys and folded(key) not in keys:
            raise ValueError(f"{field}: unknown key {brief(key)}; the keys are {', '.join(keys)}")
    try:
        return value if all(key in keys for key in value) else folded_keys(value)
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from None


def distinct(field: str, values: Sequence[T]) -> Sequence[T]:
    for value in values:
        if values.count(value) > 1:
            raise ValueError(f"{field}: {value} is there twice")
    return values

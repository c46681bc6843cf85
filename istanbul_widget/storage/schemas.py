"""Fitting parsed JSON to a schema, with letter case forgiven in keys and in fixed words."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec
from msgspec import inspect

from ..engine.checks import folded, folded_keys

T = TypeVar("T")

_LONGEST_MESSAGE = 300
_STEP = re.compile(r"\.(\w+)|\[.*?\]")  # of a place, as msgspec writes it


def convert(data: object, schema: type[T]) -> T:
    """The data as a value of the schema. Raises `ValueError`, naming the place at fault."""
    try:
        try:
            return msgspec.convert(data, schema)
        except msgspec.ValidationError:
            return msgspec.convert(_in_lower_case(data, inspect.type_info(schema)), schema)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at ")
        problem = problem[:_LONGEST_MESSAGE]
        if problem.startswith(("Invalid enum value", "Object contains unknown field")):
            words = ", ".join(_words_at(inspect.type_info(schema), _STEP.findall(place)))
            problem += f"; expected one of {words}" if words else ""
        place = place.replace("`", "").replace("$.", "").replace("$", "the top")
        raise ValueError(f"{place}{': ' if place else ''}{problem}") from None


def check_writable(value: object) -> None:
    """Raises `ValueError` if what was read cannot be written again: JSON can spell text that UTF-8 cannot."""
    try:
        msgspec.json.encode(value)
    except UnicodeError:
        raise ValueError("damaged: it holds half of a surrogate pair, which is no character") from None


def _words_at(kind: inspect.Type, steps: list[str]) -> Iterator[str]:
    """Yields the keys or words that the schema fixes at a place. A step is a field, or empty for an item."""
    match kind, steps:
        case inspect.UnionType(types=options), _:
            for option in options:
                yield from _words_at(option, steps)
        case inspect.LiteralType(values=values), []:
            yield from map(str, values)
        case inspect.StructType(fields=fields), []:
            yield from (field.encode_name for field in fields)
        case inspect.DictType(key_type=keys), []:
            yield from _words_at(keys, [])
        case inspect.StructType(fields=fields), [name, *rest]:
            for field in fields:
                if field.encode_name == name:
                    yield from _words_at(field.type, rest)
        case (
            (
                inspect.ListType(item_type=item)
                | inspect.VarTupleType(item_type=item)
                | inspect.DictType(value_type=item)
            ),
            ["", *rest],
        ):
            yield from _words_at(item, rest)


def _in_lower_case(data: object, kind: inspect.Type) -> object:
    """Folds the keys and words that the schema fixes, and leaves users' own text as it is."""
    match kind, data:
        case inspect.LiteralType(), str():
            return folded(data)
        case inspect.UnionType(types=options), _:
            for option in options:
                data = _in_lower_case(data, option)
        case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item), list():
            return [_in_lower_case(each, item) for each in data]
        case inspect.DictType(key_type=key_kind, value_type=value_kind), dict():
            entries = folded_keys(data) if isinstance(key_kind, inspect.LiteralType) else data
            return {key: _in_lower_case(value, value_kind) for key, value in entries.items()}
        case inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            return {
                key: _in_lower_case(value, kinds.get(key, inspect.AnyType()))
                for key, value in folded_keys(data).items()
            }
    return data

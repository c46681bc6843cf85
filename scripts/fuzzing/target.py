"""A reader to fuzz, and changes to its input that keep the input's form."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.arguments import ARGUMENTS
from istanbul_widget.engine.components import UNKNOWN

WORDS = [*KINDS, UNKNOWN]
WORDS += [str(value) for name in ("good", "card", "color") for value in ARGUMENTS[name].values()]

_ODD: list[object] = [None, True, "", "\ud800", [], {}, [[]], 0.5, float("nan"), 10**6, 10**9, 10**30]
_ODD += [-1, 0, 1, 2, 5, 7, 12, 16, 24]
_ODD_CELLS = ["", "-1", "0", "7", "0,5", "1e30", "9" * 30, "inf", "nan", "None", "TRUE", "'=1", '"', "３"]

Slot = tuple[Any, Any]  # a container in JSON data, and a key of it


class Target(NamedTuple):
    """`read` may raise `errors`, and nothing else. `check` must hold for whatever it returns.

    `vary` changes an input in a way that suits this reader.
    """

    read: Callable[[bytes], Any]
    examples: Callable[[], Sequence[str | bytes]]
    errors: tuple[type[Exception], ...] = ()
    check: Callable[[Any], object] = repr
    vary: Callable[[bytes, Random], bytes] | None = None

    def inputs(self) -> list[bytes]:
        return [each.encode() if isinstance(each, str) else each for each in self.examples()]

    def try_on(self, data: bytes) -> None:
        try:
            result = self.read(data)
        except self.errors:
            return
        self.check(result)


@dataclass
class MemoryStore:
    """A `Store` that spares each input the disk."""

    files: dict[str, bytes] = field(default_factory=dict)

    def names(self) -> list[str]:
        return list(self.files)

    def read(self, name: str, limit: int) -> bytes:
        self.modified(name)
        return self.files[name][: limit + 1]

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def rename(self, name: str, new_name: str) -> None:
        self.modified(name)
        self.files[new_name] = self.files.pop(name)

    def delete(self, name: str) -> None:
        self.files.pop(name, None)

    def modified(self, name: str) -> float:
        if name not in self.files:
            raise FileNotFoundError(name)
        return 1e9

    def location(self, name: str) -> str:
        return name

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()


def as_json(data: bytes) -> Any:
    """Raises `ValueError`."""
    try:
        return json.loads(data)
    except RecursionError:
        raise ValueError("too deep to be data at all") from None


def slots(value: Any) -> Iterator[Slot]:
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def with_value_changed(data: bytes, rng: Random, donors: list[Slot]) -> bytes:
    """Changes a value of JSON data, which changes of bytes would seldom leave readable.

    Raises `ValueError`, `IndexError` or `RecursionError` if the data has none.
    """
    value = as_json(data)
    container, key = rng.choice(list(slots(value)))
    donor, donated = rng.choice(donors)
    match rng.randrange(4):
        case 0:
            del container[key]
        case 1:
            container[key] = rng.choice(rng.choice((_ODD, WORDS)))
        case 2:
            container[key] = donor[donated]
        case _ if isinstance(container, list):
            container.append(container[key])
        case _:
            fitting = [(each, name) for each, name in donors if isinstance(each, dict) and key in each]
            donor, donated = rng.choice(fitting or donors)
            container[donated] = donor[donated]
    return json.dumps(value).encode()


def with_cell_changed(data: bytes, rng: Random) -> bytes:
    """Puts an odd value, or that of another cell, into a cell of a CSV file."""
    parts = re.split(rb"([,;\t\r\n]+)", data)
    cells = rng.choice((parts[::2], [each.encode() for each in _ODD_CELLS]))
    parts[rng.randrange(0, len(parts), 2)] = rng.choice(cells)
    return b"".join(parts)

"""What a page may send. Each kind of message is a subclass that says what the kernel then does."""

from __future__ import annotations

from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from .table import Table
    from .view import Sight


class Message(msgspec.Struct, tag_field="type", forbid_unknown_fields=True):
    """A subclass with a `tag` can be sent. A `ValueError` from `handle` is shown on the board."""

    def handle(self, table: Table) -> object:
        """Returns the answer, if the page asked for one."""
        raise NotImplementedError


class AboutGame(Message):
    """Dropped unless the page was looking at the game as it is now."""

    revision: str

    def handle(self, table: Table) -> object:
        sight = table.sight()
        return self.act(table, sight) if sight and self.revision == table.revision else None

    def act(self, table: Table, sight: Sight) -> object:
        raise NotImplementedError


def _kinds(base: type[Message]) -> tuple[type[Message], ...]:
    below = [kind for child in base.__subclasses__() for kind in _kinds(child)]
    return (base, *below) if base.__struct_config__.tag != base.__name__ else tuple(below)


@cache
def _any_of(kinds: tuple[type[Message], ...]) -> Any:
    return reduce(or_, kinds)


def read(content: object) -> Message | None:
    """The message, or `None` if it is malformed."""
    try:
        message: Message = msgspec.convert(content, _any_of(_kinds(Message)))
    except (msgspec.ValidationError, UnicodeError, RecursionError):
        return None
    return message

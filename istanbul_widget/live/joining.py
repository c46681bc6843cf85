"""What a guest's page and the server say to each other before there is a viewer."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from .protocol import MAX_GUEST_NAME

T = TypeVar("T")

_Short = Annotated[str, Meta(max_length=200)]


class Hello(Struct, forbid_unknown_fields=True):
    """A page's first message. `page` is the id with which it will arrive.

    A learner adds a `name`, and a `key` by which the same browser is known again.
    """

    token: _Short
    page: _Short
    lang: _Short = ""
    name: Annotated[str, Meta(max_length=MAX_GUEST_NAME)] = ""
    key: _Short = ""


Farewell = Literal[
    "unknown", "withdrawn", "closed", "replaced", "full", "too_fast", "malformed", "name_needed", "name_taken"
]


class Parting(Struct):
    """Why the server has closed a socket. It travels as the reason of the close."""

    farewell: Farewell


class GuestPage(Struct):
    """What the page holds before it connects. `labels` are by language."""

    art: str
    languages: dict[str, str]
    labels: dict[str, dict[str, str]]


def read_frame(frame: str | bytes, kind: type[T]) -> T | None:
    """Returns what a guest's page has sent on its socket, or `None` if that is malformed."""
    try:
        return msgspec.json.decode(frame, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None

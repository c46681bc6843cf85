"""What a guest's page and the server say to each other before there is a viewer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .protocol import MAX_GUEST_NAME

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

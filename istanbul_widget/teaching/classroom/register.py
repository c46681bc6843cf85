"""The file that lets a class which joins by link go on after a restart: its link, and who is in it."""

from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ...record.library_entry import Token
from ...storage.store import Store, data_folder, read_json
from ..lesson import Course

FILE_NAME = "class.json"
_MAX_BYTES = 1_000_000


class Member(Struct):
    """`key` is a digest of the secret of the learner's browser, or "" if any may take the name."""

    name: str
    key: str = ""


class Register(Struct):
    """A member's progress and games are in the folder that has the member's number, counted from 1."""

    token: Token
    port: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    members: list[Member] = []
    version: Literal[1] = 1


def folder_of(course: Course, group: str) -> Path:
    """The same group on the same lessons is the same class, whatever was mended within a lesson."""
    identity = msgspec.json.encode(
        [group, course.title, [each.id for each in course.lessons]], order="sorted"
    )
    return data_folder() / "classes" / sha256(identity).hexdigest()[:16]


def read_register(store: Store) -> Register | None:
    """Returns `None` for a new class. Raises `ValueError` or `OSError`, so that no class is written over."""
    try:
        return read_json(store, FILE_NAME, Register, _MAX_BYTES)
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise ValueError(
            f"Cannot open {store.location(FILE_NAME)}: {error}. Mend it, or give another `group`."
        ) from None


def write_register(store: Store, register: Register) -> None:
    store.write(FILE_NAME, msgspec.json.format(msgspec.json.encode(register)))

"""The order of the library's games: the one most recently on a board comes first.

A file of names keeps it, since asking for the date of each of 2,000 files would hold up the set-up screen.
The file can always be made again from the dates, so a failure to write it is no error.
"""

import re
from contextlib import suppress

from ..storage.store import Store

FILE_NAME = ".order"
LATEST = "latest-board.game"  # the one place for a game that is on a board but is not worth keeping

_MAX_BYTES = 50_000_000
_GAME_FILE = re.compile(r"(?!\.)[^\n\ud800-\udfff]+\.json", re.IGNORECASE)


def in_order(store: Store) -> list[str]:
    """The names of the games' files. `LATEST` is among them only while it is the first."""
    names, has_changed = _ordered(store)
    if has_changed:
        with suppress(OSError), store.locked():
            _write(store, _ordered(store)[0])
    return names


def move_to_front(store: Store, name: str) -> None:
    """Makes a file the first. The caller holds the store's lock."""
    with suppress(OSError):
        if _read(store)[:1] != [name]:
            _write(store, _ordered(store, name)[0])


def _ordered(store: Store, first: str | None = None) -> tuple[list[str], bool]:
    """The names in order, and whether the list lacked some: those of an older release, or copied in."""
    present = set(store.names())
    listed = dict.fromkeys([first, *_read(store)] if first else _read(store))
    names = [name for name in listed if name in present]
    new = [name for name in present.difference(listed) if _GAME_FILE.fullmatch(name)]
    if new:
        names = sorted(names + new, key=lambda name: (name == first, _date(store, name), name), reverse=True)
    if LATEST in names[1:]:
        names.remove(LATEST)
    return names, bool(new)


def _date(store: Store, name: str) -> float:
    try:
        return store.modified(name)
    except OSError:
        return 0


def _read(store: Store) -> list[str]:
    try:
        return store.read(FILE_NAME, _MAX_BYTES).decode().split("\n")
    except (OSError, UnicodeError):
        return []


def _write(store: Store, names: list[str]) -> None:
    store.write(FILE_NAME, "\n".join(names).encode())

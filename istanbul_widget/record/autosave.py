"""Games that save themselves in the user's data folder, to be resumed after a restart."""

import os
import re
import secrets
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..engine.checks import brief
from ..game import Game
from ..game.seats import names
from ..locales import check_language
from ..storage.reading import read_bytes
from ..storage.store import data_folder
from . import schema
from .decoding import decoded
from .files import load, save
from .reading import seats

_ID = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{8}")

_Stamp = tuple[int, int, int]


class Saved(NamedTuple):
    id: str
    names: tuple[str, ...]
    round: int
    is_over: bool
    modified: datetime


_files: WeakKeyDictionary[Game, tuple[Path, _Stamp | None]] = WeakKeyDictionary()
_lock = Lock()


def is_enabled() -> bool:
    """`ISTANBUL_WIDGET_AUTOSAVE=0` turns it off."""
    return os.environ.get("ISTANBUL_WIDGET_AUTOSAVE", "").strip().lower() not in {"0", "false", "no", "off"}


def autosave(game: Game) -> Path | None:
    """Saves a game to its own file, and returns that, or `None` if turned off. Raises `OSError`."""
    if not is_enabled():
        return None
    with game.lock, _lock:
        file, stamp = _files.get(game, (None, None))
        # If the game was resumed elsewhere too, and played on there, each goes on in a file of its own.
        if file is None or file.parent != _folder() or _stamp(file) != stamp:
            file, stamp = _new_file(), None
        try:
            save(game, file)
        except ValueError as error:
            raise OSError(str(error)) from error
        _files[game] = file, _stamp(file)
    return file


def recent(lang: str = "en", most: int = 100) -> list[Saved]:
    """The games that can be resumed, newest first, without replaying them. Damaged files are left out."""
    check_language(lang)
    found: list[Saved] = []
    for file, modified in _newest_first():
        if len(found) >= most:
            break
        with suppress(OSError, ValueError, KeyError):  # a KeyError is a bot that has no name
            saved = decoded(read_bytes(file, schema.MAX_BYTES))
            if saved.standing:
                shown = names(seats(saved), lang)
                when = datetime.fromtimestamp(modified, timezone.utc).astimezone()
                found.append(
                    Saved(file.stem, shown, saved.standing.round, bool(saved.standing.winners), when)
                )
    return found


def resume(saved_id: str) -> Game:
    """Opens one of `recent()`. `autosave` then goes on writing the same file. Raises `ValueError`."""
    if not isinstance(saved_id, str) or not _ID.fullmatch(saved_id):
        raise ValueError(f"id: {brief(saved_id)} is not the id of a saved game")
    file = _folder() / f"{saved_id}.json"
    stamp = _stamp(file)
    try:
        game = load(file)
    except OSError as error:
        raise ValueError(f"Cannot open {file}: {error.strerror}") from error
    with _lock:
        _files[game] = file, stamp
    return game


def _folder() -> Path:
    return data_folder() / "games"


def _new_file() -> Path:
    folder = _folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(error.errno, f"Cannot save in {folder}: {error.strerror}.") from error
    return folder / f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.json"


def _stamp(file: Path) -> _Stamp | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _newest_first() -> list[tuple[Path, float]]:
    """Only files that are named as ours are, so that pruning never touches one of the user's."""
    found = []
    with suppress(OSError):
        for file in _folder().glob("*.json"):
            if _ID.fullmatch(file.stem) and (stamp := _stamp(file)):
                found.append((file, stamp[-1] / 1e9))
    return sorted(found, key=lambda entry: (entry[1], entry[0]), reverse=True)

"""The library: every game in which a person took part, kept until its owner deletes it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from msgspec.structs import replace

from ..engine.checks import brief
from ..game import Game
from ..game.seats import check_text
from ..storage.paths import FilePath, as_path
from ..storage.store import Store, data_folder, store_at
from . import library_order as order
from . import schema
from .files import ORIGINS, load
from .library_entry import (
    MAX_TITLE,
    NOTES_SUFFIX,
    Entry,
    KeptInvitation,
    Notes,
    read_entry,
    read_notes,
    write_notes,
)
from .library_order import LATEST
from .reading import loads
from .review_file import REVIEW_SUFFIX, ReviewFile
from .writing import dumps


class Page(NamedTuple):
    entries: list[Entry]
    total: int  # on all pages


@dataclass
class _Filing:
    """Where a game in memory was last read from or written to."""

    name: str | None = None
    file_digest: bytes = b""  # to see whether somebody else has written that file since
    game_digest: bytes = b""  # to see whether the game has changed since
    notes: Notes = field(default_factory=Notes)
    is_wanted: bool = False  # even if nobody moves in it


class Library:
    """The saved games in a store, which several processes may share.

    A game in which only bots have moved, or nobody, gets no file of its own. The latest such game is kept
    in one spare place, so that it can be offered after a reload.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._filings: WeakKeyDictionary[Game, _Filing] = WeakKeyDictionary()
        self.in_play: WeakSet[Game] = WeakSet()  # by guests, so that a second copy would soon be behind

    def page(self, start: int, count: int) -> Page:
        """Some of the games, beginning with the one most recently on a board. Only their files are read."""
        names = order.in_order(self._store)
        return Page([read_entry(self._store, name) for name in names[start : start + count]], len(names))

    def entries(self) -> Iterator[Entry]:
        """Yields every kept game, reading each file as its turn comes."""
        return (read_entry(self._store, name) for name in order.in_order(self._store) if name != LATEST)

    def unfinished_game_of(self, learner: str) -> Entry | None:
        """The latest game that a course began for a learner, unless it is over."""
        files = set(self._store.names())
        for name in order.in_order(self._store):
            if name + NOTES_SUFFIX in files and read_notes(self._store, name).learner == learner:
                entry = read_entry(self._store, name)
                if not entry.problem and not entry.winners:
                    return entry
        return None

    def open(self, name: str) -> Game:
        """Opens a listed game, which then goes on in the same file. Raises `ValueError` or `OSError`."""
        self._check_listed(name)
        for game in list(self.in_play):
            if self._filing(game).name == name:
                return game
        data = self._store.read(name, schema.MAX_BYTES)
        game = loads(data)
        self._filings[game] = _Filing(
            name, _digest(data), _digest(_bytes(game)), read_notes(self._store, name)
        )
        return game

    def open_path(self, path: FilePath) -> Game:
        """Opens any saved game, as `load` does. A file outside the library is never written to."""
        file = as_path(path).resolve()
        if self._is_own(file):
            try:
                return self.open(file.name)
            except ValueError as error:
                raise ValueError(f"Cannot open {file}: {error}") from None
        game = load(path)
        self._filings[game] = _Filing(game_digest=_digest(_bytes(game)))
        return game

    def name_of(self, game: Game) -> str | None:
        """The name of a game's file, if it was opened from the library or has been saved in it."""
        return self._filing(game).name

    def notes_of(self, game: Game) -> Notes:
        return self._filing(game).notes

    def review_file(self, game: Game) -> ReviewFile | None:
        """Where a game's review is kept, if the game was opened from the library or has been saved in it."""
        name = self._filing(game).name
        return ReviewFile(self._store, name) if name else None

    def keep_from_editor(self, game: Game, *, is_position: bool) -> None:
        """Has a game kept from its first save on, though nobody has moved in it."""
        filing = self._filing(game)
        filing.is_wanted, filing.notes = True, replace(filing.notes, is_position=is_position)

    def claim(self, game: Game, learner: str) -> None:
        """Marks a game as a learner's from its next save on, unless it is another's."""
        filing = self._filing(game)
        if filing.notes.learner is None:
            filing.notes = replace(filing.notes, learner=learner)

    def invitation_of(self, game: Game) -> KeptInvitation | None:
        """Returns a game's links. One that is as `load` took it from the library goes on in its file."""
        file = ORIGINS.get(game)
        if file and self._filing(game).name in (None, LATEST) and self._is_own(file):
            with game.lock, suppress(OSError, ValueError):
                twin = self.open(file.name)
                if _bytes(twin) == _bytes(game):
                    self._filings[game] = self._filings[twin]
        return self._filing(game).notes.invitation

    def keep_invitation(self, game: Game, invitation: KeptInvitation | None) -> None:
        """Saves a game for good, with its links beside it. Raises `OSError` or `ValueError`."""
        with game.lock, self._store.locked():
            filing = self._filing(game)
            filing.is_wanted, filing.notes = True, replace(filing.notes, invitation=invitation)
            self._write(game, _bytes(game), filing, for_good=True)

    def holds(self, name: str, game: Game) -> bool:
        """Whether a file is this game as it was last saved."""
        filing = self._filing(game)
        return filing.name == name and self._is_untouched(filing)

    def save(self, game: Game) -> None:
        """Saves a game if it has changed. Raises `OSError`, or `ValueError` if it is too large."""
        with game.lock:
            data, filing = _bytes(game), self._filing(game)
            if _digest(data) != filing.game_digest:
                with self._store.locked():
                    self._write(game, data, filing, for_good=self.is_worth_keeping(game))

    def put_first(self, game: Game) -> None:
        """Saves a game that has come onto a board, changed or not, and makes it the first that is listed."""
        with game.lock, self._store.locked():
            data, filing = _bytes(game), self._filing(game)
            if _digest(data) != filing.game_digest:
                self._write(game, data, filing, for_good=self.is_worth_keeping(game))
            elif filing.name and self._is_untouched(filing):
                order.move_to_front(self._store, filing.name)
            else:  # opened from a file elsewhere, or deleted by its owner: a copy would fill the library
                self._write(game, data, filing, for_good=False)

    def is_worth_keeping(self, game: Game) -> bool:
        """Whether a game was asked to be kept, or a person has moved, tried a line or commented."""
        filing = self._filing(game)
        return filing.name not in (None, LATEST) or filing.is_wanted or _has_persons_work(game)

    def rename(self, name: str, title: str) -> None:
        """Gives a game a title, or with an empty one takes it away. A game with a title is kept for good."""
        title = " ".join(check_text("title", title, MAX_TITLE).split())
        self._check_listed(name)
        with self._store.locked():
            notes = replace(read_notes(self._store, name), title=title)
            if name == LATEST and title:
                name = self._keep_latest()
            write_notes(self._store, name, notes)

    def delete(self, name: str) -> None:
        """Deletes a game. If it is still on a board and is played on there, it is saved anew."""
        self._check_listed(name)
        with self._store.locked():
            self._remove(name)

    def _filing(self, game: Game) -> _Filing:
        return self._filings.setdefault(game, _Filing())

    def _is_own(self, file: Path) -> bool:
        return file == Path(self._store.location(file.name)).resolve() and self._is_listed(file.name)

    def _is_listed(self, name: str) -> bool:
        return name in order.in_order(self._store)

    def _check_listed(self, name: str) -> None:
        if not self._is_listed(name):
            raise FileNotFoundError(f"{brief(name)} is not in the library")

    def _is_untouched(self, filing: _Filing) -> bool:
        """Whether the game's file is as this process last saw it."""
        with suppress(FileNotFoundError):
            if filing.name:
                return _digest(self._store.read(filing.name, schema.MAX_BYTES)) == filing.file_digest
        return False

    def _write(self, game: Game, data: bytes, filing: _Filing, *, for_good: bool) -> None:
        """Writes a game and its notes. If another process has played on in its file, it gets a new one."""
        own_file = filing.name if self._is_untouched(filing) else None
        name = own_file or _new_name()
        if not for_good:
            name = LATEST
        elif name == LATEST:
            name = _new_name()
        bots = tuple(
            seat for seat, each in enumerate(game.players) if each.bot is not None and not each.level
        )
        title = read_notes(self._store, own_file).title if own_file else filing.notes.title
        notes = replace(filing.notes, title=title, own_bots=bots)
        self._store.write(name, data)
        filing.name, filing.file_digest = name, _digest(data)
        write_notes(self._store, name, notes)
        filing.game_digest, filing.notes = filing.file_digest, notes
        order.move_to_front(self._store, name)
        if own_file == LATEST != name:
            with suppress(OSError):
                self._vacate_latest(name)

    def _keep_latest(self) -> str:
        """Gives the game in the spare place a file of its own, and returns that file's name."""
        name = _new_name()
        self._store.rename(LATEST, name)
        self._vacate_latest(name)
        order.move_to_front(self._store, name)
        digest = _digest(self._store.read(name, schema.MAX_BYTES))
        for filing in list(self._filings.values()):
            if (filing.name, filing.file_digest) == (LATEST, digest):
                filing.name = name
        return name

    def _vacate_latest(self, name: str) -> None:
        """Empties the spare place. The review goes with the game, which now has the file `name`."""
        with suppress(FileNotFoundError):
            self._store.rename(LATEST + REVIEW_SUFFIX, name + REVIEW_SUFFIX)
        self._remove(LATEST)

    def _remove(self, name: str) -> None:
        self._store.delete(name)
        self._store.delete(name + NOTES_SUFFIX)
        self._store.delete(name + REVIEW_SUFFIX)


def user_library() -> Library:
    """The library in `games/` under the user's data folder."""
    return _library_in(data_folder() / "games")


def autosave_library() -> Library | None:
    """The user's library, unless `ISTANBUL_WIDGET_AUTOSAVE=0` keeps boards from saving."""
    is_off = os.environ.get("ISTANBUL_WIDGET_AUTOSAVE", "").strip().lower() in {"0", "false", "no", "off"}
    return None if is_off else user_library()


@cache
def _library_in(folder: Path) -> Library:
    """One library for a folder, so that a game keeps its file when it goes from one board to another."""
    return Library(store_at(folder))


def _has_persons_work(game: Game) -> bool:
    root = game.tree.root
    if root.is_annotated or len(root.children) > 1:
        return True
    return any(
        step.is_annotated
        or len(step.children) > 1
        or (game.dice == "manual" if step.is_chance else game.players[step.seat].bot is None)
        for step in root.descendants()
    )


def _new_name() -> str:
    return f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.json"


def _bytes(game: Game) -> bytes:
    return dumps(game).encode()


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()

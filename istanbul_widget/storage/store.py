"""Where the library of games and the learners' progress are kept."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Protocol, TypeVar

from platformdirs import user_data_path

from . import atomic
from .paths import as_path
from .reading import parse_json, read_bytes
from .schemas import check_writable, convert

T = TypeVar("T")

_LOCK_FILE = ".lock"
_LOCK_WAIT = 10  # seconds


class Store(Protocol):
    """Named files that several processes may share. Each method raises `OSError` if it fails."""

    def names(self) -> list[str]:
        """The names of all files, in any order."""

    def read(self, name: str, limit: int) -> bytes:
        """A file's first `limit + 1` bytes. Raises `FileNotFoundError` if there is no such file."""

    def write(self, name: str, data: bytes) -> None:
        """Makes or replaces a file, all at once or not at all."""

    def rename(self, name: str, new_name: str) -> None:
        """Gives a file a name that is free."""

    def delete(self, name: str) -> None:
        """Removes a file, if there is one."""

    def modified(self, name: str) -> float:
        """When a file was last written, in seconds since the epoch."""

    def location(self, name: str) -> str:
        """Where the user finds a file."""

    def locked(self) -> AbstractContextManager[None]:
        """Keeps out every other process and thread that asks for the lock. It is not re-entrant."""


def read_json(store: Store, name: str, schema: type[T], limit: int) -> T:
    """A file's content as a value that can be written back. Raises `OSError` or `ValueError`."""
    value = convert(parse_json(store.read(name, limit), limit), schema)
    check_writable(value)
    return value


class Folder:
    """A `Store` on a computer's disk. The folder is made when it is first written to."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        try:
            return os.listdir(self.path)  # noqa: PTH208  a Path for each would cost ten times as much
        except (FileNotFoundError, NotADirectoryError):
            return []

    def read(self, name: str, limit: int) -> bytes:
        return read_bytes(self.path / name, limit)

    def write(self, name: str, data: bytes) -> None:
        with self._saving():
            self.path.mkdir(parents=True, exist_ok=True)
        atomic.write_atomically(self.path / name, data)

    def rename(self, name: str, new_name: str) -> None:
        (self.path / name).rename(self.path / new_name)

    def delete(self, name: str) -> None:
        with suppress(FileNotFoundError):
            atomic.remove(self.path / name)

    def modified(self, name: str) -> float:
        return (self.path / name).stat().st_mtime

    def location(self, name: str) -> str:
        return str(self.path / name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and only needed for writing

        with self._saving():
            self.path.mkdir(parents=True, exist_ok=True)
            held = FileLock(self.path / _LOCK_FILE, timeout=_LOCK_WAIT).acquire()
        with held:
            yield

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Turns the system's error into one that names the folder."""
        try:
            yield
        except OSError as error:
            reason = "another program keeps it locked" if isinstance(error, TimeoutError) else error.strerror
            raise OSError(error.errno, f"Cannot save in {self.path}: {reason}.") from error


class _Keeper(Protocol):
    """The site's script that copies files into the browser's database: `js/src/site/files.ts`."""

    def keep(self, path: str) -> None:
        """Begins to copy a file, or to forget one that is gone."""

    def failure(self) -> str:
        """Why the last copy failed, or "". Asking makes it try again."""


class BrowserFolder(Folder):
    """A `Store` under Pyodide, whose disk is only memory: a keeper copies each change to the browser."""

    def __init__(self, path: Path, keeper: _Keeper) -> None:
        super().__init__(path)
        self._keeper = keeper

    def write(self, name: str, data: bytes) -> None:
        if failure := self._keeper.failure():
            raise OSError(errno.EIO, f"This browser's storage is full or turned off ({failure}).")
        super().write(name, data)
        self._keeper.keep(self.location(name))

    def rename(self, name: str, new_name: str) -> None:
        super().rename(name, new_name)
        self._keeper.keep(self.location(new_name))
        self._keeper.keep(self.location(name))

    def delete(self, name: str) -> None:
        super().delete(name)
        self._keeper.keep(self.location(name))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Needs no lock: there is one thread, and other tabs' changes arrive between its tasks."""
        yield


def store_at(path: Path) -> Store:
    """The store for the user's data folder, or for a folder in it."""
    if sys.platform == "emscripten":
        with suppress(ImportError):  # some other page's Pyodide
            return BrowserFolder(path, import_module("istanbul_widget_keeper"))
    return Folder(path)


def data_folder() -> Path:
    """The user's data folder: `ISTANBUL_WIDGET_DATA` if it is set, or else the system's usual place."""
    chosen = os.environ.get("ISTANBUL_WIDGET_DATA")
    return as_path(chosen).absolute() if chosen else user_data_path("istanbul-widget", appauthor=False)

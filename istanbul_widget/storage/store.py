"""Where the library of games and the learners' progress are kept."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from platformdirs import user_data_path

from . import atomic
from .paths import as_path
from .reading import read_bytes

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


def data_folder() -> Path:
    """The user's data folder: `ISTANBUL_WIDGET_DATA` if it is set, or else the system's usual place."""
    chosen = os.environ.get("ISTANBUL_WIDGET_DATA")
    return as_path(chosen).absolute() if chosen else user_data_path("istanbul-widget", appauthor=False)

"""Saved games on disk."""

import warnings
from os import PathLike
from pathlib import Path

from ..engine.checks import brief
from ..game import Game
from ..game.game import Players
from . import atomic, schema
from .reading import loads
from .writing import dumps


def save(game: Game, path: str | PathLike[str]) -> None:
    """Writes the game as one JSON file. If that fails, the file that was there stays whole."""
    file = _path(path)
    try:
        text = dumps(game)
    except ValueError as error:
        raise ValueError(f"Cannot save {file}: {error}") from None
    atomic.write_atomically(file, text)


def load(path: str | PathLike[str], *, players: Players | None = None) -> Game:
    """Opens a saved game, which plays on with the dice that it would have had.

    A user's own bot comes back as a person of that name; `players` seats others than those in the file.
    Raises `ValueError`, naming the cause and the step, if the file is no saved game or is damaged.
    """
    file = _path(path)
    try:
        game = loads(read_bytes(file), players=players)
    except ValueError as error:
        raise ValueError(f"Cannot open {file}: {error}") from None
    if atomic.was_cut_short(file):
        warnings.warn(f"A later save of {file} was cut short; this is the last complete one.", stacklevel=2)
    return game


def read_bytes(file: Path) -> bytes:
    """No more than it takes to see that a file is too large."""
    with file.open("rb") as opened:
        return opened.read(schema.MAX_BYTES + 1)


def _path(path: object) -> Path:
    if not isinstance(path, (str, PathLike)):
        raise ValueError(f"path: expected the name of a file, not {brief(path)}")
    return Path(path).expanduser()

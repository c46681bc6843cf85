"""Saved games on disk."""

import warnings
from os import PathLike
from pathlib import Path
from weakref import WeakKeyDictionary

from .._help import plain_signature
from ..engine.checks import brief
from ..game import Game
from ..game.game import Players
from ..storage import atomic
from ..storage.paths import FilePath, as_path
from ..storage.reading import read_bytes
from . import schema
from .reading import loads
from .writing import dumps

GameOrPath = Game | FilePath

ORIGINS: WeakKeyDictionary[Game, Path] = WeakKeyDictionary()  # the file from which a game was loaded


def save(game: Game, path: FilePath) -> None:
    """Writes the game as one JSON file. If that fails, the file that was there stays whole."""
    file = atomic.output_path(path, is_json=True)
    try:
        text = dumps(game)
    except ValueError as error:
        raise ValueError(f"Cannot save {file}: {error}") from None
    atomic.write_atomically(file, text.encode())


@plain_signature
def load(path: FilePath, *, players: Players | None = None) -> Game:
    """Opens a saved game, which plays on with the dice that it would have had.

    A user's own bot comes back as a person of that name; `players` seats others than those in the file.
    Raises `ValueError`, naming the cause and the step, if the file is no saved game or is damaged.
    """
    file = as_path(path)
    try:
        game = loads(read_bytes(file, schema.MAX_BYTES), players=players)
    except ValueError as error:
        raise ValueError(f"Cannot open {file}: {error}") from None
    if atomic.was_cut_short(file):
        warnings.warn(f"A later save of {file} was cut short; this is the last complete one.", stacklevel=2)
    ORIGINS[game] = file.resolve()
    return game


def as_game(game: object, field: str = "game") -> Game:
    """A `Game` as it is, or the one that is saved at a path."""
    if isinstance(game, (str, PathLike)):
        return load(game)
    if not isinstance(game, Game):
        raise ValueError(f"{field}: expected a Game or the path of a saved one, not {brief(game)}")
    return game

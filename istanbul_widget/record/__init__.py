"""The saved game: one JSON file that a person can read. `docs/file-format.md` describes it."""

from .files import load, save
from .reading import loads
from .writing import dumps

__all__ = ["dumps", "load", "loads", "save"]

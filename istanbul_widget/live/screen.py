"""What a viewer's screens and features have in common, and what each is handed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from .protocol import Message, View

Handlers = Mapping[type[Message], Callable[[Any], object]]  # a query's handler returns its answer


class Notice(ValueError):
    """A message could not be carried out. The text is shown on the board, and must hold no secret."""


class Screen(Protocol):
    """The set-up screen, the editor, a game or the course's map."""

    def handlers(self) -> Handlers:
        """Lists the messages that the screen takes."""

    def fill(self, view: View) -> None:
        """Adds the screen's parts to a view, and changes nothing else."""


@runtime_checkable
class Thinker(Protocol):
    """A screen that runs searches, for as long as it is shown."""

    def catch_up(self) -> None:
        """Starts what is due."""

    def stop(self) -> None:
        """Drops what is running."""


@dataclass
class Settings:
    """One viewer's own preferences. The bots' pace belongs to the match."""

    lang: str = "en"
    study: bool = False
    coach: bool = False
    autosave: bool = True

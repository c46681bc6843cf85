"""What `invite` returns: the links, and the host's say over them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Literal

from IPython.display import display

from ... import bots
from ...engine import checks
from ...game import Game
from ...live.seating import hand_seat_to
from ...locales import say
from ..server.room import ServedRoom
from ..server.table import SharedTable
from .kernel import SCHEDULER
from .play import play
from .table import Table

if TYPE_CHECKING:
    from typing_extensions import Self


class Link(str):
    """A link as text. As a cell's result it carries a warning, since a notebook is saved with its outputs."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(f"{self!r}  # {say('en', 'company.warning.in_output')}")


class OpenDoor(ABC):
    """In a cell it shows its links, of which the saved notebook holds none."""

    def __init__(self, room: ServedRoom, lang: str) -> None:
        self._room, self._lang = room, lang

    def close(self) -> None:
        """Sends the guests away and stops serving. Inviting again makes the same links work again."""
        self._room.close()
        self._room.loop.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if not self._room.is_open:
            raise ValueError("This invitation is closed. Call `invite` again.")

    @abstractmethod
    def _display_(self) -> Table:
        """Returns the widget to show. marimo knows the method by this name."""

    def _ipython_display_(self) -> None:
        display(self._display_())  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        room = self._room
        return f"<{type(self).__name__} {f'at {room.address.base}' if room.is_open else 'closed'}>"


class Invitation(OpenDoor):
    """The links to a game, as `invite` returns them. In a cell it shows the board, with their QR codes."""

    _room: SharedTable

    @property
    def game(self) -> Game:
        """The game that the links lead to. After a rematch it is the new one."""
        return self._room.match.game

    @property
    def links(self) -> dict[int, str]:
        """The link of each person's seat."""
        offered = self._room.offered_tokens()
        return {seat: Link(self._room.link(token)) for seat, token in offered.items() if seat is not None}

    @property
    def spectator(self) -> str:
        """The link for any number of onlookers, who see no hand."""
        return Link(self._room.link(self._room.offered_tokens()[None]))

    def withdraw(self, seat: int | Literal["spectator"]) -> None:
        """Sends away whoever has a link, which never works again, and puts a new one in its place."""
        self._check_open()
        is_spectator = isinstance(seat, str) and checks.folded(seat) == "spectator"
        self._room.withdraw(None if is_spectator else self._seat(seat))
        self._room.loop.settle()

    def seat_bot(self, seat: int, level: str | None = "normal") -> None:
        """Lets a bot of this level take a seat over. `None` gives the seat back to a person."""
        self._check_open()
        chosen = None if level is None else checks.name("level", level, bots.LEVELS)
        hand_seat_to(self._room.match, self._seat(seat), chosen)

    def allow_hints(self, allowed: bool = True) -> None:
        """Allows hints and the analysis to everybody at the table, and tells them so."""
        self._check_open()
        self._room.allow_help(checks.flag("allowed", allowed))

    def _seat(self, seat: object) -> int:
        return checks.number("seat", seat, 0, len(self.game.players) - 1)

    def _display_(self) -> Table:
        table = play(self.game, lang=self._lang, **self._room.match.bots.pacing._asdict())
        with SCHEDULER.turn():
            table._viewer.show_links()
        return table

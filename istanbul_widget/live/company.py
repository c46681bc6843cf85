"""The people who have joined a match by link, and what the host has settled for them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol
from weakref import WeakSet

from ..game import Game
from ..view.invitation import InvitationPage
from .access import Access, Role
from .takebacks import Takeback


class Door(Protocol):
    """The way in for guests, as a host's board sees it. No method waits for the server's thread."""

    def page(self, lang: str) -> InvitationPage:
        """Returns the links, which no view may hold: a notebook may be saved with its views."""

    def listen_on(self, address: str) -> None:
        """Moves the links to one of this computer's addresses. Raises `OSError`."""

    def close(self) -> None: ...


class TableDoor(Door, Protocol):
    def withdraw(self, seat: int | None) -> None:
        """Sends away whoever has a seat's link, or with `None` the spectators', and makes a new one."""

    def allow_help(self, is_allowed: bool) -> None: ...

    def move_to(self, game: Game) -> None:
        """Takes the guests along to a game with the same seats."""

    def keep(self) -> None:
        """Saves who sits where, and what is allowed."""


@dataclass
class UndoRequest:
    """Holds while the game has made no more than `moves`. `waiting` are the seats yet to agree."""

    number: int
    asker: int | None  # a seat, or the host
    takeback: Takeback
    moves: int
    waiting: set[int]
    refused_by: int | None = None


@dataclass
class Company:
    """Belongs to a match, and is guarded by its game's lock."""

    door: TableDoor
    taken: set[int] = field(default_factory=set)  # the seats whose links have been used
    host_seat: int | None = None
    allows_help: bool = False
    connected: Counter[int | None] = field(default_factory=Counter)  # pages by seat; `None` for spectators
    named: set[int] = field(default_factory=set)  # the seats whose guests are no longer asked for a name
    undo_request: UndoRequest | None = None
    studying: WeakSet[object] = field(default_factory=WeakSet)  # the host's boards that show every hand
    link_changes: int = 0

    def narrowed(self, access: Access) -> Access:
        """Takes the guests' seats away from a board that would otherwise play them all."""
        if not access.has_every_seat:
            return access
        seat = self.host_seat if access.role == Role.HOST else None
        return access._replace(seat=seat, elsewhere=frozenset(self.taken))

    def open_request(self, game: Game) -> UndoRequest | None:
        """Returns the request to undo that is about the game as it stands, whether refused or not."""
        request = self.undo_request
        return request if request and request.moves == game.tree.moves else None

    def awaits_consent(self, game: Game) -> bool:
        request = self.open_request(game)
        return request is not None and request.refused_by is None


Inviter = Callable[[Game], object]  # opens a game to guests, on loopback; raises `OSError`

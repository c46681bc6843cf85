"""One viewer, and the pages that show it from elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import msgspec

from ...live import protocol
from ...live.joining import Farewell, Hello
from ...live.scheduling import Scheduler
from ...live.viewer import HostLink, Viewer
from . import limits
from .connection import Connection

V = TypeVar("V", bound=Viewer)


class Guest(Generic[V]):
    """Belongs to the server's loop. The viewer outlasts its connections, so a page comes back where it was.

    `on_presence` is given the change in the number of its pages. One who `can_wait` is sent views after
    those who play.
    """

    def __init__(
        self,
        loop: Scheduler,
        make_viewer: Callable[[HostLink], V],
        on_presence: Callable[[int], None],
        *,
        can_wait: bool = False,
    ) -> None:
        self._loop, self._on_presence, self._can_wait = loop, on_presence, can_wait
        self._connections: list[Connection] = []
        self._is_waiting = self._is_unseen = False
        self.allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        self.viewer = make_viewer(HostLink(loop, self._note_change, lambda: self.is_connected))

    @property
    def is_connected(self) -> bool:
        return bool(self._connections)

    def welcome(self, connection: Connection, hello: Hello) -> None:
        for old in [each for each in self._connections if each.page == hello.page]:
            old.send_away("replaced")  # the same page's earlier connection, whose loss went unnoticed
        if len(self._connections) >= limits.PAGES_A_GUEST:
            self._connections[0].send_away("replaced")
        with self.viewer.changing():
            self._connections.append(connection)
            self.viewer.handle(protocol.SetLanguage(hello.lang))
            self._on_presence(+1)

    def receive(self, connection: Connection, envelope: object) -> None:
        if reply := self.viewer.receive(envelope):
            self._save()
            connection.send(msgspec.json.encode(reply))

    def send_view(self, *connections: Connection) -> None:
        """Sends no move that is not saved yet."""
        if not (ready := [each for each in connections if each.takes_view()]):
            return
        with self.viewer.lock:
            self._save()
            view, words = self.viewer.view(), self.viewer.words()
        for connection in ready:
            news = {"words": words} if connection.words is not words else {}
            connection.words = words
            connection.send(msgspec.json.encode({"type": "view", "view": view, **news}))

    def part_with(self, connection: Connection) -> None:
        with self.viewer.changing():
            self._connections.remove(connection)
            self.viewer.handle(protocol.Depart(connection.page))
            self._on_presence(-1)

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """Sends no view until the block has ended."""
        self._is_unseen = True
        try:
            yield
        finally:
            self._is_unseen = False
        self._note_change()

    def send_away(self, farewell: Farewell) -> None:
        for connection in list(self._connections):
            connection.send_away(farewell)

    def leave(self, farewell: Farewell) -> None:
        """Ends the viewer too."""
        self.send_away(farewell)
        self.viewer.show(None)

    def _save(self) -> None:
        if (match := self.viewer.match) and self.viewer.settings.autosave:
            match.autosaver.save_or_report()

    def _note_change(self) -> None:
        if self._is_unseen:
            return
        if not self._can_wait:
            self.send_view(*self._connections)
        elif self._connections and not self._is_waiting:
            self._is_waiting = True
            self._loop.later(0, self._catch_up)

    def _catch_up(self) -> None:
        self._is_waiting = False
        self.send_view(*self._connections)

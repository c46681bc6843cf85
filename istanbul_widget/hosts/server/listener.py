"""One listening socket, which any number of invitations share."""

from __future__ import annotations

import errno
import socket
import threading
from collections.abc import Iterable
from hmac import compare_digest
from typing import Any, Protocol
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from ...live.joining import Hello
from . import limits
from .addresses import Address, origin_of
from .connection import Connection, Correspondent, TurnedAway
from .loop import ServerLoop
from .page import Files, Plain


class Room(Protocol):
    """A table or a class, as a listener sees it."""

    address: Address

    def tokens(self) -> Iterable[str]: ...

    def let_in(self, connection: Connection, token: str, hello: Hello) -> Correspondent:
        """Raises `TurnedAway`."""


_lock = threading.Lock()
_listeners: dict[tuple[str, int], Listener] = {}


def listener_for(room: Room, host: str, port: int, *, insists: bool) -> Listener:
    """Has a room served at an address, and unless it `insists`, at another port if that one is taken.

    Raises `OSError`.
    """
    with _lock:
        listener = _listeners.get((host, port))
        if listener is None and port:
            try:
                listener = Listener(host, port)
            except OSError as error:
                if insists or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        listener = listener or next((each for each in _listeners.values() if each.host == host), None)
        listener = listener or Listener(host, 0)
        _listeners[host, listener.port] = listener
        listener.rooms = (*listener.rooms, room)
        return listener


class Listener:
    """Is bound on the caller's thread, so that nobody has to wait for the server's."""

    def __init__(self, host: str, port: int) -> None:
        sockets = bind_sockets(port, host, backlog=limits.STRANGERS)
        self.host, self.port = host, int(sockets[0].getsockname()[1])
        self.rooms: tuple[Room, ...] = ()  # replaced whole, since the server's thread reads it
        self._loop = ServerLoop.acquire()
        self._loop.run(lambda: self._start(sockets))

    def drop(self, room: Room) -> None:
        """Stops listening once it has no room left."""
        with _lock:
            index = self.rooms.index(room)  # a room that moves within one listener is here twice for a moment
            self.rooms = self.rooms[:index] + self.rooms[index + 1 :]
            if not self.rooms:
                del _listeners[self.host, self.port]
                self._loop.run(lambda: self._server.shut())  # noqa: PLW0108  it may not have started yet
                self._loop.release()

    def serves(self, folder: str) -> bool:
        """A proxy may pass its sub-path on, or strip it."""
        return folder == "/" or any(urlsplit(url).path == folder for url in self._urls())

    def is_proxy(self, origin: str) -> bool:
        return any(origin_of(url) == origin for url in self._urls())

    def let_in(self, connection: Connection, hello: Hello) -> Correspondent:
        shown = hello.token.encode()
        found = [
            (room, own) for room in self.rooms for own in room.tokens() if compare_digest(own.encode(), shown)
        ]
        if not found:
            raise TurnedAway("unknown")
        room, token = found[-1]
        correspondent = room.let_in(connection, token, hello)
        self._server.strangers.pop(connection.stream, None)
        return correspondent

    def _urls(self) -> list[str]:
        return [url for room in self.rooms if (url := room.address.url)]

    def _start(self, sockets: list[socket.socket]) -> None:
        application = Application(
            [
                (r"(/|/.*/)socket", Connection, {"porch": self}),
                (r"(/|/.*/)(guest\.js)?", Files, {"porch": self}),
            ],
            default_handler_class=Plain,
            log_function=lambda _: None,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_ping_interval=limits.SECONDS_BETWEEN_PINGS,
            websocket_ping_timeout=limits.SECONDS_BETWEEN_PINGS,
        )
        self._server = _Server(
            application,
            max_header_size=4 * limits.MESSAGE_BYTES,  # cookies of other programs on this host come along
            max_body_size=1,
            max_buffer_size=16 * limits.MESSAGE_BYTES,
            idle_connection_timeout=limits.SECONDS_TO_SHOW_A_LINK,
            body_timeout=limits.SECONDS_TO_SHOW_A_LINK,
        )
        self._server.strangers = {}
        self._server.add_sockets(sockets)


class _Server(HTTPServer):
    """Keeps those who have shown no link from crowding out those who have, or who are about to."""

    strangers: dict[IOStream, None]  # a set that keeps its order

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.strangers = {each: None for each in self.strangers if not each.closed()} | {stream: None}
        if len(self.strangers) > limits.STRANGERS:
            next(iter(self.strangers)).close()
        super().handle_stream(stream, address)

    def shut(self) -> None:
        self.stop()
        for stream in self.strangers:
            stream.close()

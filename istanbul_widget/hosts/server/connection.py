"""One page's WebSocket: letting it in, its limits, and writing to it without piling anything up."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from tornado.iostream import IOStream, StreamBufferFullError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ...live.joining import Farewell, Hello, read_frame
from . import limits

FAREWELL = 4000  # the code of a close whose reason is a `Farewell`


class TurnedAway(Exception):
    def __init__(self, farewell: Farewell) -> None:
        self.farewell = farewell


class Correspondent(Protocol):
    """Whom a connection talks to once it is let in."""

    allowance: limits.Allowance

    def receive(self, connection: Connection, envelope: object) -> None: ...

    def send_view(self, connection: Connection) -> None: ...

    def part_with(self, connection: Connection) -> None: ...


class Porch(Protocol):
    """The listener, as a connection sees it."""

    def serves(self, folder: str) -> bool: ...

    def is_proxy(self, origin: str) -> bool: ...

    def let_in(self, connection: Connection, hello: Hello) -> Correspondent:
        """Raises `TurnedAway`."""


class Connection(WebSocketHandler):
    """`page` is the id of the page at its other end, and `words` are those that it was last sent."""

    def initialize(self, porch: Porch) -> None:
        self._porch = porch
        self._correspondent: Correspondent | None = None
        self._allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        self._is_over = self._owes_view = False
        self._timer: asyncio.TimerHandle | None = None
        self.stream: IOStream = self.request.connection.stream  # type: ignore[union-attr]
        self.page = ""
        self.words: object = None

    def prepare(self) -> None:
        if not self._porch.serves(self.path_args[0]):
            self.send_error(404)

    def check_origin(self, origin: str) -> bool:
        return self._porch.is_proxy(origin) or super().check_origin(origin)

    def open(self, *_args: str, **_kwargs: str) -> None:
        self.set_nodelay(True)
        self.stream.max_write_buffer_size = limits.UNREAD_BYTES
        self._timer = asyncio.get_running_loop().call_later(limits.SECONDS_TO_SHOW_A_LINK, self.stream.close)

    async def on_message(self, message: str | bytes) -> None:
        await asyncio.sleep(0)  # or a burst from one page would be handled before anybody else's click
        if not self._may_speak():
            return
        if self._correspondent is None and (hello := read_frame(message, Hello)):
            self._let_in(hello)
        elif self._correspondent and (envelope := read_frame(message, dict[str, Any])) is not None:
            self._correspondent.receive(self, envelope)
        else:
            self.send_away("malformed")

    def on_ping(self, _data: bytes) -> None:
        self._may_speak()

    def on_pong(self, _data: bytes) -> None:
        self._may_speak()

    def on_close(self) -> None:
        self._is_over = True
        if self._timer:
            self._timer.cancel()
        correspondent, self._correspondent = self._correspondent, None
        if correspondent:
            correspondent.part_with(self)

    def send_away(self, farewell: Farewell) -> None:
        """Says why, and hangs up at once: whatever else the page has sent is not even read."""
        if not self._is_over:
            self._unless_gone(lambda: self.close(FAREWELL, farewell))
            self.stream.close()
            self.on_close()

    def send(self, data: bytes) -> None:
        self._unless_gone(lambda: self.write_message(data).add_done_callback(self._note_written))

    def takes_view(self) -> bool:
        """Whether all that was sent has gone out. If not, the latest view is sent once it has."""
        self._owes_view = self.stream.writing()
        return not self._owes_view

    def _may_speak(self) -> bool:
        allowance = self._correspondent.allowance if self._correspondent else self._allowance
        if not allowance.take():
            self.send_away("too_fast")
        return not self._is_over

    def _let_in(self, hello: Hello) -> None:
        self.page = hello.page
        try:
            self._correspondent = self._porch.let_in(self, hello)
        except TurnedAway as refusal:
            self.send_away(refusal.farewell)
        if self._timer:
            self._timer.cancel()

    def _unless_gone(self, write: Callable[[], object]) -> None:
        try:
            write()
        except (WebSocketClosedError, StreamBufferFullError):
            self.stream.close()

    def _note_written(self, written: asyncio.Future[None]) -> None:
        if not written.cancelled() and not written.exception() and self._owes_view and self._correspondent:
            self._correspondent.send_view(self)

"""Doing things later on the kernel's event loop, from any thread, or at once where there is no loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic


class Clock:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self.loop()

    def loop(self) -> asyncio.AbstractEventLoop | None:
        """The loop on which the board was made, while it runs; else this thread's."""
        if self._loop is None or not self._loop.is_running():
            self._loop = None
            with suppress(RuntimeError):
                self._loop = asyncio.get_running_loop()
        return self._loop

    def later(self, seconds: float, call: Callable[[], None]) -> None:
        if loop := self.loop():
            loop.call_soon_threadsafe(loop.call_later, seconds, call)
        else:
            call()


class Throttle:
    """Lets a burst of calls through, and folds a flood into a few, of which one comes after the last.

    The Jupyter server drops messages beyond its rate limit, and the last position may be among them.
    """

    _BURST = 20
    _PER_SECOND = 40

    def __init__(self, clock: Clock, call: Callable[[], None]) -> None:
        self._clock, self._call = clock, call
        self._credit, self._credited_at = float(self._BURST), monotonic()
        self._is_waiting = False

    def request(self) -> None:
        now = monotonic()
        self._credit = min(self._BURST, self._credit + (now - self._credited_at) * self._PER_SECOND)
        self._credited_at = now
        if self._credit >= 1:
            self._credit -= 1
            self._call()
        elif not self._is_waiting:
            self._is_waiting = True
            self._clock.later(1 / self._PER_SECOND, self._catch_up)

    def _catch_up(self) -> None:
        self._is_waiting = False
        self._call()

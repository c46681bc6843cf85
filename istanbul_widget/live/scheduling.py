"""How a match and its viewers do things later. They start no thread; a host hands them its scheduler."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

Call = Callable[[], None]

SPOKEN_FOR: WeakSet[asyncio.AbstractEventLoop] = WeakSet()  # loops that have a scheduler of their own


class Scheduler(Protocol):
    """One host's event loop. Any thread may use it."""

    @property
    def is_running(self) -> bool:
        """Whether there is a loop to wait on. If not, `later` calls at once, and no bot plays."""

    def later(self, seconds: float, call: Call) -> None:
        """Makes a call on the loop after a delay."""

    def run(self, call: Call) -> None:
        """Makes a call on the loop: at once if the caller is on it, and otherwise as soon as it is free."""


class AsyncioScheduler:
    """Uses the loop on which it was made, or failing that the first one from which it is used."""

    def __init__(self) -> None:
        self._loop = running_loop()

    @property
    def is_running(self) -> bool:
        return self._own_loop() is not None

    def later(self, seconds: float, call: Call) -> None:
        if loop := self._own_loop():
            loop.call_soon_threadsafe(loop.call_later, seconds, call)
        else:
            call()

    def run(self, call: Call) -> None:
        loop = self._own_loop()
        if loop is None or loop is running_loop():
            call()
        else:
            loop.call_soon_threadsafe(call)

    def _own_loop(self) -> asyncio.AbstractEventLoop | None:
        if self._loop is None or not self._loop.is_running():
            self._loop = running_loop()
        return self._loop


def running_loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        loop = asyncio.get_running_loop()
        return None if loop in SPOKEN_FOR else loop
    return None

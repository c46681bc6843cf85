"""The server's thread. Guests and bots go on there, whatever the kernel is busy with."""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from ...engine import Action
from ...game.thinking import Thought
from ...live.bot_driver import Workplace
from ...live.jobs import Job
from ...live.scheduling import SPOKEN_FOR, Call

_STRETCH = 0.002  # seconds of timed calls, after which the sockets get their turn
_BREAK = 0.001
_PATIENCE = 5.0


class ServerLoop:
    """A scheduler on which clicks come first: however many searches run, a click waits for one slice.

    The thread runs while anybody who has called `acquire` has not called `release`.
    """

    _lock = threading.Lock()
    _running: ServerLoop | None = None

    def __init__(self) -> None:
        self._loop, self._users = asyncio.new_event_loop(), 0
        SPOKEN_FOR.add(self._loop)
        self._due: deque[Call] = deque()
        self._thread = threading.Thread(target=self._serve, name="istanbul-widget server", daemon=True)
        self._thread.start()

    @classmethod
    def acquire(cls) -> ServerLoop:
        with cls._lock:
            running = cls._running = cls._running or ServerLoop()
            running._users += 1
            return running

    def release(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                ServerLoop._running = None
                self._post(self._loop.stop)

    @property
    def is_running(self) -> bool:
        return self._users > 0

    def later(self, seconds: float, call: Call) -> None:
        self._post(lambda: self._loop.call_later(seconds, self._queue, call))

    def run(self, call: Call) -> None:
        if threading.current_thread() is self._thread:
            call()
        else:
            self._post(call)

    def settle(self) -> None:
        """Waits until what was handed to the loop so far is done. The caller must hold no game's lock."""
        done = threading.Event()
        self.run(done.set)
        deadline = monotonic() + _PATIENCE
        while self._thread.is_alive() and monotonic() < deadline and not done.wait(0.01):
            pass
        if not self.is_running and threading.current_thread() is not self._thread:
            self._thread.join(_PATIENCE)

    def workplace(self) -> Workplace:
        """Returns a place for one table's bots."""
        return Workplace(self, partial(Job, self), partial(_ThoughtApart, threading.Lock()))

    def _post(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has ended, and with it all that could be waiting for the call
            self._loop.call_soon_threadsafe(call)

    def _queue(self, call: Call) -> None:
        self._due.append(call)
        if len(self._due) == 1:
            self._loop.call_later(_BREAK, self._make_calls)

    def _make_calls(self) -> None:
        end = monotonic() + _STRETCH
        try:
            while self._due and monotonic() < end:
                self._due.popleft()()
        finally:
            if self._due:
                self._loop.call_later(_BREAK, self._make_calls)

    def _serve(self) -> None:
        loop = self._loop
        asyncio.set_event_loop(loop)
        loop.run_forever()
        if tasks := asyncio.all_tasks(loop):  # the sockets' last words
            _, unfinished = loop.run_until_complete(asyncio.wait(tasks, timeout=1))
            for task in unfinished:
                task.cancel()
            loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))
        loop.close()


class _ThoughtApart:
    """Runs a user's bot on a thread of its own, since it may think for long without a break.

    `turn` keeps a bot from being asked again while it still thinks about a position that was taken back.
    """

    def __init__(
        self,
        turn: threading.Lock,
        search: Thought,
        on_choice: Callable[[Action], None],
        on_error: Callable[[BaseException], None],
    ) -> None:
        self._is_wanted = True
        threading.Thread(target=self._think, args=(turn, search, on_choice, on_error), daemon=True).start()

    def cancel(self) -> None:
        self._is_wanted = False

    def _think(
        self,
        turn: threading.Lock,
        search: Thought,
        on_choice: Callable[[Action], None],
        on_error: Callable[[BaseException], None],
    ) -> None:
        try:
            with turn:
                while self._is_wanted:
                    next(search)
        except StopIteration as done:
            on_choice(done.value)
        except (Exception, SystemExit) as error:
            on_error(error)

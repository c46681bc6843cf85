"""The kernel as a host: its scheduler, its way to run bots, and its matches."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

from ...engine import Action
from ...game import Game
from ...game.thinking import Thought
from ...live.jobs import Job, each_slice_within
from ...live.match import Matches
from ...live.scheduling import AsyncioScheduler, Call
from ...record.library import autosave_library

CAN_SERVE = sys.platform != "emscripten"  # a kernel inside a browser has no sockets


class KernelScheduler(AsyncioScheduler):
    """Counts as its loop the second thread too, on which a kernel may handle clicks. The two take turns."""

    def __init__(self) -> None:
        super().__init__()
        self._turn = threading.RLock()
        self._thread = threading.local()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Lets this thread alone use the kernel's viewers. Take it before any game's lock."""
        with self._turn:
            had_turn, self._thread.has_turn = self._has_turn(), True
            try:
                yield
            finally:
                self._thread.has_turn = had_turn

    def run(self, call: Call) -> None:
        if self._has_turn():
            call()
        else:
            super().run(partial(self._in_turn, call))

    def run_later(self, seconds: float, call: Call) -> None:
        """Makes a call after a delay, in its turn."""
        self.later(seconds, partial(self._in_turn, call))

    def _has_turn(self) -> bool:
        return getattr(self._thread, "has_turn", False)

    def _in_turn(self, call: Call) -> None:
        with self.turn():
            call()


class _Interrupts:
    """Lets Interrupt stop a bot. Between cells a kernel ignores the signal, and that is when bots think."""

    def __init__(self) -> None:
        self.count = 0
        self._is_in_a_slice = False

    @contextmanager
    def allowed(self, count_at_start: int) -> Iterator[None]:
        """Surrounds one slice of a search. An interrupt that fell between two slices stops the next."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
            signal.signal(signal.SIGINT, self._receive)
        try:
            self._is_in_a_slice = True
            if self.count != count_at_start:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_in_a_slice = False

    def _receive(self, _signal: int, _frame: FrameType | None) -> None:
        self.count += 1
        if self._is_in_a_slice:
            raise KeyboardInterrupt


def _run_bot(
    search: Thought, on_choice: Callable[[Action], None], on_error: Callable[[BaseException], None]
) -> Job[Action]:
    interruptible = each_slice_within(partial(_INTERRUPTS.allowed, _INTERRUPTS.count), search)
    return Job(SCHEDULER, interruptible, on_choice, on_error)


def invite_guests(game: Game) -> None:
    from ..server.table import share  # most boards never need a server

    share(MATCHES, game)


_INTERRUPTS = _Interrupts()
SCHEDULER = KernelScheduler()
MATCHES = Matches(SCHEDULER, autosave_library, _run_bot)

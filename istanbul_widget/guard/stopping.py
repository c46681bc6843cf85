"""Stopping a run early, by Ctrl+C or SIGTERM."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Terminated(KeyboardInterrupt):
    """SIGTERM has arrived."""


class Interrupted(UserWarning):
    """A run was stopped, and returns the games that were done. `stop` is what stopped it."""

    def __init__(self, done: int, games: int, stop: KeyboardInterrupt) -> None:
        super().__init__(f"Interrupted: the rows hold {done:,} of the {games:,} games.")
        self.stop = type(stop)


class _Handler:
    has_arrived = False

    def __call__(self, _number: int, _frame: object) -> None:
        if not self.has_arrived:  # a second one must not cut the clearing up short
            self.has_arrived = True
            raise Terminated

    def check(self) -> None:
        if self.has_arrived:
            raise Terminated


@contextmanager
def sigterm_as_interrupt() -> Iterator[Callable[[], None]]:
    """Makes SIGTERM raise `Terminated` in the block, unless the program handles it itself.

    Gives a function that raises it again, in case a bot's bare `except` has swallowed it.
    """
    handler, is_main = _Handler(), threading.current_thread() is threading.main_thread()
    if is_ours := is_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, handler)
    try:
        yield handler.check
    except Exception:
        handler.check()  # the workers may have had the signal too, and died first
        raise
    finally:
        if is_ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _mask(how: int) -> None:
    if isinstance(signal.getsignal(signal.SIGTERM), _Handler):
        signal.pthread_sigmask(how, [signal.SIGTERM])


def _drop_the_handler() -> None:
    if isinstance(signal.getsignal(signal.SIGTERM), _Handler):
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])


# A pool ends its forked workers by SIGTERM, and waits for them. With an inherited handler, Python would
# forget a signal that came just after the fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _mask(signal.SIG_BLOCK),
        after_in_parent=lambda: _mask(signal.SIG_UNBLOCK),
        after_in_child=_drop_the_handler,
    )

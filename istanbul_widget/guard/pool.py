"""Bots' processes, kept from one game to the next, since starting one costs as much as a game."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from uuid import uuid4
from weakref import WeakValueDictionary

import psutil

from .process import BotProcess

_MOST_IDLE = 40  # each takes four open files, of which macOS allows 256
_FEWEST_IDLE = 5  # a table's
_MEMORY_IS_SHORT = 90  # percent in use
_LINGER_SECONDS = 2.0

_pools: "WeakValueDictionary[str, ProcessPool]" = WeakValueDictionary()
_pools_lock = threading.Lock()


class ProcessPool:
    """The processes of one tournament. No two bots ever share one.

    Pickled, it stands for a pool of the worker's own. Nothing tells a worker that a tournament is over, so
    there the processes end once no game has come for a while.
    """

    def __init__(self, key: str | None = None) -> None:
        self._key, self._is_on_worker = key or uuid4().hex, key is not None
        self._idle: list[tuple[Hashable, BotProcess]] = []
        self._busy: set[BotProcess] = set()
        self._lock, self._is_closed = threading.Lock(), False
        self._timer: threading.Timer | None = None
        _pools[self._key] = self

    @contextmanager
    def process_for(self, bot: Hashable) -> Iterator[BotProcess]:
        process = self._take(bot)
        try:
            yield process
        except BaseException:
            process.kill()  # it may be in the middle of an answer
            raise
        finally:
            self._put_back(bot, process)

    def close(self) -> None:
        """Ends all processes. Games that other threads are playing break off."""
        with self._lock:
            self._is_closed = True
            for process in self._busy:
                process.kill()
        self._close_idle()

    def _take(self, bot: Hashable) -> BotProcess:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("The tournament has been stopped.")
            if self._timer:
                self._timer.cancel()
            process = self._idle_process(bot) or BotProcess()
            self._busy.add(process)
            return process

    def _idle_process(self, bot: Hashable) -> BotProcess | None:
        for owner, process in self._idle[::-1]:
            if owner == bot:
                self._idle.remove((owner, process))
                if process.is_usable:
                    return process
                process.close()
        return None

    def _put_back(self, bot: Hashable, process: BotProcess) -> None:
        with self._lock:
            self._busy.discard(process)
            if self._is_closed or not process.is_usable:
                process.close()
            else:
                self._idle.append((bot, process))
            is_short = psutil.virtual_memory().percent > _MEMORY_IS_SHORT
            if len(self._idle) > (_FEWEST_IDLE if is_short else _MOST_IDLE):
                self._idle.pop(0)[1].close()
            if self._is_on_worker and not self._busy:
                self._timer = threading.Timer(_LINGER_SECONDS, self._close_idle)
                self._timer.daemon = True
                self._timer.start()

    def _close_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].close()

    def __reduce__(self) -> tuple[Callable[[str], "ProcessPool"], tuple[str]]:
        return _pool_here, (self._key,)


def _pool_here(key: str) -> ProcessPool:
    with _pools_lock:
        return _pools.get(key) or ProcessPool(key)

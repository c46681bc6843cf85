"""Changes to a game: one at a time, counted, and told to whoever watches."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock
from weakref import WeakMethod


class GameLock:
    """A re-entrant lock that can put calls off until it is released, so that no watcher runs inside it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._depth = 0
        self._due: dict[Callable[[], None], None] = {}  # a set that keeps its order

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth or not self._due:
            self._lock.release()
            return
        due, self._due = self._due, {}
        self._lock.release()
        with ExitStack() as calls:  # makes each of them, even if an earlier one raises
            for call in reversed(due):
                calls.callback(call)

    def afterwards(self, call: Callable[[], None]) -> None:
        """Makes a call when this thread has released the lock: once, however often it was asked for."""
        with self:
            self._due[call] = None


class Watched:
    """A game's lock, revision and watchers. Every change holds `lock`, since viewers may be on any thread."""

    def __init__(self) -> None:
        self.lock = GameLock()
        self.revision = 0  # rises with every change, undo included
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def watch(self, method: Callable[[], None]) -> None:
        """Calls a bound method after each change, outside the lock, without keeping its object alive."""
        with self.lock:
            self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the lock for a change. A block that raises must have changed nothing, and nobody is told."""
        with self.lock:
            yield
            self.revision += 1
            for watcher in self._watchers:
                if method := watcher():
                    self.lock.afterwards(method)

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key not in ("lock", "_watchers")}

    def __setstate__(self, values: dict[str, object]) -> None:
        Watched.__init__(self)
        vars(self).update(values)

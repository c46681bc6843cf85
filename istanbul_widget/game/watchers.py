"""Changes to a game: one at a time, counted, and told to whoever watches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from weakref import WeakMethod


class Watched:
    """Some kernels handle clicks on another thread while a cell runs, so every change holds `lock`."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.revision = 0  # rises with every change, undo included
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def watch(self, method: Callable[[], None]) -> None:
        """Calls a bound method after each change, without keeping its object alive."""
        with self.lock:
            self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    def unwatch(self, method: Callable[[], None]) -> None:
        with self.lock:
            self._watchers = [watcher for watcher in self._watchers if watcher() not in (None, method)]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A change. If the block raises, it must have changed nothing, and nobody is told."""
        with self.lock:
            yield
            self.revision += 1
        for watcher in self._watchers:
            if method := watcher():
                method()

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key not in ("lock", "_watchers")}

    def __setstate__(self, values: dict[str, object]) -> None:
        Watched.__init__(self)
        vars(self).update(values)

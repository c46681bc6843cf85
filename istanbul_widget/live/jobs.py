"""Long searches, run in slices on a scheduler so that no click waits for them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from ..game.thinking import SlicedSearch, run_to_end
from .scheduling import Call, Scheduler

T = TypeVar("T")

_SLICE = 0.01  # seconds
_BREAK = 0.001


class Job(Generic[T]):
    """Calls `on_done` once it has a `result`. Where no loop runs, it is done as soon as it is made."""

    def __init__(
        self,
        scheduler: Scheduler,
        search: SlicedSearch[T],
        on_done: Callable[[T], None],
        on_error: Callable[[BaseException], None],
    ) -> None:
        self._scheduler, self._search = scheduler, search
        self._on_done, self._on_error = on_done, on_error
        self.is_running = True
        self.result: T | None = None
        if scheduler.is_running:
            scheduler.later(_BREAK, self._run_a_slice)
        else:
            self._finish(run_to_end(search))

    def cancel(self) -> None:
        self.is_running = False

    def _run_a_slice(self) -> None:
        end = monotonic() + _SLICE
        try:
            while self.is_running and monotonic() < end:
                next(self._search)
        except StopIteration as done:
            self._finish(done.value)
        # On the loop an error would show nowhere, and an interrupt or an exit would end the host.
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self.is_running = False
            self._on_error(error)
        if self.is_running:
            self._scheduler.later(_BREAK, self._run_a_slice)

    def _finish(self, result: T) -> None:
        self.result, self.is_running = result, False
        self._on_done(result)


class ViewerJobs:
    """Starts a viewer's own searches: hints, warnings, the review. `on_progress` has its view built again."""

    def __init__(
        self, scheduler: Scheduler, on_progress: Call, on_error: Callable[[BaseException], None]
    ) -> None:
        self.scheduler, self.on_progress, self.on_error = scheduler, on_progress, on_error
        self._started: WeakSet[Job[Any]] = WeakSet()

    @property
    def are_running(self) -> bool:
        return any(job.is_running for job in self._started)

    def start(self, search: SlicedSearch[T]) -> Job[T]:
        job = Job(self.scheduler, search, lambda _: self.on_progress(), self.on_error)
        self._started.add(job)
        return job


def each_slice_within(
    context: Callable[[], AbstractContextManager[object]], search: SlicedSearch[T]
) -> SlicedSearch[T]:
    """Runs a search with a context entered for each of its slices, and left between them."""
    while True:
        with context():
            try:
                next(search)
            except StopIteration as done:
                result: T = done.value
                return result
        yield

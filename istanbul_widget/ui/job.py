"""A long thought of a board's own, run in slices on the kernel's event loop so that no click waits for it."""

from __future__ import annotations

from collections.abc import Generator
from time import monotonic
from typing import TYPE_CHECKING, Generic, TypeVar

from ..game.thinking import run_to_end

if TYPE_CHECKING:
    from .table import Table

T = TypeVar("T")
_SLICE = 0.01
_BREAK = 0.001


def thought_for_a_slice(thought: Generator[None, None, T]) -> T | None:
    """The thought's result, if it comes within one slice of time."""
    end = monotonic() + _SLICE
    try:
        while monotonic() < end:
            next(thought)
    except StopIteration as done:
        result: T = done.value
        return result
    return None


class Job(Generic[T]):
    """Redraws the board once it has a `result`. Where no loop runs, it is done as soon as it is made."""

    def __init__(self, table: Table, thought: Generator[None, None, T]) -> None:
        self._table, self._thought = table, thought
        self.is_running = table.clock.loop() is not None
        self.result: T | None = None
        if self.is_running:
            table.clock.later(_BREAK, self._think)
        else:
            self.result = run_to_end(thought)

    def cancel(self) -> None:
        self.is_running = False

    def _think(self) -> None:
        table = self._table
        self.is_running = self.is_running and table.comm is not None
        try:
            if self.is_running and (result := thought_for_a_slice(self._thought)) is not None:
                self.result, self.is_running = result, False
                table.refresh()
        except Exception as error:  # on the loop it would show nowhere
            self.is_running = False
            table.tell(table.trouble(error))
        if self.is_running:
            table.clock.later(_BREAK, self._think)

"""Whether anybody still looks at a board, so that one whose cell was run again can be let go."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakSet

from . import host

if TYPE_CHECKING:
    from .table import Table

_GRACE = 1.0  # seconds for a page to say that it still shows a board
_MOST_PAGES = 50  # a page that is reloaded says no goodbye
_boards: WeakSet[Table] = WeakSet()


class Presence:
    """Pages say when they start and stop showing the board. One that was never shown counts as watched."""

    def __init__(self, board: Table) -> None:
        self._board = board
        self._run = host.running_cell()
        self._pages: dict[str, str] | None = None  # the shape that each wants
        self._is_replaced = False

    @property
    def is_watched(self) -> bool:
        return self._is_connected and (self._pages is None or bool(self._pages))

    @property
    def shapes(self) -> set[str]:
        return set(self._pages.values()) if self._pages else {"wide"}

    @property
    def shape(self) -> str:
        """Of the view's main scene."""
        return "wide" if "wide" in self.shapes else "narrow"

    @property
    def _is_connected(self) -> bool:
        """marimo closes the comm of a cell that is run again, and does not tell the widget."""
        comm = self._board.comm
        return comm is not None and not getattr(comm, "_closed", False)

    def replace_older(self) -> None:
        """Lets go of the boards that an earlier run of this cell made, unless a page still shows them."""
        for older in list(_boards):
            older.presence.note_run(self._run)

    def opened(self) -> None:
        _boards.add(self._board)

    def arrive(self, page: str, shape: str) -> None:
        others = [(key, value) for key, value in (self._pages or {}).items() if key != page]
        self._pages = dict([*others[-_MOST_PAGES:], (page, shape)])

    def leave(self, page: str) -> None:
        self._pages = {key: shape for key, shape in (self._pages or {}).items() if key != page}
        if self._is_replaced:
            self._close_if_forgotten()

    def display_again(self) -> None:
        if self._is_replaced:
            self._run, self._is_replaced = host.running_cell(), False

    def note_run(self, run: host.Run | None) -> None:
        """If its cell is run again, asks which pages still show the board."""
        if not self._is_connected:
            _boards.discard(self._board)
            self._board.close()
        elif run and self._run and run.cell == self._run.cell and run.id != self._run.id:
            self._run, self._is_replaced, self._pages = None, True, {}
            self._board.send({"type": "roll_call"})
            self._close_if_forgotten()

    def _close_if_forgotten(self) -> None:
        # Two waits: the first may pass while a cell keeps the kernel from hearing the pages' answers.
        clock = self._board.clock
        clock.later(_GRACE, lambda: clock.later(_GRACE, self._close))

    def _close(self) -> None:
        if self._is_replaced and not self.is_watched:
            self._board.close()
            host.forget_result(self._board)

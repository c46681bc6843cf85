"""Whether anybody still looks at a board, so that one whose cell was run again can be let go."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING
from weakref import WeakSet

if TYPE_CHECKING:
    from .table import Table

_GRACE = 1.0  # seconds for a page to say that it still shows a board
_boards: WeakSet[Table] = WeakSet()


def _running_cell() -> tuple[str, str] | None:
    """The ids of the cell that is being run and of this run, in the hosts that tell."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython.get_ipython(), "parent_header", None) if ipython else None
    cell = request.get("metadata", {}).get("cellId") if isinstance(request, dict) else None
    return (cell, request["header"]["msg_id"]) if cell and request else None


class Presence:
    """Pages say when they start and stop showing the board. One that was never shown counts as watched."""

    def __init__(self, board: Table) -> None:
        self._board = board
        self._made_in = _running_cell()
        self._pages: dict[str, str] | None = None  # the shape that each wants
        self._is_replaced = False
        for older in list(_boards):
            older.presence.note_run(self._made_in)
        _boards.add(board)

    @property
    def is_watched(self) -> bool:
        return self._pages is None or bool(self._pages)

    @property
    def shape(self) -> str:
        """As the page that spoke last wants it."""
        return next(reversed(self._pages.values())) if self._pages else "wide"

    def arrive(self, page: str, shape: str) -> None:
        others = [(key, value) for key, value in (self._pages or {}).items() if key != page]
        self._pages = dict([*others[-50:], (page, shape)])

    def leave(self, page: str) -> None:
        self._pages = {key: shape for key, shape in (self._pages or {}).items() if key != page}
        self._close_if_forgotten()

    def display_again(self) -> None:
        self._is_replaced = False

    def note_run(self, run: tuple[str, str] | None) -> None:
        """If its cell is run again, asks which pages still show the board: a reloaded one said no goodbye."""
        if run and self._made_in and run[0] == self._made_in[0] and run != self._made_in:
            self._made_in, self._is_replaced, self._pages = None, True, {}
            self._board.send({"type": "roll_call"})
            self._close_if_forgotten()

    def _close_if_forgotten(self) -> None:
        # Two waits: the first may pass while a cell keeps the kernel from hearing the pages' answers.
        clock = self._board.clock
        clock.later(_GRACE, lambda: clock.later(_GRACE, self._close))

    def _close(self) -> None:
        if self._is_replaced and not self.is_watched:
            self._board.close()

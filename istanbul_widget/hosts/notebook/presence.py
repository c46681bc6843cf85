"""Letting go of a board whose cell or callback was run again, once no page shows it."""

from __future__ import annotations

from typing import Any, Protocol
from weakref import WeakSet

from ...live.pages import Pages
from . import ipython
from .kernel import SCHEDULER

_GRACE = 1.0  # seconds for a page to say that it still shows a board

_open: WeakSet[Presence] = WeakSet()


class Closable(Protocol):
    @property
    def is_connected(self) -> bool: ...

    def send(self, content: Any) -> None: ...

    def close(self) -> None: ...


class Presence:
    """Knows which run of which cell made a board."""

    def __init__(self, board: Closable, pages: Pages) -> None:
        self._board, self._pages = board, pages
        self._run = ipython.current_run()
        self._is_replaced = self._is_closing = False
        for older in list(_open):
            older._note_run(self._run)

    def note_opened(self) -> None:
        _open.add(self)

    def note_displayed(self) -> None:
        if self._is_replaced:
            self._run, self._is_replaced = ipython.current_run(), False

    def close_if_forgotten(self) -> None:
        if self._is_replaced and not self._pages.are_watched and not self._is_closing:
            self._is_closing = True
            # Two waits: the first may pass while a cell keeps the kernel from hearing the pages' answers.
            SCHEDULER.later(_GRACE, lambda: SCHEDULER.run_later(_GRACE, self._close))

    def _note_run(self, run: ipython.Run | None) -> None:
        """If the board's cell is run again, asks which pages still show it."""
        if not self._board.is_connected:
            _open.discard(self)
            self._board.close()
        elif run and self._is_rerun(run):
            self._run, self._is_replaced = None, True
            self._pages.forget_all()
            self._board.send({"type": "roll_call"})
            self.close_if_forgotten()

    def _is_rerun(self, run: ipython.Run) -> bool:
        """A guess counts only where a page can put it right, by saying that it still shows the board."""
        is_again = self._run is not None and run.source == self._run.source and run.id != self._run.id
        return is_again and (self._pages.have_shown or not run.is_guess)

    def _close(self) -> None:
        self._is_closing = False
        if self._is_replaced and not self._pages.are_watched:
            self._board.close()
            ipython.forget_result(self._board)

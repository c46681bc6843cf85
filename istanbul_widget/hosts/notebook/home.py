"""Which cell shows a board, so that a page reloaded before the notebook was saved can put it back."""

from typing import Any

import ipywidgets

from ...live.pages import Pages
from . import ipython


class Home:
    """Is known from when a page shows the board in its cell until that output is cleared."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._output: dict[str, Any] | None = None
        self._known: list[str] = []
        self._page: str | None = None  # the last to arrive since the board was displayed

    def note_displayed(self, outermost: ipywidgets.Widget) -> None:
        """Takes the board itself, or the box in which it is displayed."""
        if (cell := ipython.cell_id()) and ipython.keeps_outputs():
            self._output = {"cell": cell, "count": ipython.execution_count(), "model": outermost.model_id}
            self._page = None

    def output(self) -> dict[str, Any] | None:
        """Catches up with the pages, and returns the cell, the number of its run, and the widget in it."""
        known, self._known = self._known, self._pages.ids
        if arrived := [page for page in self._known if page not in known]:
            self._page = arrived[-1]
        elif self._page and self._page not in self._known:
            self._output = None
        return self._output if self._page else None

"""Letting marimo run the cells that read a board again."""

from typing import Any

import ipywidgets

_PLAIN = (
    *("step", "length", "lang", "study", "coach", "autosave", "pace", "paused"),
    *("highlight", "arrows", "selected"),
)


class Reruns:
    """Asks the page to touch the board's model when a trait has changed: marimo reacts to nothing else."""

    def __init__(self, board: ipywidgets.Widget) -> None:
        self._board = board
        self._seen: object = None

    def values(self) -> dict[str, Any]:
        """Returns what marimo's `value` of the board is to hold."""
        return {name: getattr(self._board, name) for name in _PLAIN}

    def note_drawn(self) -> None:
        board = self._board
        seen, self._seen = self._seen, (self.values(), board.game, board.state, board.marks)
        if seen != self._seen and getattr(board.comm, "ui_element_id", None):
            board.send({"type": "touch"})

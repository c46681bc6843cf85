"""Saving a board's game after each turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..game import Game
from ..game.tree import Node
from ..locales import say
from ..record.autosave import autosave
from .access import turn_of

if TYPE_CHECKING:
    from .table import Table

_DELAY = 0.05  # so that the click is answered first


class Keeper:
    def __init__(self, board: Table) -> None:
        self._board = board
        self._tip: Node | None = None
        self._waiting: list[Game] = []
        self._has_failed = False

    def note_change(self, game: Game) -> None:
        """A change that leaves the tip where it was is to comments or variations, and is saved too."""
        was, self._tip = self._tip, game.tree.tip
        same_turn = (
            was and was is not self._tip and turn_of(was) == turn_of(self._tip) and not game.state.is_over
        )
        if self._board.autosave and not same_turn and game not in self._waiting:
            self._waiting.append(game)
            self._board.clock.later(_DELAY, self._save)

    def follow(self, game: Game) -> None:
        self._tip = game.tree.tip

    def _save(self) -> None:
        try:
            autosave(self._waiting.pop(0))
        except (OSError, ValueError) as error:
            if not self._has_failed:
                self._board.tell(say(self._board.lang, "ask.trouble.autosave", error=error))
            self._has_failed = True
        else:
            self._has_failed = False

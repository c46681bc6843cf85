"""Saving a board's game: when a turn ends, and in mid-turn a little later."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..game import Game
from ..locales import say
from ..record.autosave import autosave
from .access import Turn, turn_of

if TYPE_CHECKING:
    from .table import Table

_AFTER_A_TURN = 0.05  # seconds, so that the click is answered first
_IN_MID_TURN = 0.5


class Keeper:
    def __init__(self, board: Table) -> None:
        self._board = board
        self._turn: Turn | None = None
        self._unsaved: dict[Game, float] = {}  # with the shortest delay after which each will be saved
        self._has_failed = False

    def follow(self, game: Game) -> None:
        self._turn = turn_of(game.tree.tip)

    def note_change(self, game: Game) -> None:
        was, self._turn = self._turn, turn_of(game.tree.tip)
        delay = _IN_MID_TURN if was == self._turn and not game.state.is_over else _AFTER_A_TURN
        if self._board.autosave and (game not in self._unsaved or delay < self._unsaved[game]):
            self._unsaved[game] = delay
            self._board.clock.later(delay, lambda: self._save(game))

    def _save(self, game: Game) -> None:
        if self._unsaved.pop(game, None) is None:
            return
        try:
            autosave(game)
        except (OSError, ValueError) as error:
            if not self._has_failed:
                self._board.tell(say(self._board.lang, "ask.trouble.autosave", error=error))
            self._has_failed = True
        else:
            self._has_failed = False

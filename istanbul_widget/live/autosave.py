"""Saving a match's game: as each turn ends, and in mid-turn a little later."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from ..game import Game
from ..game.tree import turn_of
from ..record.library import Library
from .scheduling import Scheduler

_SOON = 0.5  # seconds before a change in mid-turn is saved
# A turn is saved at once, since a cell that keeps running lets no timer fire. So that a flood of turns does
# not cost more and more as the file grows, such saves may take so many seconds, then this share of the time.
_BURST = 2.0
_SHARE = 0.5

FindLibrary = Callable[[], Library | None]  # `None` while autosave is turned off


class Autosaver:
    """Saves one game in the library. `on_failure` hears of the first of a run of failed saves."""

    def __init__(
        self, game: Game, library: FindLibrary, scheduler: Scheduler, on_failure: Callable[[OSError], None]
    ) -> None:
        self._game, self._library, self._scheduler, self._on_failure = game, library, scheduler, on_failure
        self._noted_revision = game.revision
        self._safe_revision: int | None = None  # the last that was saved or downloaded
        self._turn = turn_of(game.tree.tip)
        self._credit, self._credited_at = _BURST, monotonic()
        self._is_waiting = self._has_failed = False

    @property
    def is_enabled(self) -> bool:
        return self._library() is not None

    def note_shown(self) -> None:
        """Puts the game first in the library as it comes onto a board. A failure waits for the next save."""
        with self._game.lock, suppress(OSError, ValueError):
            if library := self._library():
                library.put_first(self._game)
                self._safe_revision = self._game.revision

    def note_downloaded(self) -> None:
        """Counts the game as safe, so that a player whose disk is full can still go on to another."""
        self._safe_revision = self._game.revision

    def note_change(self) -> None:
        """Saves at once if a turn has ended, and otherwise soon."""
        with self._game.lock:
            if self._noted_revision == self._game.revision:
                return
            was, self._turn = self._turn, turn_of(self._game.tree.tip)
            self._noted_revision, ends_turn = (
                self._game.revision,
                was != self._turn or self._game.state.is_over,
            )
        now = monotonic()
        self._credit, self._credited_at = min(_BURST, self._credit + _SHARE * (now - self._credited_at)), now
        if ends_turn and self._credit > 0:
            self.save_or_report()
            self._credit -= monotonic() - now
        elif not self._is_waiting:
            self._is_waiting = True
            self._scheduler.later(_SOON, self._catch_up)

    def save_before_leaving(self) -> None:
        """Saves what is still unsaved. Raises `OSError` if that fails and a person's work would be lost."""
        try:
            self._save()
        except OSError:
            if (library := self._library()) and library.is_worth_keeping(self._game):
                raise

    def save_or_report(self) -> None:
        """Saves what is still unsaved, and reports a failure instead of raising it."""
        try:
            self._save()
        except OSError as error:
            if not self._has_failed:
                self._has_failed = True
                self._on_failure(error)

    def _save(self) -> None:
        with self._game.lock:
            if self._safe_revision != self._game.revision and (library := self._library()):
                try:
                    library.save(self._game)
                except ValueError as error:  # the game is beyond the limits of a file
                    raise OSError(str(error)) from error
                self._safe_revision, self._has_failed = self._game.revision, False

    def _catch_up(self) -> None:
        self._is_waiting = False
        self.save_or_report()

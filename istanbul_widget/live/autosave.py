"""Saving a match's game: as each turn ends, and in mid-turn a little later."""

from collections.abc import Callable
from time import monotonic
from typing import Protocol

from ..game import Game
from ..game.tree import turn_of
from ..record.autosave import Saved
from .scheduling import Scheduler

_SOON = 0.5  # seconds before a change in mid-turn is saved
# A turn is saved at once, since a cell that keeps running lets no timer fire. So that a flood of turns does
# not cost more and more as the file grows, such saves may take so many seconds, then this share of the time.
_BURST = 2.0
_SHARE = 0.5


class Store(Protocol):
    """Where games are kept."""

    def is_enabled(self) -> bool: ...

    def autosave(self, game: Game) -> object:
        """Raises `OSError`."""

    def recent(self, lang: str) -> list[Saved]: ...

    def resume(self, saved_id: str) -> Game:
        """Raises `ValueError`."""


class Autosaver:
    """`on_failure` hears of the first of a run of failed saves."""

    def __init__(
        self, game: Game, store: Store, scheduler: Scheduler, on_failure: Callable[[OSError], None]
    ) -> None:
        self._game, self._store, self._scheduler, self._on_failure = game, store, scheduler, on_failure
        self._noted_revision = self._saved_revision = game.revision
        self._turn = turn_of(game.tree.tip)
        self._credit, self._credited_at = _BURST, monotonic()
        self._is_waiting = self._has_failed = False

    @property
    def is_enabled(self) -> bool:
        return self._store.is_enabled()

    def note_change(self) -> None:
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
            self._save_or_report()
            self._credit -= monotonic() - now
        elif not self._is_waiting:
            self._is_waiting = True
            self._scheduler.later(_SOON, self._catch_up)

    def save(self) -> None:
        """Saves whatever has changed since the last save. Raises `OSError`."""
        with self._game.lock:
            if self._saved_revision != self._game.revision:
                self._store.autosave(self._game)
                self._saved_revision, self._has_failed = self._game.revision, False

    def _catch_up(self) -> None:
        self._is_waiting = False
        self._save_or_report()

    def _save_or_report(self) -> None:
        try:
            self.save()
        except OSError as error:
            if not self._has_failed:
                self._has_failed = True
                self._on_failure(error)

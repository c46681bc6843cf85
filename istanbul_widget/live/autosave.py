"""Saving a match's game: as each turn ends, and in mid-turn a little later."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from ..game import Game
from ..game.tree import turn_of
from ..record.library import Library
from ..record.review_file import ReviewFile
from .scheduling import Scheduler

_SOON = 0.5  # seconds before a change in mid-turn is saved
_AGAIN = 5.0  # seconds before a save that failed is tried again
# A turn is saved at once, since a cell that keeps running lets no timer fire. So that a flood of turns does
# not cost more and more as the file grows, such saves may take so many seconds, then this share of the time.
_BURST = 2.0
_SHARE = 0.5

FindLibrary = Callable[[], Library | None]  # `None` while autosave is turned off


class Autosaver:
    """Saves one game in the library. One whose saves fail is held on to, also after its board is gone.

    `on_failure` is given the first error of a run of failed saves, and `None` when the run ends.
    """

    def __init__(
        self,
        game: Game,
        library: FindLibrary,
        scheduler: Scheduler,
        on_failure: Callable[[OSError | None], None],
    ) -> None:
        self._game, self._library, self._scheduler, self._on_failure = game, library, scheduler, on_failure
        self._noted_revision = game.revision
        self._safe_revision: int | None = None  # the last that was saved or downloaded
        self._turn, self._moves = turn_of(game.tree.tip), game.tree.moves
        self._credit, self._credited_at = _BURST, monotonic()
        self._is_waiting = self._will_try_again = False
        self._failing_in: Library | None = None

    @property
    def is_enabled(self) -> bool:
        return self._library() is not None

    def review_file(self) -> ReviewFile | None:
        """Where the game's review is kept, if the game is."""
        library = self._library()
        return library.review_file(self._game) if library else None

    def note_shown(self) -> None:
        """Puts the game first in the library as it comes onto a board. A failure waits for the next save."""
        with self._game.lock, suppress(OSError, ValueError):
            if library := self._library():
                library.put_first(self._game)
                self._safe_revision = self._game.revision

    def note_downloaded(self) -> None:
        """Counts the game as safe, so that a player whose disk is full can still go on to another."""
        self._safe_revision = self._game.revision

    def note_change_among_guests(self) -> None:
        """Saves in mid-turn too: what guests have seen must outlast the kernel."""
        self.note_change(may_wait=False)

    def note_change(self, *, may_wait: bool = True) -> None:
        """Saves at once if a turn has ended or a comment or a line has changed, and otherwise soon."""
        with self._game.lock:
            game, turn = self._game, turn_of(self._game.tree.tip)
            if self._noted_revision == game.revision:
                return
            is_mid_turn = turn == self._turn and game.tree.moves != self._moves and not game.state.is_over
            self._noted_revision, self._turn, self._moves = game.revision, turn, game.tree.moves
        now = monotonic()
        self._credit, self._credited_at = min(_BURST, self._credit + _SHARE * (now - self._credited_at)), now
        if not (is_mid_turn and may_wait) and self._credit > 0:
            self.save_or_report()
            self._credit -= monotonic() - now
        elif not self._is_waiting:
            self._is_waiting = True
            self._scheduler.later(_SOON, self._catch_up)

    def save_before_leaving(self) -> None:
        """Saves what is still unsaved. Raises `OSError` if that fails and a person's work would be lost."""
        library = self._library()
        try:
            self._save(library)
        except OSError:
            if (
                self._safe_revision != self._game.revision
                and library
                and library.is_worth_keeping(self._game)
            ):
                raise

    def save_or_report(self) -> None:
        """Saves what is still unsaved. A failure is reported, and the save is tried again until it works."""
        library = self._library()
        try:
            self._save(library)
        except OSError as error:
            if self._failing_in is None:
                self._failing_in = library
                atexit.register(self._try_again)
                self._on_failure(error)
            if not isinstance(error.__cause__, ValueError):  # waiting makes no game smaller
                self._try_again_later()

    def _try_again_later(self) -> None:
        if self._scheduler.is_running and not self._will_try_again:
            self._will_try_again = True
            self._scheduler.later(_AGAIN, self._try_again)

    def _try_again(self) -> None:
        self._will_try_again = False
        try:
            self._save(self._failing_in)
        except OSError:
            self._try_again_later()

    def _save(self, library: Library | None) -> None:
        with self._game.lock:
            if library is None or (self._safe_revision == self._game.revision and not self._failing_in):
                return
            try:
                library.save(self._game)
            except ValueError as error:  # the game is beyond the limits of a file
                raise OSError(str(error)) from error
            self._safe_revision = self._game.revision
            if self._failing_in:
                self._failing_in = None
                atexit.unregister(self._try_again)
                self._on_failure(None)

    def _catch_up(self) -> None:
        self._is_waiting = False
        self.save_or_report()

"""One game being played. What belongs to the game, and not to one screen, lives here and only here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Protocol
from weakref import WeakKeyDictionary, WeakValueDictionary

from ..game import Game
from ..game.excerpts import reaches_the_end
from ..game.tree import Node
from ..record import load
from ..storage.paths import FilePath
from .autosave import Autosaver, FindLibrary
from .bot_driver import BotDriver, Pacing, RunBot, Workplace
from .company import Company
from .concealment import ConcealedLine
from .jobs import Job
from .scheduling import Scheduler


class Onlooker(Protocol):
    """A viewer, as far as its match knows it. The match calls it from any thread."""

    @property
    def is_watching(self) -> bool:
        """Whether somebody may be looking. Bots play only then."""

    @property
    def holds_bots(self) -> bool:
        """Whether the game is to wait, as it does behind the editor."""

    @property
    def saves(self) -> bool: ...

    def note_change(self) -> None: ...

    def note_failed_save(self, error: OSError | None) -> None: ...


class Match:
    """A game with its bots, their pace, and its saving. It starts no thread, and keeps no viewer alive."""

    def __init__(self, game: Game, scheduler: Scheduler, run_bot: RunBot, library: FindLibrary) -> None:
        self.game = game
        self.company: Company | None = None
        self._home = Workplace(scheduler, run_bot)
        self.bots = BotDriver(game, self._home, self._may_bots_play, self._announce)
        self.autosaver = Autosaver(game, library, scheduler, self._report_failed_save)
        self._viewers: WeakKeyDictionary[Onlooker, None] = WeakKeyDictionary()  # a set that keeps its order
        self._lines: dict[frozenset[int], ConcealedLine] = {}
        with game.lock:
            self._has_ended = reaches_the_end(game.tree.root)
            game.watch(self._announce)

    @property
    def has_ended(self) -> bool:
        """Whether the end was ever reached. Hands that were shown then stay open, whatever is tried later."""
        self._has_ended = self._has_ended or self.game.state.is_over
        return self._has_ended

    def join(self, viewer: Onlooker, wanted: Pacing) -> None:
        """Adds a viewer. Where others are watching, what it leaves at the default stays as they have it."""
        with self.changing():
            if any(other.is_watching for other in self._viewers):
                current = self.bots.pacing
                pace = current.pace if wanted.pace == Pacing().pace else wanted.pace
                wanted = Pacing(pace, wanted.paused or current.paused)
            self._viewers[viewer] = None
            self.bots.set_pacing(wanted)

    def leave(self, viewer: Onlooker) -> None:
        with self.game.lock:
            self._viewers.pop(viewer, None)
        self.bots.wake()

    def admit(self, company: Company, workplace: Workplace) -> None:
        """Opens the match to guests. The bots move to their loop, which no busy cell holds up."""
        with self.changing():
            self.company = company
            self.bots.move_to(workplace)

    def dismiss_company(self) -> None:
        with self.changing():
            self.company = None
            self.bots.move_to(self._home)

    def set_pacing(self, pacing: Pacing) -> None:
        with self.changing():
            self.bots.set_pacing(pacing)

    def set_paused(self, paused: bool) -> None:
        with self.changing():
            self.bots.set_pacing(self.bots.pacing._replace(paused=paused))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the game's lock for a change to the match, of which each viewer is told afterwards."""
        with self.game.lock:
            yield
            self.game.lock.afterwards(self._announce)

    def line_as_seen(self, face_up: frozenset[int]) -> Sequence[Node]:
        """Returns the current line without the other hands' cards. It is good while the lock is held."""
        if len(face_up) == len(self.game.players):
            return self.game.tree.line
        if face_up not in self._lines:
            self._lines[face_up] = ConcealedLine(face_up)
        return self._lines[face_up].follow(self.game.tree)

    def _may_bots_play(self) -> bool:
        watching = [viewer for viewer in self._viewers if viewer.is_watching]
        if self.company:  # no screen of the host's keeps guests waiting
            return not self.company.awaits_consent(self.game) and any(
                not each.holds_bots for each in watching
            )
        return bool(watching) and not any(viewer.holds_bots for viewer in watching)

    def _announce(self) -> None:
        """Tells the viewers of a change, then the bots and the autosaver, so that the view comes first.

        Among guests the game is saved before anybody is told.
        """
        lock = self.game.lock
        with lock:
            self._has_ended = self.has_ended
            if self.company:
                lock.afterwards(self.autosaver.note_change_among_guests)
            for viewer in self._viewers:
                lock.afterwards(viewer.note_change)
            lock.afterwards(self.bots.wake)
            if any(viewer.saves for viewer in self._viewers):
                lock.afterwards(self.autosaver.note_change)

    def _report_failed_save(self, error: OSError | None) -> None:
        with self.game.lock:
            for viewer in self._viewers:
                if viewer.saves:
                    self.game.lock.afterwards(partial(viewer.note_failed_save, error))


class Matches:
    """Finds the one match of each game. A match lasts as long as one of its viewers does.

    Unless another way is given, bots think in slices on the scheduler.
    """

    def __init__(self, scheduler: Scheduler, library: FindLibrary, run_bot: RunBot | None = None) -> None:
        self.library = library
        self._scheduler = scheduler
        self._run_bot = run_bot or partial(Job, scheduler)
        self._by_game: WeakValueDictionary[int, Match] = WeakValueDictionary()
        self._lock = Lock()

    def open_path(self, path: FilePath) -> Game:
        """Opens a saved game for a board. One of the library's goes on in its own file."""
        library = self.library()
        return library.open_path(path) if library else load(path)

    def of(self, game: Game) -> Match:
        with game.lock, self._lock:
            match = self._by_game.get(id(game))
            if match is None:
                match = self._by_game[id(game)] = Match(game, self._scheduler, self._run_bot, self.library)
            return match

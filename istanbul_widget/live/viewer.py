"""One screen's side of a game: it takes a page's messages, and builds the view that the page draws."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import msgspec

from ..game import Game
from ..game.watchers import GameLock
from ..locales import languages, say
from ..view.words import Words, words
from . import protocol
from .access import Access, Role
from .bot_driver import PACES, Pacing
from .company import Inviter
from .game_screen import GameScreen, ViewerParts
from .jobs import ViewerJobs
from .library import told_of_lost_bots
from .match import Match, Matches
from .navigator import Navigator
from .output import Output
from .pages import Pages
from .pointing import Pointing
from .protocol import AboutPosition, Message, Query, View
from .scheduling import Call, Scheduler
from .screen import Handlers, Notice, Settings, Thinker
from .secrets import may_send, told_of


class HostLink(NamedTuple):
    """What a host hands its viewer. `on_change` is called on the host's loop, outside the game's lock.

    `name_game` gives an expression for the game in the user's own code, or "". A host that can serve guests
    has a way to `invite` them.
    """

    scheduler: Scheduler
    on_change: Call = lambda: None
    is_connected: Callable[[], bool] = lambda: True
    log: logging.Logger = logging.getLogger("istanbul_widget")
    name_game: Callable[[], str] = lambda: ""
    invite: Inviter | None = None


class Viewer:
    """Belongs to its host's loop: only the methods that a match calls may be called from another thread."""

    def __init__(
        self, matches: Matches, host: HostLink, access: Access, settings: Settings | None = None
    ) -> None:
        self._matches, self._host, self._access = matches, host, access
        self.settings, self.pages, self.output = settings or Settings(), Pages(), Output()
        self.pointing = Pointing()
        jobs = ViewerJobs(host.scheduler, self.note_change, self.report_error)
        library = matches.library if access.role == Role.HOST else None
        self.screens = Navigator(self.settings, self.pages, jobs, library, self._open_board)
        self.screens.show_game(None)
        self._parts = ViewerParts(self.settings, self.pages, jobs, count(1), host.name_game, host.invite)
        self._own_lock = GameLock()  # while there is no game
        self._pacing = Pacing()  # likewise
        self._notice = self._refusal = self._save_failure = ""
        self._last_view: View | None = None
        self._is_stale, self._changes_under_way = False, 0

    @property
    def game(self) -> Game | None:
        return self.screens.game

    @property
    def match(self) -> Match | None:
        return self.screens.board.match if self.screens.board else None

    @property
    def lock(self) -> GameLock:
        return self.game.lock if self.game else self._own_lock

    @property
    def pacing(self) -> Pacing:
        return self.match.bots.pacing if self.match else self._pacing

    @property
    def hands_are_open(self) -> bool:
        return self.screens.board is None or self.screens.board.is_open

    @property
    def role(self) -> Role:
        return self._access_now().role

    @property
    def is_working(self) -> bool:
        """Whether the view is about to change by itself, through a bot or a search."""
        with self.lock:
            return self._parts.jobs.are_running or (self.match is not None and self.match.bots.is_playing)

    # From the page

    def receive(self, envelope: object) -> dict[str, object] | None:
        """Handles `{"n": number, "message": ...}`, and returns the reply to send.

        Even a refused message gets one, so that the page can tell it from a host that is gone.
        """
        if not isinstance(envelope, dict):
            return None
        message, number = protocol.read_message(envelope.get("message")), envelope.get("n")
        late = {"isLate": True} if self._is_late(message) else {}
        answer = msgspec.to_builtins(self.handle(message) if message else None, str_keys=True)
        return {"type": "answer", "n": number, "answer": answer, **late} if isinstance(number, int) else None

    def handle(self, message: Message) -> object:
        """Carries a message out, and returns a query's answer. What goes wrong is shown on the board."""
        try:
            with self.lock:
                handler = self._handlers().get(type(message))
                if handler is None or not self._accepts(message):
                    return None
                if isinstance(message, Query):
                    return handler(message)
                with self.changing():
                    if isinstance(message, AboutPosition) and self._notice == self._refusal:
                        self._notice = ""  # the player has gone on
                    if isinstance(message, protocol.Act) and message.place:
                        self.pointing.note_chosen(message.place)
                    handler(message)
        except Notice as notice:
            self._refusal = str(notice)
            self.show_notice(self._refusal)
        except Exception as error:
            self.report_error(error)
        return None

    def _accepts(self, message: Message) -> bool:
        return may_send(type(message), self._access_now(), self.match) and not self._is_late(message)

    def _access_now(self) -> Access:
        return self.screens.board.access() if self.screens.board else self._access

    def _is_late(self, message: Message | None) -> bool:
        with self.lock:
            return isinstance(message, AboutPosition) and message.revision != self._revision()

    def _handlers(self) -> Handlers:
        return {
            protocol.Arrive: self._take_arrival,
            protocol.Depart: lambda message: self.pages.depart(message.page),
            protocol.DismissNotice: lambda _: self.show_notice(""),
            protocol.ClearOutput: lambda _: self._clear_output(),
            protocol.SetLanguage: self._take_language,
            protocol.SetStudy: lambda message: setattr(self.settings, "study", message.on),
            protocol.SetCoach: lambda message: setattr(self.settings, "coach", message.on),
            protocol.SetPace: self._take_pace,
            protocol.Pause: lambda message: self.set_pacing(paused=message.on),
            **self.pointing.handlers(),
            **self.screens.handlers(),
        }

    def _take_arrival(self, message: protocol.Arrive) -> None:
        """A page that is new, as after a reload, may have somebody else in front of it."""
        if self.screens.board and message.page not in self.pages:
            self.screens.board.cursor.show_hand(False)
        self.pages.arrive(message.page, message.shape)

    def _take_language(self, message: protocol.SetLanguage) -> None:
        if message.lang in languages():
            self.set_language(message.lang)

    def _take_pace(self, message: protocol.SetPace) -> None:
        if message.pace in PACES:
            self.set_pacing(pace=message.pace)

    # From the host

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the game's lock for changes to the viewer, after all of which the host is told once."""
        with (lock := self.lock):
            self._changes_under_way += 1
            try:
                yield
            finally:
                self._changes_under_way -= 1
                self._is_stale = True
                lock.afterwards(self._catch_up)
                if self.match:
                    lock.afterwards(self.match.bots.wake)

    def show(self, game: Game | None, step: int | None = None) -> None:
        with self.changing():
            self.screens.show_game(game)
            if self.screens.board and step is not None:
                self.screens.board.cursor.seek(step)

    def show_links(self) -> None:
        with self.changing():
            if self.screens.board:
                self.screens.board.show_links()

    def set_language(self, lang: str) -> None:
        self.settings.lang = lang

    def set_autosave(self, is_on: bool) -> None:
        self.settings.autosave = is_on
        if is_on and self.match:
            self.match.autosaver.save_or_report()

    def set_pacing(self, *, pace: str | None = None, paused: bool | None = None) -> None:
        self._pacing = Pacing(pace or self.pacing.pace, self.pacing.paused if paused is None else paused)
        if self.match:
            self.match.set_pacing(self._pacing)

    def show_notice(self, text: str) -> None:
        """Shows a notice on the board until it is dismissed."""
        with self.changing():
            self._notice = text

    def report_error(self, error: BaseException) -> None:
        """Logs an error and shows a notice, since a host shows no error from a handler or a timer."""
        self._host.log.error("Error on an Istanbul board", exc_info=error)
        self._host.scheduler.run(lambda: self.show_notice(self._notice_of(error)))

    def view(self) -> View:
        """Builds the view. If that fails, the last one stays, with a notice."""
        with self.lock:
            view = View(self._revision(), self._notice, self._printed() + self.output.text)
            try:
                self._fill(view)
            except Exception as error:
                if self._last_view is None:
                    raise
                self._host.log.error("Error in the view of an Istanbul board", exc_info=error)
                return msgspec.structs.replace(self._last_view, notice=self._notice_of(error))
            if self.screens.board:
                self.screens.board.note_drawn()
            self._last_view = view
            return view

    def words(self) -> Words:
        return words(self.settings.lang, *self.screens.rules_shown)

    # From the match, on any thread

    @property
    def is_watching(self) -> bool:
        return self._host.is_connected() and self.pages.are_watched

    @property
    def holds_bots(self) -> bool:
        return self.screens.cover is not None

    @property
    def saves(self) -> bool:
        return self.settings.autosave and self._host.is_connected()

    def note_change(self) -> None:
        self._is_stale = True
        self._host.scheduler.run(self._catch_up)

    def note_failed_save(self, error: OSError | None) -> None:
        """Shows why the game cannot be saved, or with `None` takes that notice away again."""
        self._host.scheduler.run(lambda: self._show_save_failure(error))

    # Within

    def _show_save_failure(self, error: OSError | None) -> None:
        if error and not self._access.is_guest:  # the error names the host's folders
            self._save_failure = say(
                self.settings.lang, "ask.trouble.autosave", error=error.strerror or error
            )
            self.show_notice(self._save_failure)
        elif self._notice == self._save_failure:
            self.show_notice("")

    def _catch_up(self) -> None:
        if self._changes_under_way or not self._is_stale:
            return
        with self.lock:
            self._changes_under_way += 1
            try:
                if board := self.screens.board:
                    board.cursor.catch_up()
                    (board.catch_up if self._host.is_connected() else board.stop)()
                if isinstance(cover := self.screens.cover, Thinker):
                    (cover.catch_up if self.is_watching else cover.stop)()
            except Exception as error:
                self.report_error(error)
            finally:
                self._changes_under_way -= 1
                self._is_stale = False
        self._host.on_change()

    def _open_board(self, game: Game | None) -> GameScreen | None:
        self._pacing, self._notice = self.pacing, ""
        if old := self.screens.board:
            old.stop()
            if self.settings.autosave:
                old.match.autosaver.save_or_report()  # at once, or it would later overtake the new game
            old.match.leave(self)
        if game is None:
            return None
        match = self._matches.of(game)
        with game.lock:
            match.join(self, self._pacing)
            board = self._board_for(match)
            if (library := self._matches.library()) and not self._access.is_guest:
                self._notice = told_of_lost_bots(library, game, self.settings.lang) or self._notice
            if self.settings.autosave:
                match.autosaver.note_shown()
            return board

    def _board_for(self, match: Match) -> GameScreen:
        return GameScreen(match, self._access, self._parts)

    def _fill(self, view: View) -> None:
        if screen := self.screens.cover or self.screens.board:
            screen.fill(view)
        view.pointing = self.pointing.view()

    def _revision(self) -> str:
        board = None if self.screens.cover else self.screens.board
        return f"{self.screens.changes}.{board.revision if board else ''}"

    def _printed(self) -> str:
        """What users' bots have printed is for the host, who wrote them: it may name their cards."""
        return self.match.bots.printed.text if self.match and self.role == Role.HOST else ""

    def _clear_output(self) -> None:
        self.output.clear()
        if self.match and self.role == Role.HOST:
            with self.match.changing():
                self.match.bots.printed.clear()

    def _notice_of(self, error: BaseException) -> str:
        may_hear_all = self.hands_are_open and not self._access.is_guest
        return say(self.settings.lang, "ask.trouble.error", error=told_of(error, hands_are_open=may_hear_all))

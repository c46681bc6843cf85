"""One viewer at one match: the board, with the features that stand around it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..game.tree import Node
from ..view.choices import panels
from ..view.game import game_view
from ..view.inspector import inspection
from ..view.log import LogEntry
from ..view.opening import entries_with_opening
from ..view.timeline import timeline
from ..view.viewpoint import Viewpoint
from . import protocol, secrets
from .access import Access, Role, people_of
from .among_guests import AmongGuests
from .analysis import Analyst
from .bot_driver import PACES
from .company import Door, Inviter
from .consent import Consent
from .cursor import Cursor
from .exports import replay_file, replay_plan
from .files import game_file
from .hints import Hints, may_ask
from .inviting import Inviting
from .jobs import ViewerJobs
from .lines import Lines
from .marking import marking_handlers
from .match import Match
from .moves import Moves
from .pages import Pages
from .protocol import Controls, GameFile, View
from .review import Reviewer
from .screen import Handlers, Settings
from .slip_warnings import SlipWarnings

_OLDER_TURNS = 30


class ViewerParts(NamedTuple):
    """What a viewer hands each of its game screens. `ids` names lines and comments for the page."""

    settings: Settings
    pages: Pages
    jobs: ViewerJobs
    ids: Iterator[int]
    name_game: Callable[[], str]
    invite: Inviter | None


class GameScreen:
    """It is made anew for each game, so nothing of one game can linger into the next."""

    def __init__(self, match: Match, access: Access, parts: ViewerParts) -> None:
        settings, pages, jobs, ids, self._name_game, invite = parts
        self.match, self._own_access, self.cursor = match, access, Cursor(match.game)
        self._game, self._settings, self._pages = match.game, settings, pages
        self._first_moves, self._first_revision = match.game.tree.moves, match.game.revision
        self._drawn: Node | None = None
        retried = access.played_seats(match.game) if access.role == Role.HOST else frozenset()
        consent = Consent(match, self.access)
        self._moves = Moves(match, self.access, self.cursor, self.viewpoint, consent)
        self._among_guests = AmongGuests(match, self.access, consent, self.viewpoint)
        self._inviting: Inviting | None = None
        if invite and access.role == Role.HOST and match.game.dice == "auto":
            self._inviting = Inviting(settings, self._door, partial(invite, match.game))
        self._lines = Lines(match, self.cursor, self.viewpoint, ids)
        self._hints, self._slips = Hints(jobs, self.viewpoint), SlipWarnings(jobs)
        self._reviewer = Reviewer(match, settings, self.cursor, self._hints, jobs, self.viewpoint, retried)
        self._analyst = Analyst(jobs, pages, self.viewpoint, self.may_analyze, self._moves.try_out)

    @property
    def revision(self) -> str:
        """Counts from this screen's start, so that it tells nothing of how the game came to be.

        At a past step it stays as it is while the game goes on, since a click there still means the same.
        """
        if self.cursor.is_past:
            return f"past.{self.cursor.jumps}"
        return f"{self._game.tree.moves - self._first_moves}.{self.cursor.node.number}"

    @property
    def is_open(self) -> bool:
        return secrets.is_open(self.match, study=self._settings.study)

    def access(self) -> Access:
        """Until the game has ended, guests have their seats to themselves."""
        company = None if self.match.has_ended else self.match.company
        return company.narrowed(self._own_access) if company else self._own_access

    def show_links(self) -> None:
        if self._inviting:
            self._inviting.is_shown = True

    def may_analyze(self) -> bool:
        return secrets.may_analyze(self.match, study=self._settings.study)

    def viewpoint(self) -> Viewpoint:
        lang, study = self._settings.lang, self._settings.study
        return secrets.viewpoint_of(self.match, self.access(), self.cursor, lang, study=study)

    def handlers(self) -> Handlers:
        return {
            protocol.Seek: lambda message: self.cursor.seek(message.step),
            protocol.OlderTurns: self._older_turns,
            protocol.Inspect: lambda _: inspection(self.viewpoint(), self._name_game()),
            protocol.SkipBots: self._skip_bots,
            protocol.Download: self._download,
            protocol.PlanReplay: lambda wish: replay_plan(self._game, wish, self._settings.lang),
            protocol.ExportReplay: lambda wish: replay_file(self._game, wish, self._settings.lang),
            protocol.PlayOutVerdict: self._play_out_verdict,
            **self._moves.handlers(),
            **self._lines.handlers(),
            **marking_handlers(self._game, self.cursor),
            **(self._hints.handlers() if secrets.may_be_helped(self.match) else {}),
            **self._reviewer.handlers(),
            **self._analyst.handlers(),
            **self._among_guests.handlers(),
            **(self._inviting.handlers() if self._inviting else {}),
        }

    def catch_up(self) -> None:
        """Starts and stops what the position shown calls for, so that building a view need start nothing."""
        viewpoint, may_be_helped = self.viewpoint(), secrets.may_be_helped(self.match)
        if not may_be_helped:
            self._hints.stop()
        self._hints.catch_up(viewpoint)
        self._analyst.catch_up(viewpoint)
        self._slips.catch_up(viewpoint, is_on=self._settings.coach and may_be_helped)
        self._among_guests.catch_up(study=self._settings.study)

    def stop(self) -> None:
        for feature in (self._hints, self._slips, self._reviewer, self._analyst):
            feature.stop()
        self._among_guests.catch_up(study=False)

    def start_review(self, seat: int | None = None) -> None:
        with self._game.lock:
            self._reviewer.start(seat)

    def note_drawn(self) -> None:
        """Remembers the step that the page has been sent, from which the next view is animated."""
        self._drawn = self.cursor.node

    def fill(self, view: View) -> None:
        viewpoint, drawn = self.viewpoint(), self._drawn
        choices = panels(viewpoint) if viewpoint.acts else {}
        hint = self._hints.view(viewpoint, choices)
        self._slips.add_questions(viewpoint, choices, hint)
        since = drawn.number if drawn and self._game.tree.on_line(drawn) else None
        view.game = game_view(viewpoint, since, self._pages.shape, choices)
        view.controls = self._controls(viewpoint)
        view.timeline = timeline(viewpoint.line, viewpoint.step)
        view.hint, view.review = hint, self._reviewer.status()
        view.analysis = self._analyst.view(viewpoint)
        view.company = self._among_guests.view(viewpoint)
        if self._inviting:
            company = self.match.company
            view.inviting = self._inviting.view(company.link_changes if company else 0)
            view.inviting.is_suggested = company is not None or len(people_of(self._game)) > 1
        self._pages.add_narrow_scene(view, viewpoint.state, viewpoint.lang)

    def _controls(self, viewpoint: Viewpoint) -> Controls:
        game, access, bots = self._game, self.access(), self.match.bots
        sets_pace = secrets.may_send(protocol.SetPace, access, self.match) and any(
            seat.bot for seat in game.players
        )
        may_be_helped, failure = secrets.may_be_helped(self.match), bots.failure
        fork = self._lines.fork() if access.role == Role.HOST and self.may_analyze() else None
        return Controls(
            undo=self._moves.undo_kind(),
            redo=self._moves.redo_point() is not None,
            is_host=access.role == Role.HOST,
            is_spectator=access.role == Role.SPECTATOR,
            is_guest=access.is_guest,
            own_seat=access.own_seat(game),
            is_for_one_seat=access.seat is not None,
            study=self._settings.study,
            coach=self._settings.coach,
            may_be_helped=may_be_helped,
            can_ask_hint=may_be_helped and may_ask(viewpoint),
            can_download=secrets.may_send(protocol.Download, access, self.match),
            download_has_secrets=not secrets.is_open(self.match, study=False),
            keeps_old_game=self._settings.autosave and self.match.autosaver.is_enabled,
            pace=bots.pacing.pace,
            paces=list(PACES) if sets_pace else [],
            paused=bots.pacing.paused,
            bot_to_act=game.bot_to_act() is not None,
            bots_gave_up=game.is_abandoned,
            bot_trouble=secrets.told_of_bot(failure, viewpoint, is_guest=access.is_guest) if failure else "",
            changes=game.revision - self._first_revision,
            variation_from=fork.number if fork else None,
        )

    def _door(self) -> Door | None:
        return self.match.company.door if self.match.company else None

    def _older_turns(self, message: protocol.OlderTurns) -> list[LogEntry]:
        viewpoint = self.viewpoint()
        if message.before > viewpoint.step:
            return []
        return entries_with_opening(viewpoint, viewpoint.line[message.before], _OLDER_TURNS)

    def _download(self, _: protocol.Download) -> GameFile:
        file = game_file(self._game)
        if self._own_access.role == Role.HOST:
            self.match.autosaver.note_downloaded()
        return file

    def _play_out_verdict(self, message: protocol.PlayOutVerdict) -> None:
        if decision := self._reviewer.key_decision(message.turn):
            self.cursor.seek(decision.node.number)
            self._analyst.play_out_verdict(decision)

    def _skip_bots(self, _: protocol.SkipBots) -> None:
        with self.match.changing():
            self.match.bots.skip_ahead()

"""The course: a viewer that also shows lessons, their map, and a coached game."""

from contextlib import suppress
from dataclasses import replace

from ..game import Game, Seat
from ..locales import say
from ..teaching.attempt import Attempt
from ..teaching.classroom import report_file
from ..teaching.coursework import Coursework
from ..teaching.novelties import Introductions
from ..teaching.progress_file import learner_key
from ..view.course import CourseView, course_map, lesson_card, novelty_note
from ..view.viewpoint import Viewpoint
from ..view.words import labels
from .access import HOST, Access, Role
from .game_screen import GameScreen, ViewerParts
from .match import Match, Matches
from .protocol import (
    AskInLesson,
    DismissNovelty,
    GameFile,
    HandIn,
    Navigate,
    OpenLesson,
    Reply,
    RollTrial,
    View,
)
from .screen import Handlers, Settings
from .viewer import HostLink, Viewer

FIRST_RIVALS = ("bot:easy", "bot:easy")


class LessonScreen(GameScreen):
    """A try at a lesson, which takes clicks only where it stands, and only until it is solved or lost."""

    def __init__(
        self, work: Coursework, attempt: Attempt, match: Match, access: Access, parts: ViewerParts
    ) -> None:
        # As a player, so that a lesson has no set-up screen, no rematch, no editor and no study mode.
        super().__init__(match, access._replace(role=Role.PLAYER), parts)
        self._work, self._attempt = work, attempt

    @property
    def revision(self) -> str:
        """Rolling more changes no button, so quick clicks on it all count."""
        quiz = self._attempt.quiz
        asking = quiz.current
        asked = f".{quiz.passed}.{len(asking.replies)}.{asking.is_settled:d}" if asking else ""
        return super().revision + asked

    def viewpoint(self) -> Viewpoint:
        viewpoint, attempt = super().viewpoint(), self._attempt
        is_live = not (viewpoint.is_past or attempt.quiz.current) and attempt.status == "playing"
        return replace(viewpoint, acts=viewpoint.acts and is_live, tells_means=not attempt.script.expectation)

    def may_analyze(self) -> bool:
        return False

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            AskInLesson: self._ask,
            Reply: lambda message: self._work.answer(message.text),
            RollTrial: lambda message: self._work.roll(message.times),
        }

    def fill(self, view: View) -> None:
        super().fill(view)
        if view.course and view.game:
            view.course.lesson = lesson_card(self._work, self._attempt, self.viewpoint(), view.game.panels)

    def _ask(self, message: AskInLesson) -> None:
        match message.ask:
            case "hint":
                self._work.ask_for_hint()
            case "take_back":
                self._attempt.take_back()
            case "answer":
                self._work.give_up_question()
            case "go_on":
                self._attempt.quiz.go_on()


class CoachedScreen(GameScreen):
    """A real game in which, while the coach is on, each novelty is explained as it first matters."""

    def __init__(
        self, work: Coursework, introductions: Introductions, match: Match, access: Access, parts: ViewerParts
    ) -> None:
        super().__init__(match, access, parts)
        self._work, self._introductions = work, introductions

    def handlers(self) -> Handlers:
        return {**super().handlers(), DismissNovelty: lambda _: self._introductions.dismiss()}

    def catch_up(self) -> None:
        super().catch_up()
        if self._is_coaching(viewpoint := self.viewpoint()):
            self._introductions.decide(viewpoint.state)

    def fill(self, view: View) -> None:
        super().fill(view)
        viewpoint, novelty = self.viewpoint(), self._introductions.shown
        if view.course and novelty and self._is_coaching(viewpoint):
            view.course.novelty = novelty_note(self._work, novelty, viewpoint)

    def _is_coaching(self, viewpoint: Viewpoint) -> bool:
        return (
            self._settings.coach and viewpoint.acts and not (viewpoint.is_past or viewpoint.state.is_chance)
        )


class MapScreen:
    """The list of chapters and lessons."""

    def __init__(self, work: Coursework, settings: Settings, *, can_return: bool) -> None:
        self._work, self._settings, self._can_return = work, settings, can_return

    def handlers(self) -> Handlers:
        return {HandIn: self._hand_in}

    def _hand_in(self, message: HandIn) -> GameFile:
        report = self._work.report(self._settings.lang, message.name)
        return GameFile(report_file.file_name(report), report_file.encode(report))

    def fill(self, view: View) -> None:
        if view.course:
            view.course.map = course_map(self._work, self._settings.lang, can_return=self._can_return)


class CourseViewer(Viewer):
    """A viewer that goes between the map, the lessons and the coached game."""

    def __init__(
        self, matches: Matches, host: HostLink, work: Coursework, settings: Settings, access: Access = HOST
    ) -> None:
        super().__init__(matches, host, access, settings)
        self.work = work
        self._introductions = Introductions(work.has_solved)
        self._real_game: Game | None = None
        self.show_map()

    def open_lesson(self, lesson: str | int) -> None:
        """Starts a lesson, by its id or its number from 1. Raises `ValueError` if there is none."""
        found = self.work.find(lesson)
        with self.changing():
            self.screens.save_or_refuse()
            self.screens.show_game(self.work.open(found, self.settings.lang))

    def open_where_due(self) -> None:
        """A newcomer starts in the first lesson, and one who comes back stays at the map."""
        lessons = self.work.course.lessons
        if len(lessons) == 1 or not any(self.work.progress.of(each).attempts for each in lessons):
            self.open_lesson(1)

    def play_game(self) -> None:
        """Goes back to the learner's unfinished game, also after a restart, or starts a coached one."""
        with self.changing():
            game = self._real_game
            if game is None or game.state.is_over:
                self.screens.save_or_refuse()
                name = self.work.progress.learner or say(self.settings.lang, "lessons.cast.0")
                game = self._kept_game() or Game([Seat(name), *FIRST_RIVALS])
            self.screens.replace_game(game)

    def show_map(self) -> None:
        self.work.progress.refresh()
        self.screens.show_cover(MapScreen(self.work, self.settings, can_return=self.game is not None))

    def set_language(self, lang: str) -> None:
        super().set_language(lang)
        if isinstance(self.game, Attempt):
            self.game.speak(lang)

    def _handlers(self) -> Handlers:
        return {**super()._handlers(), OpenLesson: self._take_lesson, Navigate: self._navigate}

    def _take_lesson(self, message: OpenLesson) -> None:
        if any(lesson.id == message.id for lesson in self.work.course.lessons):
            self.open_lesson(message.id)

    def _navigate(self, message: Navigate) -> None:
        if message.to == "game":
            self.play_game()
        elif message.to == "map" or self.game is None:
            self.show_map()
        else:
            self.screens.show_cover(None)

    def _kept_game(self) -> Game | None:
        """Opens the learner's unfinished game. One that cannot be opened stays listed in the library."""
        library = self._matches.library()
        with suppress(OSError, ValueError):
            if library and (entry := library.unfinished_game_of(learner_key(self.work.progress.learner))):
                return library.open(entry.name)
        return None

    def _board_for(self, match: Match) -> GameScreen:
        """A lesson is neither coached nor saved. A real game is both, until the player says otherwise."""
        game, settings = match.game, self.settings
        if isinstance(game, Attempt):
            settings.coach = settings.autosave = False
            return LessonScreen(self.work, game, match, self._access, self._parts)
        if self.game is None or isinstance(self.game, Attempt):
            settings.coach = settings.autosave = True
        self._real_game = game
        if library := self._matches.library():
            library.claim(game, learner_key(self.work.progress.learner))
        return CoachedScreen(self.work, self._introductions, match, self._access, self._parts)

    def _fill(self, view: View) -> None:
        game_waits = self._real_game is not None and not self._real_game.state.is_over
        view.course = CourseView(
            labels(self.settings.lang, "school"), game_waits=game_waits, is_by_link=self._access.is_guest
        )
        super()._fill(view)

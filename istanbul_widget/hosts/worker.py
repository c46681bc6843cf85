"""A web worker as a host: the viewers behind the site's first page, under Pyodide."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec

from ..drawing.art import symbols
from ..live import protocol
from ..live.access import HOST
from ..live.course import CourseViewer
from ..live.match import Matches
from ..live.scheduling import AsyncioScheduler, Scheduler
from ..live.screen import Settings
from ..live.viewer import HostLink, Viewer
from ..locales import check_language
from ..record.library import autosave_library
from ..teaching.attempt import Attempt
from ..teaching.course import built_in
from ..teaching.coursework import Coursework
from ..teaching.lesson import Course
from ..view.words import Words
from .encoding import encoded

PLAY = "play"
LEARN = "learn"


class Bookmark(msgspec.Struct):
    """Where a viewer stands. The page keeps it, and hands it back after a reload."""

    game: str = ""  # the name of its file in the library
    lesson: str = ""
    coach: bool = False
    pace: str = "normal"


class _Open(msgspec.Struct, tag="open"):
    """Asks for a section's viewer: `PLAY`, `LEARN`, or any other name with a teacher's `course`."""

    section: str
    lang: str
    learner: str = ""
    course: Course | None = None  # checked when the site was built
    bookmark: object = None


class _Deliver(msgspec.Struct, tag="deliver"):
    section: str
    envelope: object


class Worker:
    """Takes the page's requests, and gives `post` its views and answers. All of them are JSON text."""

    def __init__(self, post: Callable[[str], None], scheduler: Scheduler | None = None) -> None:
        self._post, self._scheduler = post, scheduler or AsyncioScheduler()
        self._matches = Matches(self._scheduler, autosave_library)
        self._viewers: dict[str, Viewer] = {}
        self._sent_words: dict[str, Words] = {}
        self._is_at_a_message = False

    def receive(self, text: str) -> None:
        request: _Open | _Deliver = msgspec.json.decode(text, type=_Open | _Deliver)
        if isinstance(request, _Open):
            self._open(request)
            return
        self._is_at_a_message = True
        try:
            reply = self._viewers[request.section].receive(request.envelope)
        finally:
            self._is_at_a_message = False
        if reply:
            self._post(encoded({**reply, "section": request.section}))

    def _open(self, request: _Open) -> None:
        host = HostLink(self._scheduler, partial(self._draw, request.section))
        settings = Settings(check_language(request.lang))
        if request.section == PLAY:
            viewer = Viewer(self._matches, host, HOST, settings)
        else:
            work = Coursework(request.course or built_in(), request.learner)
            viewer = CourseViewer(self._matches, host, work, settings)
        with suppress(msgspec.ValidationError):  # none, or one from another version of the site
            _go_to(viewer, msgspec.convert(request.bookmark, Bookmark))
        self._viewers[request.section] = viewer
        self._draw(request.section)

    def _draw(self, section: str) -> None:
        """Saves what a person did before showing it, since a page can be reloaded at any moment."""
        if (viewer := self._viewers.get(section)) is None:
            return
        if self._is_at_a_message and viewer.match and viewer.settings.autosave:
            viewer.match.autosaver.save_or_report()
        update: dict[str, object] = {"view": viewer.view(), "bookmark": self._bookmark(viewer)}
        if section not in self._sent_words:
            update["art"] = symbols()
        if (words := viewer.words()) is not self._sent_words.get(section):
            update["words"] = self._sent_words[section] = words
        self._post(encoded({"type": "view", "section": section, **update}))

    def _bookmark(self, viewer: Viewer) -> Bookmark:
        bookmark = Bookmark(coach=viewer.settings.coach, pace=viewer.pacing.pace)
        game, library = None if viewer.screens.cover else viewer.game, self._matches.library()
        if isinstance(game, Attempt):
            bookmark.lesson = game.script.lesson.id
        elif game and library:
            bookmark.game = library.name_of(game) or ""
        return bookmark


def _go_to(viewer: Viewer, bookmark: Bookmark) -> None:
    """Opens the lesson or the game again. If it is gone, the viewer stays at its first screen."""
    viewer.handle(protocol.SetPace(bookmark.pace))
    if bookmark.lesson:
        viewer.handle(protocol.OpenLesson(bookmark.lesson))
    elif bookmark.game and (library := autosave_library()):
        with suppress(OSError, ValueError):
            viewer.show(library.open(bookmark.game))
    if not bookmark.lesson:
        viewer.handle(protocol.SetCoach(bookmark.coach))

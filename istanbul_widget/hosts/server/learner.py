"""One member of a class that has joined by link."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from ...live.access import Access, Role
from ...live.course import CourseViewer
from ...live.match import Matches
from ...live.screen import Settings
from ...live.viewer import HostLink
from ...record.library import Library, autosave_library
from ...storage.store import Folder
from ...teaching.attempt import Attempt
from ...teaching.classroom.reports import Work, work_of
from ...teaching.coursework import Coursework
from ...teaching.lesson import Course
from ...view.roll import Standing
from .guest import Guest
from .loop import ServerLoop


class Learner:
    """Belongs to the server's loop, but for `standing`, which is replaced whole before `on_change`.

    Progress and games are kept in a folder of the learner's own, apart from the teacher's.
    """

    def __init__(self, course: Course, name: str, folder: Path, on_change: Callable[[], None]) -> None:
        self.work, self._on_change = Coursework(course, name, Folder(folder)), on_change
        self._library = Library(Folder(folder / "games")) if autosave_library() else None
        self.guest: Guest[CourseViewer] | None = None
        self.standing = Standing(name, solved=self._solved())

    def as_guest(self, loop: ServerLoop, lang: str) -> Guest[CourseViewer]:
        def make_viewer(host: HostLink) -> CourseViewer:
            def note_change() -> None:
                host.on_change()
                self._take_stock()

            matches, settings = Matches(loop, lambda: self._library), Settings(lang, autosave=False)
            access = Access(Role.PLAYER, is_guest=True)
            viewer = CourseViewer(matches, host._replace(on_change=note_change), self.work, settings, access)
            viewer.open_where_due()
            return viewer

        self.guest = self.guest or Guest(loop, make_viewer, lambda _: None)
        return self.guest

    def _solved(self) -> int:
        return sum(self.work.progress.of(each).stars > 0 for each in self.work.course.lessons)

    def _take_stock(self) -> None:
        if self.guest is None:
            return
        old, viewer = self.standing, self.guest.viewer
        game = None if viewer.screens.cover else viewer.game
        lesson = game.script.lesson if isinstance(game, Attempt) else None
        work = work_of(self.work.progress.of(lesson)) if lesson else Work()
        is_same_spell = (old.lesson, old.is_here) == (lesson, self.guest.is_connected)
        self.standing = old._replace(
            is_here=self.guest.is_connected,
            solved=self._solved() if work.stars != old.work.stars else old.solved,
            lesson=lesson,
            work=work,
            since=old.since if is_same_spell else monotonic(),
            is_playing=game is not None,
        )
        if self.standing != old:
            self._on_change()

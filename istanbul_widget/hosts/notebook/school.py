"""The widget of a course."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...live.course import CourseViewer
from ...teaching.attempt import Attempt
from .kernel import SCHEDULER
from .table import STATIC, Table

if TYPE_CHECKING:
    import pandas as pd


class School(Table):
    """A table that also shows lessons and their map, as `learn` makes it."""

    _esm = (STATIC / "course.js").read_text(encoding="utf-8")
    _viewer: CourseViewer

    def open_lesson(self, lesson: str | int) -> None:
        """Starts a lesson, by its id or its number from 1."""
        with SCHEDULER.turn():
            self._viewer.open_lesson(lesson)

    def play_game(self) -> None:
        """Starts the coached game, or goes back to it."""
        with SCHEDULER.turn():
            self._viewer.play_game()

    def results(self) -> pd.DataFrame:
        """Returns a row for each lesson: solved, attempts, hints, the fewest steps, par and stars."""
        work = self._viewer.work
        return work.progress.table(work.course, self.lang)

    def __repr__(self) -> str:
        if self._viewer.screens.cover:
            return "<School showing no board>"
        shown = f"lesson {self.game.script.lesson.id!r}" if isinstance(self.game, Attempt) else "a game"
        return f"<School showing {shown}>"

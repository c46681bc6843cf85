"""The widget of a course."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...game.seats import MAX_NAME, check_text
from ...live.course import CourseViewer
from ...storage.paths import FilePath
from ...teaching.attempt import Attempt
from ...teaching.classroom import report_file
from ...teaching.classroom.reports import name_key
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
        """Returns a row for each lesson: solved, attempts, hints, steps, par, stars, wrong answers, time."""
        work = self._viewer.work
        with SCHEDULER.turn():
            work.keep_time()
        return work.progress.table(work.course, self.lang)

    def hand_in(self, path: FilePath = ".", *, name: str = "") -> Path:
        """Saves the results as a file for the teacher's `gather`, and returns its path.

        `path` is a folder, in which no file is replaced, or a `.csv` file. `name` stands in for `learner`.
        """
        with SCHEDULER.turn():
            report = self._viewer.work.report(self.lang, check_text("name", name, MAX_NAME))
        if not name_key(report.learner):
            raise ValueError(
                'name: your teacher needs to know whose results these are; use hand_in(name="...")'
            )
        return report_file.save(report, path)

    def __repr__(self) -> str:
        if self._viewer.screens.cover:
            return "<School showing no board>"
        shown = f"lesson {self.game.script.lesson.id!r}" if isinstance(self.game, Attempt) else "a game"
        return f"<School showing {shown}>"

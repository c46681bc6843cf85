"""A class's results as tables, as a plot, and as the output of a cell."""

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape
from statistics import median
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...analysis import html
from ...analysis.tables import write_csv
from ...locales import say
from ...storage.paths import FilePath
from ..lesson import Course, in_language
from ..progress import Progress
from . import plot
from .gradebook import Gradebook, Learner
from .reports import Work, report_of

_COUNTS = dict.fromkeys(("stars", "attempts", "hints", "wrong"), "Int64")
_LEARNERS = {"learner": str, "solved": "Int64", **_COUNTS, "minutes": float, "stuck_at": str, "files": str}
_LESSONS = {
    "lesson": str,
    "title": str,
    **dict.fromkeys(("begun", "solved", "stuck", "hints", "wrong"), "Int64"),
    "minutes": float,
    "common_wrong": str,
}
_ROWS = {"learner": str, "lesson": str, "title": str, **_COUNTS, "seconds": "Int64", "last_wrong": str}
_SHOWN = ("learner", "solved", "stars", "wrong", "hints", "minutes", "stuck_at")


class ClassResults:
    """What a class has done, as `gather` returns it. In a cell it shows the notes, the plot and the table."""

    def __init__(self, book: Gradebook, lang: str) -> None:
        self._book, self._lang = book, lang

    @property
    def table(self) -> pd.DataFrame:
        """A row for each learner: lessons solved, stars, tries, hints, wrong answers, minutes, and more."""
        return _frame(map(self._learner_row, self._book.learners), _LEARNERS)

    @property
    def lessons(self) -> pd.DataFrame:
        """A row for each lesson: how many began it, solved it and are stuck, and what they got wrong."""
        return _frame(map(self._lesson_row, self._book.titles), _LESSONS)

    @property
    def rows(self) -> pd.DataFrame:
        """A row for each lesson of each learner who has handed in."""
        rows = (
            {"learner": each.name, "lesson": lesson, "title": self._book.titles[lesson], **work._asdict()}
            for each in self._book.learners
            if not each.is_missing
            for lesson, work in each.work.items()
        )
        return _frame(rows, _ROWS)

    @property
    def notes(self) -> list[str]:
        """A sentence on each file that was left out, merged or is in doubt, and on who is missing."""
        return [note.in_words(self._lang) for note in self._book.notes]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws who is stuck where, and returns the Axes."""
        return plot.plot(self._book, ax, self._lang)

    def to_csv(self, path: FilePath) -> None:
        """Writes `table` for a spreadsheet. Unlike pandas's method, it keeps a name such as `=1+1` text."""
        write_csv(self.table, path)

    def __repr__(self) -> str:
        return "\n".join([self._summary(), *self.notes, self.table[list(_SHOWN)].to_string(index=False)])

    def _repr_html_(self) -> str:
        lang, figure = self._lang, Figure(plot.size_of(self._book), layout="constrained")
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        parts = [f"<p><b>{escape(self._summary())}</b></p><ul>{notes}</ul>"]
        if self._book.learners:
            title = self.plot(figure.add_subplot()).get_title()
            rows = map(self._learner_row, self._book.learners)
            cells = (["" if row.get(column) is None else row[column] for column in _SHOWN] for row in rows)
            heads = (f"classroom.column.{column}" for column in _SHOWN)
            parts += [html.image(figure, title), html.table(lang, heads, cells)]
        return html.section(lang, parts)

    def _summary(self) -> str:
        handed_in = [each for each in self._book.learners if not each.is_missing]
        stuck = sum(each.stuck_at is not None for each in handed_in)
        return say(self._lang, "classroom.summary", count=len(handed_in), stuck=stuck)

    def _learner_row(self, learner: Learner) -> dict[str, object]:
        row = {"learner": learner.name, "stuck_at": "", "files": ", ".join(learner.sources)}
        if learner.is_missing:
            return dict(row)
        work, stuck_at = list(learner.work.values()), learner.stuck_at
        return {
            **row,
            **{column: _total(work, column) for column in _COUNTS},
            "solved": sum(each.stars > 0 for each in work),
            "minutes": _minutes(_total(work, "seconds")),
            "stuck_at": self._book.titles[stuck_at] if stuck_at else "",
        }

    def _lesson_row(self, lesson: str) -> dict[str, object]:
        begun = [each.work[lesson] for each in self._book.learners if each.work[lesson].is_begun]
        times = [each.seconds for each in begun if each.seconds is not None]
        answers = Counter(each.last_wrong for each in begun if each.last_wrong)
        return {
            "lesson": lesson,
            "title": self._book.titles[lesson],
            "begun": len(begun),
            "solved": sum(each.stars > 0 for each in begun),
            "stuck": sum(each.is_stuck for each in begun),
            **{column: _total(begun, column) if begun else 0 for column in ("hints", "wrong")},
            "minutes": _minutes(median(times) if times else None),
            "common_wrong": max(answers, key=answers.__getitem__, default=""),
        }


def results_of(progress: Mapping[str, Progress], course: Course, lang: str) -> ClassResults:
    """The results of a class that is in memory, with a row for each name, in the order given."""
    learners = [Learner(name, (), report_of(own, course, lang).work) for name, own in progress.items()]
    titles = {lesson.id: in_language(lesson.title, lang) for lesson in course.lessons}
    return ClassResults(Gradebook(titles, learners, []), lang)


def _total(work: list[Work], field: str) -> int | None:
    """The sum of what is known; `None` if nothing is."""
    known = [value for each in work if (value := getattr(each, field)) is not None]
    return sum(known) if known else None


def _minutes(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds / 60, 1)


def _frame(rows: Iterable[dict[str, object]], columns: Mapping[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns)).astype(columns)

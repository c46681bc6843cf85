"""What each learner has done, kept between kernels. Trouble with the file never stops a lesson."""

from __future__ import annotations

import hashlib
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from ..game.seats import MAX_NAME, check_text
from ..storage.store import Store, data_folder, store_at
from . import progress_file
from .attempt import stars
from .lesson import Course, Lesson, in_language
from .progress_file import (
    MAX_ANSWER,
    AllResults,
    LessonResult,
    NewerVersion,
    Results,
    best,
    counted,
    learner_key,
    merge,
)
from .script import Script

if TYPE_CHECKING:
    import pandas as pd

FILE_NAME = "progress.json"


class Progress:
    """One learner's results, in a store or else in the user's data folder.

    `is_kept` is false while they cannot be written there.
    """

    def __init__(self, learner: str = "", store: Store | None = None) -> None:
        self.learner = check_text("learner", learner, MAX_NAME).strip()
        self.is_kept = True
        self._store = store or store_at(data_folder())
        self._results: Results = {}  # replaced whole, since a teacher's cell reads it on another thread
        self._lock = threading.Lock()
        try:
            self._take_in(self._read())
        except OSError:
            self.is_kept = False
        except ValueError as error:
            self.is_kept = not isinstance(error, NewerVersion)
            fate = "It will be set aside, and a new one begun" if self.is_kept else "It is left as it is"
            warnings.warn(f"Cannot open {self._store.location(FILE_NAME)}: {error}. {fate}.", stacklevel=2)

    def refresh(self) -> None:
        """Takes in what other kernels have written."""
        with suppress(OSError, ValueError):
            self._take_in(self._read())

    def of(self, lesson: Lesson) -> LessonResult:
        """The learner's result in a lesson, also from before the lesson was mended."""
        result = self._results.get(_key(lesson)) or best(self._before_mending(lesson))
        if result.steps is not None and not result.stars:  # a teacher's lesson in a file of version 1
            return replace(result, stars=stars(result.steps, Script(lesson).par))
        return result

    def tried(self, lesson: Lesson) -> None:
        self._change(lesson, lambda result: counted(result, attempts=1))

    def hinted(self, lesson: Lesson) -> None:
        self._change(lesson, lambda result: counted(result, hints=1))

    def answered_wrong(self, lesson: Lesson, answer: str) -> None:
        kept = answer[:MAX_ANSWER].encode(errors="replace").decode()
        self._change(lesson, lambda result: replace(counted(result, wrong=1), last_wrong=kept))

    def worked(self, lesson: Lesson, seconds: int) -> None:
        self._change(lesson, lambda result: counted(result, seconds=seconds))

    def solved(self, lesson: Lesson, steps: int, slips: int = 0) -> None:
        earned = LessonResult(steps=steps, stars=stars(steps, Script(lesson).par, slips))
        self._change(lesson, lambda result: best([result, earned]))

    def table(self, course: Course, lang: str) -> pd.DataFrame:
        """A row for each lesson of a course."""
        import pandas as pd

        self.refresh()
        rows = []
        for chapter in course.chapters:
            for lesson in chapter.lessons:
                result, par = self.of(lesson), Script(lesson).par
                rows.append(
                    {
                        "learner": self.learner,
                        "chapter": in_language(chapter.title, lang),
                        "lesson": lesson.id,
                        "title": in_language(lesson.title, lang),
                        "solved": result.steps is not None,
                        "attempts": result.attempts,
                        "hints": result.hints,
                        "steps": result.steps,
                        "par": par or None,
                        "stars": result.stars,
                        "wrong": result.wrong,
                        "last_wrong": result.last_wrong,
                        "seconds": result.seconds,
                    }
                )
        return pd.DataFrame(rows).astype({"steps": "Int64", "par": "Int64"})

    def _before_mending(self, lesson: Lesson) -> list[LessonResult]:
        """For a lesson without an id: the results under its number that name no other title."""
        if not lesson.id.isdecimal():
            return []
        return [
            result
            for key, result in self._results.items()
            if key.rpartition("/")[0] == lesson.id and result.title in ("", _title(lesson))
        ]

    def _change(self, lesson: Lesson, change: Callable[[LessonResult], LessonResult]) -> None:
        """Reads, changes and writes under the store's lock, so that kernels lose nothing of each other."""

        def changed() -> LessonResult:
            return replace(change(self.of(lesson)), title=_title(lesson))

        result = None
        try:
            with self._store.locked():
                everyone = self._read_or_set_aside()
                self._take_in(everyone)
                result = changed()
                everyone[learner_key(self.learner)] = {**self._results, _key(lesson): result}
                self._store.write(FILE_NAME, progress_file.encode(everyone))
        except (OSError, NewerVersion):
            self.is_kept = False
        else:
            self.is_kept = True
        with self._lock:
            self._results = {**self._results, _key(lesson): result or changed()}

    def _take_in(self, everyone: AllResults) -> None:
        with self._lock:
            results = dict(self._results)
            merge(results, everyone.get(learner_key(self.learner), {}).items())
            self._results = results

    def _read(self) -> AllResults:
        try:
            return progress_file.decode(self._store.read(FILE_NAME, progress_file.MAX_BYTES))
        except FileNotFoundError:
            return {}

    def _read_or_set_aside(self) -> AllResults:
        """Moves a damaged file to a free name, since somebody may still mend the results that it holds."""
        try:
            return self._read()
        except NewerVersion:
            raise
        except ValueError:
            taken = set(self._store.names())
            names = (f"progress.damaged{f'-{n}' if n > 1 else ''}.json" for n in count(1))
            self._store.rename(FILE_NAME, next(name for name in names if name not in taken))
            return {}


def _key(lesson: Lesson) -> str:
    asked = [(each.kind, each.answer, each.trial) for each in lesson.questions]
    exercise = msgspec.json.encode((lesson.position, lesson.goal, lesson.turns, *asked), order="sorted")
    return progress_file.lesson_key(lesson.id, hashlib.sha256(exercise).hexdigest()[:8])


def _title(lesson: Lesson) -> str:
    """The title that is kept with the result: only a lesson without an id needs one."""
    return in_language(lesson.title, "en") if lesson.id.isdecimal() else ""

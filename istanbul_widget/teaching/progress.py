"""What each learner has done, kept between kernels. Trouble with the file never stops a lesson."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..game.seats import MAX_NAME, check_text
from ..record.atomic import write_atomically
from ..record.folders import data_folder
from .attempt import stars
from .lesson import Course, Lesson, in_language
from .script import Script

if TYPE_CHECKING:
    import pandas as pd

FILE_NAME = "progress.json"

_Count = Annotated[int, Meta(ge=0, le=10**9)]
_writing = Lock()


class LessonResult(Struct, frozen=True, omit_defaults=True):
    attempts: _Count = 0
    hints: _Count = 0
    steps: _Count | None = None  # the fewest in which the lesson was solved


_Results = dict[str, dict[str, LessonResult]]  # by learner, then by lesson


class Progress:
    """One learner's results. `is_kept` turns false while they cannot be written to disk."""

    def __init__(self, learner: str = "") -> None:
        self.learner = check_text("learner", learner, MAX_NAME).strip()
        self.file = data_folder() / FILE_NAME
        self.is_kept = True
        self._results: dict[str, LessonResult] = {}
        self.refresh()

    def refresh(self) -> None:
        """Takes in what other kernels have written."""
        with suppress(OSError, ValueError):
            self._merge(self._read())

    def of(self, lesson: Lesson) -> LessonResult:
        return self._results.get(_key(lesson), LessonResult())

    def tried(self, lesson: Lesson) -> None:
        self._change(lesson, lambda result: replace(result, attempts=result.attempts + 1))

    def hinted(self, lesson: Lesson) -> None:
        self._change(lesson, lambda result: replace(result, hints=result.hints + 1))

    def solved(self, lesson: Lesson, steps: int) -> None:
        self._change(lesson, lambda result: _best(result, LessonResult(steps=steps)))

    def table(self, course: Course, lang: str) -> pd.DataFrame:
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
                        "par": par,
                        "stars": 0 if result.steps is None else stars(result.steps, par),
                    }
                )
        return pd.DataFrame(rows).astype({"steps": "Int64"})

    def _change(self, lesson: Lesson, change: Callable[[LessonResult], LessonResult]) -> None:
        with _writing:
            self.refresh()
            self._results[_key(lesson)] = change(self.of(lesson))
            try:
                self._write()
            except OSError:
                self.is_kept = False
            else:
                self.is_kept = True

    def _merge(self, everyone: _Results) -> None:
        for key, result in everyone.get(self.learner, {}).items():
            self._results[key] = _best(result, self._results.get(key, result))

    def _read(self) -> _Results:
        try:
            return msgspec.json.decode(self.file.read_bytes(), type=_Results)
        except FileNotFoundError:
            return {}
        except (msgspec.MsgspecError, RecursionError) as error:
            raise ValueError(str(error)) from None

    def _write(self) -> None:
        try:
            everyone = self._read()
        except ValueError:
            # It may hold other learners' results, which somebody can still mend.
            self.file.replace(self.file.with_suffix(".damaged.json"))
            everyone = {}
        self.file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.file, msgspec.json.encode({**everyone, self.learner: self._results}).decode())


def _best(one: LessonResult, other: LessonResult) -> LessonResult:
    steps = [result.steps for result in (one, other) if result.steps is not None]
    return LessonResult(
        max(one.attempts, other.attempts), max(one.hints, other.hints), min(steps, default=None)
    )


def _key(lesson: Lesson) -> str:
    """Two teachers may use one id. A result follows the exercise, and outlives a change to its words."""
    exercise = msgspec.json.encode((lesson.position, lesson.goal, lesson.turns), order="sorted")
    return f"{lesson.id}/{hashlib.sha256(exercise).hexdigest()[:8]}"

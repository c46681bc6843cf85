"""The widget of a course."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import traitlets

from ...game import Game, Seat
from ...locales import say, topic
from ...teaching.attempt import Attempt
from ...teaching.coursework import Coursework
from ...teaching.lesson import Lesson
from ..table import STATIC, Table
from ..view import Sight
from . import commands, view

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["School", "commands"]

FIRST_RIVALS = ("bot:easy", "bot:easy")


class School(Table):
    """A table that also shows lessons and their map, as `learn` makes it."""

    _esm = (STATIC / "course.js").read_text(encoding="utf-8")

    def __init__(self, studies: Coursework, lesson: Lesson | None, **traits: Any) -> None:
        self.studies = studies
        self.shows_map = lesson is None
        self.real_game: Game | None = None
        super().__init__(studies.open(lesson, traits["lang"]) if lesson else None, autosave=False, **traits)

    @property
    def attempt(self) -> Attempt | None:
        """The try that is on the board, unless a real game is."""
        return self.game if isinstance(self.game, Attempt) else None

    @property
    def revision(self) -> str:
        return super().revision + "m" * self.shows_map

    @property
    def is_host(self) -> bool:
        """A lesson has no set-up screen, no rematch, no editor and no study mode."""
        return self.attempt is None

    def open_lesson(self, lesson: str | int) -> None:
        """Starts a lesson, by its id or its number from 1."""
        with self._one_redraw():
            self._put(self.studies.open(self.studies.find(lesson), self.lang))

    def play_game(self) -> None:
        """Starts the coached game, or goes back to it."""
        if self.real_game is None or self.real_game.state.is_over:
            self.real_game = Game([Seat(self.studies.progress.learner or self._hero()), *FIRST_RIVALS])
        with self._one_redraw():
            self._put(self.real_game)

    def results(self) -> pd.DataFrame:
        """A row for each lesson: solved, attempts, hints, the fewest steps, par and stars."""
        return self.studies.progress.table(self.studies.course, self.lang)

    def sight(self) -> Sight | None:
        sight, attempt = None if self.shows_map else super().sight(), self.attempt
        if sight and attempt:
            return replace(sight, acts=sight.acts and not sight.is_past and attempt.status == "playing")
        return sight

    def describe(self, sight: Sight | None) -> dict[str, object]:
        course: dict[str, object] = {"labels": topic(self.lang, "school")}
        if self.shows_map:
            course["map"] = view.course_map(self.studies, self.lang, can_return=self.game is not None)
            return {"revision": self.revision, "notice": self._notice, "course": course}
        if sight and self.attempt:
            course["lesson"] = view.lesson_card(self.studies, self.attempt, sight)
        return super().describe(sight) | {"course": course}

    def _hero(self) -> str:
        return say(self.lang, "lessons.cast.0")

    def _put(self, game: Game) -> None:
        self.game, self.shows_map, self.setup = game, False, None

    @traitlets.observe("game")
    def _suit_game(self, change: dict[str, Any]) -> None:
        """A lesson is neither coached nor saved. A real game is both, until the player says otherwise."""
        if self.game is None:
            return
        if self.attempt or change["old"] is None or isinstance(change["old"], Attempt):
            self.coach = self.autosave = self.attempt is None
        if self.attempt is None:
            self.real_game = self.game
        self.shows_map = False
        self.refresh()

    @traitlets.observe("lang")
    def _rename_cast(self, _change: object) -> None:
        if self.attempt:
            self.attempt.speak(self.lang)
            self.refresh()

    def __repr__(self) -> str:
        lesson = f"lesson {self.attempt.script.lesson.id!r}" if self.attempt else repr(self.game)
        return f"<School showing {'its map' if self.shows_map else lesson}>"

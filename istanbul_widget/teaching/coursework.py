"""One learner working through a course: the lesson that is open, its hints, and the results."""

from ..engine import checks
from ..game.tree import Node
from .advice import MOVE, PLACE
from .attempt import Attempt
from .lesson import Course, Lesson
from .progress import Progress
from .script import Script


class Coursework:
    """`hint_level` is how much has been told about the position that the try stands at."""

    def __init__(self, course: Course, learner: str = "") -> None:
        self.course = course
        self.progress = Progress(learner)
        self.attempt: Attempt | None = None
        self.hint_level = 0
        self._knows_idea = False
        self._is_counted = False
        self._noted: Node | None = None

    def find(self, lesson: object) -> Lesson:
        """A lesson by its id, or by its number from 1."""
        lessons = self.course.lessons
        if isinstance(lesson, str):
            by_id = {each.id: each for each in lessons}
            return by_id[checks.choice("lesson", lesson, by_id)]
        return lessons[checks.number("lesson", lesson, 1, len(lessons)) - 1]

    def due(self) -> Lesson | None:
        """The first lesson that is not solved yet."""
        return next((each for each in self.course.lessons if self.progress.of(each).steps is None), None)

    def following(self, lesson: Lesson) -> Lesson | None:
        lessons = self.course.lessons
        return next(iter(lessons[lessons.index(lesson) + 1 :]), None)

    def open(self, lesson: Lesson, lang: str) -> Attempt:
        self.attempt = Attempt(Script(lesson), lang)
        self.hint_level, self._knows_idea, self._is_counted = 0, False, False
        self._noted = self.attempt.tree.tip
        self.attempt.watch(self._note)
        return self.attempt

    def ask_for_hint(self) -> None:
        """The idea is told once; after that, each position has its place and its move."""
        attempt = self.attempt
        if attempt and attempt.awaits_learner and self.hint_level < MOVE:
            self.hint_level = max(self.hint_level + 1, PLACE * self._knows_idea)
            self._knows_idea = True
            self.progress.hinted(attempt.script.lesson)

    def _note(self) -> None:
        """A try counts from its first choice, and ends when it fails, is solved or is begun anew."""
        attempt = self.attempt
        if attempt is None or attempt.tree.tip is self._noted:
            return
        went_on = self._noted is not None and attempt.tree.tip.number > self._noted.number
        self._noted, self.hint_level = attempt.tree.tip, 0
        if went_on and not self._is_counted:
            self._is_counted = True
            self.progress.tried(attempt.script.lesson)
        if attempt.status == "solved":
            self.progress.solved(attempt.script.lesson, attempt.steps_taken)
        if attempt.status != "playing":
            self._is_counted = False

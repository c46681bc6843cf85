"""One learner working through a course: the lesson that is open, its hints, and the results."""

from ..engine import checks
from ..game.tree import Node
from ..storage.store import Store
from .attempt import Attempt
from .classroom.reports import Report, report_of
from .lesson import Course, Lesson
from .lesson_hints import MOVE, PLACE
from .progress import Progress
from .script import Script
from .stopwatch import Stopwatch

KEPT_EVERY = 15  # seconds of work; writing the file at every click would slow the board


class Coursework:
    """A learner's place in a course. `hint_level` is how much has been told about the try's position."""

    def __init__(self, course: Course, learner: str = "", store: Store | None = None) -> None:
        self.course = course
        self.progress = Progress(learner, store)
        self.attempt: Attempt | None = None
        self.hint_level = 0
        self._knows_idea = False
        self._is_counted = False
        self._counted_to: Node | None = None
        self._stopwatch = Stopwatch()
        self._unkept_seconds = 0.0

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

    def has_solved(self, lesson_id: str) -> bool:
        """Whether the course has a lesson with this id, and the learner has solved it."""
        lessons = (each for each in self.course.lessons if each.id == lesson_id)
        return any(self.progress.of(each).steps is not None for each in lessons)

    def following(self, lesson: Lesson) -> Lesson | None:
        """The lesson after this one, if there is one."""
        lessons = self.course.lessons
        return next(iter(lessons[lessons.index(lesson) + 1 :]), None)

    def open(self, lesson: Lesson, lang: str) -> Attempt:
        """Begins a new try at a lesson."""
        self.keep_time()
        self.attempt = Attempt(Script(lesson), lang)
        self._stopwatch.lap(goes_on=True)
        self.hint_level, self._knows_idea, self._is_counted = 0, False, False
        self._counted_to = self.attempt.tree.tip
        self.attempt.watch(self._keep_results)
        return self.attempt

    def ask_for_hint(self) -> None:
        """Goes on to the next hint. The idea is told once; then each position has its place and its move."""
        attempt = self.attempt
        if attempt and (asking := attempt.quiz.current):
            if asking.question.hint and asking.takes_replies and not asking.is_hinted:
                asking.is_hinted = True
                self.progress.hinted(attempt.script.lesson)
        elif attempt and attempt.awaits_learner and self.hint_level < MOVE:
            self.hint_level = max(self.hint_level + 1, PLACE * self._knows_idea)
            self._knows_idea = True
            self.progress.hinted(attempt.script.lesson)
            self.keep_time()

    def answer(self, typed: str) -> None:
        """Answers the open question with a typed number, or with the number of a choice or a place."""
        attempt = self.attempt
        if attempt and (asking := attempt.quiz.current) and asking.reply(typed):
            self._count_try(attempt)
            if not (asking.is_right or asking.question.guess):
                self.count_wrong_answer(
                    f"question {attempt.quiz.passed + 1}: {asking.last_reply_in_english()}"
                )
            self._keep_answers(attempt)

    def roll(self, times: int) -> None:
        """Rolls the open question's trial."""
        if self.attempt and (asking := self.attempt.quiz.current):
            asking.roll(times)
            self._keep_answers(self.attempt)

    def give_up_question(self) -> None:
        """Tells the answer, to a learner who has tried. It counts as a hint."""
        attempt = self.attempt
        if attempt and (asking := attempt.quiz.current) and asking.replies and asking.takes_replies:
            asking.is_given_up = True
            self.progress.hinted(attempt.script.lesson)
            self._keep_answers(attempt)

    def count_wrong_answer(self, answer: str) -> None:
        """Counts a wrong answer in the open lesson. `answer` is for the teacher, and not translated."""
        if self.attempt:
            self._count_try(self.attempt)
            self.progress.answered_wrong(self.attempt.script.lesson, answer)
            self.keep_time()

    def keep_time(self, at_least: int = 1) -> None:
        """Takes this moment as a sign of life, and keeps the time once it has come to so many seconds."""
        if self.attempt:
            self._unkept_seconds += self._stopwatch.lap(goes_on=self.attempt.status != "solved")
            if self._unkept_seconds >= at_least:
                seconds, self._unkept_seconds = divmod(self._unkept_seconds, 1)
                self.progress.worked(self.attempt.script.lesson, int(seconds))

    def report(self, lang: str, name: str = "") -> Report:
        """What the teacher is told, as it stands. `name` stands in for the learner's."""
        self.keep_time()
        return report_of(self.progress, self.course, lang, name)

    def _count_try(self, attempt: Attempt) -> None:
        if not self._is_counted:
            self._is_counted = True
            self.progress.tried(attempt.script.lesson)

    def _keep_answers(self, attempt: Attempt) -> None:
        """A lesson without a goal is solved as its last question is settled, with no further click."""
        if attempt.status == "solved":
            self.progress.solved(attempt.script.lesson, attempt.steps_taken, attempt.slips)
        self.keep_time(KEPT_EVERY if attempt.status == "playing" else 1)

    def _keep_results(self) -> None:
        """Keeps the results. A try counts from its first choice until it is over or begun anew."""
        attempt = self.attempt
        if attempt is None or attempt.tree.tip is self._counted_to:
            return
        went_on = self._counted_to is not None and attempt.tree.tip.number > self._counted_to.number
        self._counted_to, self.hint_level = attempt.tree.tip, 0
        if went_on:
            self._count_try(attempt)
        status = attempt.status
        if status == "solved":
            self.progress.solved(attempt.script.lesson, attempt.steps_taken, attempt.slips)
        elif status == "failed" and went_on and not attempt.is_unlucky:
            self.count_wrong_answer(str(attempt.losing_choice.action))
        if status != "playing":
            self._is_counted = False
        self.keep_time(KEPT_EVERY if status == "playing" else 1)

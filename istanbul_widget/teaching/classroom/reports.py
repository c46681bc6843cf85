"""What one learner tells the teacher, however it travels."""

from collections.abc import Iterable
from typing import NamedTuple

from ...locales import say
from ..lesson import Course, in_language
from ..progress import Progress
from ..progress_file import LessonResult, learner_key

LONG_AT_WORK = 300  # seconds in one lesson

_PLACEHOLDER = "your name"  # as it stood in the first release's notebook for teachers


class Work(NamedTuple):
    """One learner's work on one lesson. The first release did not record `wrong` and `seconds`."""

    stars: int = 0
    attempts: int = 0
    hints: int = 0
    wrong: int | None = None
    seconds: int | None = None
    last_wrong: str = ""

    @property
    def is_begun(self) -> bool:
        return bool(self.stars or self.attempts or self.hints or self.wrong)

    @property
    def is_stuck(self) -> bool:
        """Not solved, in spite of a wrong answer, a hint or a long time. Without a record of those, a try."""
        went_smoothly = self.wrong == self.hints == 0 and (self.seconds or 0) < LONG_AT_WORK
        return self.is_begun and not self.stars and not went_smoothly

    @property
    def trouble(self) -> int:
        """The wrong answers and the hints. Where those answers are unknown, a further try stands for one."""
        return self.hints + (max(0, self.attempts - 1) if self.wrong is None else self.wrong)

    def continues(self, earlier: "Work") -> bool:
        """Whether more work on the same computer could have led from `earlier` to this."""
        return (
            self.stars >= earlier.stars and self.attempts >= earlier.attempts and self.hints >= earlier.hints
        )


class Report(NamedTuple):
    """A learner's work and the lessons' titles, by id and in the course's order.

    `source` names it for the teacher, as a file's name does.
    """

    source: str
    learner: str
    work: dict[str, Work]
    titles: dict[str, str]


class Note(NamedTuple):
    """What the teacher should know about the reports: a key of the topic `classroom`, with facts."""

    key: str
    facts: dict[str, object]

    def in_words(self, lang: str) -> str:
        return say(lang, f"classroom.note.{self.key}", **self.facts)


def report_of(progress: Progress, course: Course, lang: str, name: str = "") -> Report:
    """The report on a learner's progress as it stands, under `name` if there is one."""
    progress.refresh()
    work = {lesson.id: work_of(progress.of(lesson)) for lesson in course.lessons}
    learner = name.strip() or progress.learner
    return Report(learner, learner, work, {each.id: in_language(each.title, lang) for each in course.lessons})


def work_of(result: LessonResult) -> Work:
    return Work(result.stars, result.attempts, result.hints, result.wrong, result.seconds, result.last_wrong)


def name_key(name: str) -> str:
    """One spelling for a name in any letter case, width and spacing; "" if it names nobody."""
    key = "".join(learner_key(name).casefold().split())
    return "" if key == _PLACEHOLDER.replace(" ", "") else key


def furthest(records: Iterable[Work]) -> Work:
    """Several records of one lesson as one. Each counts from the start, so they are not added up."""
    every = list(records)
    return Work(
        stars=max(each.stars for each in every),
        attempts=max(each.attempts for each in every),
        hints=max(each.hints for each in every),
        wrong=max((each.wrong for each in every if each.wrong is not None), default=None),
        seconds=max((each.seconds for each in every if each.seconds is not None), default=None),
        last_wrong=max((each.wrong or 0, each.last_wrong) for each in every)[1],
    )

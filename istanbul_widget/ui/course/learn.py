"""`learn`: the way to the lessons."""

from ...engine import checks
from ...locales import check_language
from ...teaching.course import built_in
from ...teaching.coursework import Coursework
from ...teaching.reading import Source, read_course
from ..driver import PACES
from .school import School


def learn(
    course: Source | None = None,
    *,
    lesson: str | int | None = None,
    lang: str = "en",
    learner: str = "",
    pace: str = "normal",
) -> School:
    """The built-in course, or a teacher's: a lesson, a list of them, a course, or the path of a JSON file.

    `lesson` opens one directly, by its id or its number. Progress is kept for each `learner` apart.
    A newcomer starts in the first lesson, and one who comes back starts at the map.
    """
    settings = {"lang": check_language(lang), "pace": checks.choice("pace", pace, PACES)}
    study = Coursework(built_in() if course is None else read_course(course), learner)
    first, *others = study.course.lessons
    if lesson is not None:
        return School(study, study.find(lesson), **settings)
    is_new = not any(study.progress.of(each).attempts for each in study.course.lessons)
    return School(study, first if is_new or not others else None, **settings)

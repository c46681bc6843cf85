"""`learn`: the way to the lessons."""

from ..._help import plain_signature
from ...engine import checks
from ...live.bot_driver import PACES
from ...live.course import CourseViewer
from ...live.screen import Settings
from ...live.viewer import HostLink
from ...locales import check_language
from ...teaching.course import built_in
from ...teaching.coursework import Coursework
from ...teaching.reading import Source, read_course
from .kernel import MATCHES
from .school import School


@plain_signature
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
    settings, pace = Settings(check_language(lang), autosave=False), checks.choice("pace", pace, PACES)
    work = Coursework(built_in() if course is None else read_course(course), learner)

    def make_viewer(host: HostLink) -> CourseViewer:
        viewer = CourseViewer(MATCHES, host, work, settings)
        viewer.set_pacing(pace=pace)
        if lesson is None:
            viewer.open_where_due()
        else:
            viewer.open_lesson(lesson)
        return viewer

    return School(make_viewer)

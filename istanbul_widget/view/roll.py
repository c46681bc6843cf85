"""A class that has joined by link, as its teacher sees it: who is on which lesson, and who is stuck."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..locales import say
from ..teaching.classroom.reports import Work
from ..teaching.lesson import Course, Lesson, in_language
from .parts import ViewPart


class Standing(NamedTuple):
    """Where one learner is. `work` is on the open `lesson`, which has been on the screen `since` then."""

    name: str
    is_here: bool = False
    is_claimed: bool = True
    solved: int = 0
    lesson: Lesson | None = None
    work: Work = Work()
    since: float = 0
    is_playing: bool = False


class RollRow(ViewPart):
    """`trouble` tells of the wrong answers, hints and time in the lesson that is not solved yet."""

    name: str
    is_here: bool
    is_claimed: bool
    solved: int
    doing: str
    trouble: str
    is_stuck: bool


class RollView(ViewPart):
    """The learners who are stuck come first, by how much trouble they have had."""

    title: str
    summary: str
    lessons: int
    rows: list[RollRow]


def roll_view(course: Course, standings: Iterable[Standing], now: float, lang: str) -> RollView:
    def urgency(each: Standing) -> tuple[int, bool, str]:
        return -(1 + each.work.trouble) * _is_stuck(each, now), not each.is_here, each.name.casefold()

    ordered = sorted(standings, key=urgency)
    rows = [_row(course, each, now, lang) for each in ordered]
    stuck = Counter(row.doing for row in rows if row.is_stuck)
    summary = say(lang, "company.roll.summary", here=sum(row.is_here for row in rows), all=len(rows))
    for lesson, count in stuck.most_common(1):
        summary += say(lang, "company.roll.stuck", count=stuck.total(), most=count, lesson=lesson)
    return RollView(in_language(course.title, lang), summary, len(course.lessons), rows)


def _minutes(standing: Standing, now: float) -> int:
    return int((now - standing.since) // 60) if standing.is_here else 0


def _is_stuck(standing: Standing, now: float) -> bool:
    """As in a class's results, but one who only stares at a lesson counts too."""
    work, seconds = standing.work, max(standing.work.seconds or 0, int(now - standing.since))
    is_at_it = standing.lesson is not None and standing.is_here
    return is_at_it and work._replace(attempts=max(1, work.attempts), seconds=seconds).is_stuck


def _row(course: Course, standing: Standing, now: float, lang: str) -> RollRow:
    lesson, work, trouble = standing.lesson, standing.work, ""
    if lesson:
        doing = f"{course.lessons.index(lesson) + 1}. {in_language(lesson.title, lang)}"
        counts = {"wrong": work.wrong, "hints": work.hints, "minutes": _minutes(standing, now)}
        told = (say(lang, f"company.roll.{key}", count=count) for key, count in counts.items() if count)
        trouble = say(lang, "company.roll.solved") if work.stars else say(lang, "names.comma").join(told)
    elif standing.is_here:
        doing = say(lang, "company.roll.playing" if standing.is_playing else "company.roll.map")
    else:
        doing = ""
    name, is_here, is_claimed, solved = standing[:4]
    return RollRow(name, is_here, is_claimed, solved, doing, trouble, _is_stuck(standing, now))

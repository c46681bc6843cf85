"""Many reports as one class: who is who, and what each has done. It knows nothing of files."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..course import built_in
from ..lesson import Course, in_language
from .reports import Note, Report, Work, furthest, name_key


class Learner(NamedTuple):
    """One learner's work on each of the class's lessons. One who `is_missing` handed nothing in."""

    name: str
    sources: tuple[str, ...]
    work: dict[str, Work]
    is_missing: bool = False

    @property
    def stuck_at(self) -> str | None:
        """Of the lessons in which the learner is stuck, the one that gave the most trouble."""
        stuck = [lesson for lesson, work in self.work.items() if work.is_stuck]
        return max(stuck, key=lambda lesson: self.work[lesson].trouble, default=None)


class Gradebook(NamedTuple):
    """The lessons' titles by id, the learners, and what was left out or is in doubt."""

    titles: dict[str, str]
    learners: list[Learner]
    notes: list[Note]


def collate(
    reports: Iterable[Report],
    course: Course | None = None,
    *,
    roster: Sequence[str] | None = None,
    without: Sequence[str] = (),
    lang: str = "en",
) -> Gradebook:
    """Makes one class of the reports, in whatever order they came.

    Without a `course`, it is the one that most reports are on. `without` holds names and sources.
    """
    notes: list[Note] = []
    kept = _of_learners(sorted(reports, key=lambda each: (each.source, each.learner)), without, notes)
    lessons = [each.id for each in course.lessons] if course else _commonest_lessons(kept)
    kept = [report for report in kept if _is_on(lessons, report, notes, is_fixed=course is not None)]
    if course is None:
        lessons = list(dict.fromkeys([*lessons, *(lesson for each in kept for lesson in each.work)]))
    by_name: dict[str, list[Report]] = defaultdict(list)
    for report in kept:
        by_name[name_key(report.learner)].append(report)
    nameless = by_name.pop("", [])
    if roster is None:
        names = {key: own[0].learner for key, own in sorted(by_name.items())}
    else:
        names = {name_key(name): name for name in roster}
        strangers = (each for key, own in by_name.items() if key not in names for each in own)
        notes += [Note("not_on_roster", {"file": each.source, "name": each.learner}) for each in strangers]
    learners = [_learner(name, by_name.get(key, []), lessons, notes) for key, name in names.items()]
    for report in nameless:
        notes.append(Note("nameless", {"file": report.source}))
        learners.append(_learner(f"({report.source})", [report], lessons, notes))
    return Gradebook(_titles(lessons, kept, course or built_in(), lang), learners, notes)


def _of_learners(reports: list[Report], without: Sequence[str], notes: list[Note]) -> list[Report]:
    """Leaves out whom the teacher has named, and a trial: a report with neither a name nor any work."""
    unwanted, kept = {name_key(each) or each: each for each in without}, []
    unused = dict(unwanted)
    for report in reports:
        if found := {name_key(each) or each for each in (report.learner, report.source)} & unwanted.keys():
            unused = {key: each for key, each in unused.items() if key not in found}
        elif name_key(report.learner) or any(work.is_begun for work in report.work.values()):
            kept.append(report)
        else:
            notes.append(Note("trial", {"file": report.source}))
    notes += [Note("not_found", {"name": name}) for name in unused.values()]
    return kept


def _commonest_lessons(reports: list[Report]) -> list[str]:
    """The lessons of the report that has most in common with the others."""
    held = Counter(lesson for report in reports for lesson in report.work)
    shared = {lesson for lesson, count in held.items() if count == max(held.values())}
    lists = Counter(tuple(report.work) for report in reports if shared & report.work.keys())
    return list(max(lists, key=lambda each: (lists[each], len(each)), default=()))


def _is_on(lessons: list[str], report: Report, notes: list[Note], *, is_fixed: bool) -> bool:
    """Whether a report is on these lessons. Notes it if it is not, or only in part."""
    known, facts = set(lessons), dict[str, object](file=report.source)
    if known.isdisjoint(report.work):
        notes.append(Note("other_course", facts))
        return False
    if len(report.work) < len(lessons) and list(report.work) == lessons[: len(report.work)]:
        notes.append(Note("ends_early", {**facts, "held": len(report.work), "all": len(lessons)}))
    others = [lesson for lesson, work in report.work.items() if work.is_begun and lesson not in known]
    if is_fixed and others:
        notes.append(Note("other_lessons", {**facts, "lessons": ", ".join(others)}))
    return True


def _learner(name: str, reports: list[Report], lessons: list[str], notes: list[Note]) -> Learner:
    sources = tuple(report.source for report in reports)
    if not reports:
        notes.append(Note("missing", {"name": name}))
    elif len(reports) > 1:
        key = "twice" if _are_one_history(reports) else "namesakes"
        notes.append(Note(key, {"name": name, "files": ", ".join(sources)}))
    work = {each: furthest([Work(), *(own.work.get(each, Work()) for own in reports)]) for each in lessons}
    return Learner(name, sources, work, is_missing=not reports)


def _are_one_history(reports: list[Report]) -> bool:
    """Whether the reports can be put in an order in which each goes on from the one before."""
    ordered = sorted(
        reports, key=lambda each: sum(w.stars + w.attempts + w.hints for w in each.work.values())
    )
    return all(
        later.work.get(lesson, work).continues(work)
        for earlier, later in pairwise(ordered)
        for lesson, work in earlier.work.items()
    )


def _titles(lessons: list[str], reports: list[Report], course: Course, lang: str) -> dict[str, str]:
    """Each title in the teacher's language if the course has the lesson, and else as most reports have it."""
    known = {lesson.id: lesson.title for lesson in course.lessons}
    titles = {}
    for lesson in lessons:
        given = Counter(title for report in reports if (title := report.titles.get(lesson)))
        own = known.get(lesson)
        is_ours = (
            course is not built_in() or not given or (isinstance(own, dict) and given.keys() & own.values())
        )
        titles[lesson] = (
            in_language(own, lang) if own and is_ours else max(given, key=given.__getitem__, default=lesson)
        )
    return titles

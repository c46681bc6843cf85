"""Lessons from a teacher's data or file, checked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from .._help import plain_signature
from ..engine import State
from ..engine.checks import brief, folded_keys
from ..game import Game
from ..record import load
from ..storage.paths import as_path
from ..storage.reading import parse_json, read_bytes
from ..storage.schemas import convert
from .lesson import MAX_BYTES, MAX_LESSONS, Chapter, Course, Lesson, in_language
from .script import blaming
from .solution_check import check

Source = Course | Mapping[str, Any] | Sequence[Mapping[str, Any]] | str | PathLike[str]

_Whole = TypeVar("_Whole", Course, Chapter)


@plain_signature
def read_course(source: Source) -> Course:
    """A course from a lesson, a list of lessons, a whole course, or the path of a JSON file of one of these.

    Every solution is played through. Raises `ValueError`, naming the lesson and the field at fault.
    """
    if isinstance(source, Course):
        return source
    if isinstance(source, (str, PathLike)):
        file = as_path(source, "course")
        with blaming(f"Cannot open {file}"):
            return _checked(parse_json(read_bytes(file, MAX_BYTES), MAX_BYTES), is_from_file=True)
    return _checked(source, is_from_file=False)


def _checked(data: object, *, is_from_file: bool) -> Course:
    if isinstance(data, Mapping):
        data = folded_keys(data)
    if isinstance(data, Mapping) and "chapters" in data:
        course = _converted(data, Course, is_from_file)
    else:
        if isinstance(data, Mapping) and "lessons" not in data:
            data = [data]
        if not isinstance(data, (Mapping, list, tuple)):
            raise ValueError(f"expected a lesson, a list of lessons or a course, not {brief(data)}")
        chapter = _converted(data if isinstance(data, Mapping) else {"lessons": data}, Chapter, is_from_file)
        course = Course(title=chapter.title, chapters=(replace(chapter, title=""),))
    if len(course.lessons) > MAX_LESSONS:
        raise ValueError(f"{len(course.lessons)} lessons, but a course can have at most {MAX_LESSONS}")
    course = _numbered(course)
    _check_ids(course)
    for number, lesson in enumerate(course.lessons, 1):
        with blaming(f"lesson {number}, {brief(in_language(lesson.title, 'en'))}"):
            check(lesson)
    return course


def _converted(data: object, kind: type[_Whole], is_from_file: bool) -> _Whole:
    """Goes by way of JSON, so that the result shares nothing with the teacher's data, and can be saved.

    A file stands alone: it may have come from anybody, and names no other file to open.
    """
    try:
        text = msgspec.json.encode(data if is_from_file else _with_positions(data))
    except (msgspec.MsgspecError, TypeError, UnicodeError, RecursionError) as error:
        raise ValueError(f"the lessons: {error}") from None
    return convert(parse_json(text, MAX_BYTES), kind)


def _with_positions(data: object) -> object:
    """Replaces each `State`, `Game` or path of a game by its position, for which it may stand in a cell."""
    if isinstance(data, (State, Game)):
        return (data.state if isinstance(data, Game) else data).to_dict()
    if isinstance(data, Mapping):
        return {
            key: _with_positions(
                load(value) if key == "position" and isinstance(value, (str, PathLike)) else value
            )
            for key, value in data.items()
        }
    return list(map(_with_positions, data)) if isinstance(data, (list, tuple)) else data


def _numbered(course: Course) -> Course:
    """Gives each lesson without an id its number."""
    numbers = iter(range(1, MAX_LESSONS + 1))

    def named(lesson: Lesson) -> Lesson:
        number = next(numbers)
        return replace(lesson, id=lesson.id or str(number))

    chapters = (replace(each, lessons=tuple(map(named, each.lessons))) for each in course.chapters)
    return replace(course, chapters=tuple(chapters))


def _check_ids(course: Course) -> None:
    for lesson_id, count in Counter(lesson.id for lesson in course.lessons).items():
        if count > 1:
            raise ValueError(f"the id {brief(lesson_id)} is there twice")

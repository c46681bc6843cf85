"""Lessons from a teacher's data or file, checked."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine import State
from ..engine.checks import brief
from ..game import Game
from .checking import check
from .lesson import MAX_BYTES, MAX_LESSONS, Chapter, Course, Lesson, in_language
from .script import blaming

Source = Course | Mapping[str, Any] | Sequence[Mapping[str, Any]] | str | PathLike[str]

_LONGEST_MESSAGE = 300


def read_course(source: Source) -> Course:
    """A course from a lesson, a list of lessons, a whole course, or the path of a JSON file of one of these.

    Every solution is played through. Raises `ValueError`, naming the lesson and the field at fault.
    """
    if isinstance(source, Course):
        return source
    if isinstance(source, (str, PathLike)):
        with blaming(f"Cannot open {source}"):
            return _checked(_parsed(Path(source).expanduser()))
    return _checked(source)


def _checked(data: object) -> Course:
    if isinstance(data, Mapping) and "chapters" in data:
        course = _converted(data, Course)
    else:
        if isinstance(data, Mapping) and "lessons" not in data:
            data = [data]
        if not isinstance(data, (Mapping, list, tuple)):
            raise ValueError(f"expected a lesson, a list of lessons or a course, not {brief(data)}")
        chapter = _converted(data if isinstance(data, Mapping) else {"lessons": data}, Chapter)
        course = Course(title=chapter.title, chapters=(replace(chapter, title=""),))
    if len(course.lessons) > MAX_LESSONS:
        raise ValueError(f"{len(course.lessons)} lessons, but a course can have at most {MAX_LESSONS}")
    course = _numbered(course)
    _check_once("id", [lesson.id for lesson in course.lessons])
    for number, lesson in enumerate(course.lessons, 1):
        with blaming(f"lesson {number}, {brief(in_language(lesson.title, 'en'))}"):
            check(lesson)
    return course


def _converted(data: object, kind: type[Course] | type[Chapter]) -> Any:
    try:
        # By way of JSON, so that the result shares nothing with the teacher's data, and can be saved.
        text = msgspec.json.encode(_with_positions(data))
        _check_size(len(text))
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, TypeError, UnicodeError, RecursionError) as error:
        problem, _, where = str(error).partition(" - at ")
        where = where.replace("`", "").replace("$.", "").replace("$", "the top")
        raise ValueError(f"{where or 'the lessons'}: {problem[:_LONGEST_MESSAGE]}") from None


def _with_positions(data: object) -> object:
    """In a cell, a `State` or a `Game` may stand for its position."""
    if isinstance(data, (State, Game)):
        return (data.state if isinstance(data, Game) else data).to_dict()
    if isinstance(data, Mapping):
        return {key: _with_positions(value) for key, value in data.items()}
    return list(map(_with_positions, data)) if isinstance(data, (list, tuple)) else data


def _numbered(course: Course) -> Course:
    """A lesson without an id goes by its number."""
    numbers = iter(range(1, MAX_LESSONS + 1))

    def named(lesson: Lesson) -> Lesson:
        number = next(numbers)
        return replace(lesson, id=lesson.id or str(number))

    chapters = (replace(each, lessons=tuple(map(named, each.lessons))) for each in course.chapters)
    return replace(course, chapters=tuple(chapters))


def _parsed(file: Path) -> object:
    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    _check_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
        return json.loads(text, object_pairs_hook=_unique)
    except UnicodeDecodeError as error:
        raise ValueError(f"not text in UTF-8 or UTF-16 (byte {error.start}); save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except RecursionError:
        raise ValueError("nested too deeply to be lessons") from None


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    _check_once("key", [key for key, _ in pairs])
    return dict(pairs)


def _check_once(what: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"the {what} {brief(name)} is there twice")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"too large: lessons can take at most {MAX_BYTES:,} bytes")

"""The built-in course. Its positions are in `data/`, and its words in the locales."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from .._help import plain_signature
from ..engine import checks
from ..engine.components import PLACES
from ..locales import languages, say, topic
from .lesson import Course

DATA = Path(__file__).parent / "data"

_TEXTS = ("title", "idea", "task", "hint", "done")
_AFTER_THE_PUZZLES = ("advice", "odds")  # programs name lessons by number, so a new chapter goes last
_Data = dict[str, Any]


@cache
def built_in() -> Course:
    """The rules, the puzzles, then the rest. The tests check them, so that opening the course need not."""
    chapters = list(_chapters().values())
    return msgspec.convert({"title": _words("title"), "chapters": chapters, "game": True}, Course)


@plain_signature
def built_in_chapter(name: str) -> dict[str, Any]:
    """A chapter of the built-in course, such as `"odds"`, as plain data to hand out, change or add to."""
    names = list(_chapters())
    chapter = built_in().chapters[names.index(checks.choice("name", name, names))]
    return dict(json.loads(msgspec.json.encode(chapter)))


@cache
def _chapters() -> dict[str, _Data]:
    """By name, in the order of the course."""
    lessons = {name: _chapter(name, map(_lesson, each)) for name, each in _read("course.json").items()}
    further = {name: lessons.pop(name) for name in _AFTER_THE_PUZZLES}
    puzzles = {name: _chapter(name, map(_puzzle, each)) for name, each in _read("puzzles.json").items()}
    return lessons | puzzles | further


def _read(name: str) -> dict[str, list[_Data]]:
    return dict(json.loads((DATA / name).read_text(encoding="utf-8")))


def _words(key: str) -> dict[str, str]:
    return {lang: say(lang, f"course.{key}") for lang in languages()}


def _chapter(name: str, lessons: "map[_Data]") -> _Data:
    return {"title": _words(f"chapter.{name}"), "lessons": list(lessons)}


def _lesson(data: _Data) -> _Data:
    name, keys = data["id"], topic("en", "course")
    texts = {field: _words(f"{name}.{field}") for field in _TEXTS if f"{name}.{field}" in keys}
    wrong = [
        {"by": by, "when": when, "say": _words(f"{name}.wrong.{by}")}
        for by, when in data.get("wrong", {}).items()
    ]
    praise = [
        {"when": when, "say": _words(f"{name}.praise.{key}")} for key, when in data.get("praise", {}).items()
    ]
    questions = [
        _question(f"{name}.{number}", each) for number, each in enumerate(data.get("questions", []), 1)
    ]
    return {**data, **texts, "wrong": wrong, "praise": praise, "questions": questions}


def _question(name: str, data: _Data) -> _Data:
    """A choice is a key of the question's words, unless it has none, as a number needs none."""
    keys = topic("en", "course")
    texts = {
        field: _words(f"{name}.{field}") for field in ("ask", "hint", "why") if f"{name}.{field}" in keys
    }
    choices = [
        _words(f"{name}.{each}") if f"{name}.{each}" in keys else each for each in data.get("choices", [])
    ]
    return {**data, **texts, "choices": choices}


def _puzzle(data: _Data) -> _Data:
    title = _words(f"{data['id']}.title")
    return {**data, "title": title, "idea": _words("puzzle.idea"), "show": list(PLACES)}

"""`progress.json`: every learner's results, and the older form of the file."""

import json
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..storage.reading import parse_json
from ..storage.schemas import check_writable, convert
from .attempt import stars
from .course import DATA

VERSION = 2
MAX_BYTES = 20_000_000
MAX_ANSWER = 100  # characters that are kept of a wrong answer

_MAX_COUNT = 10**9
_Count = Annotated[int, Meta(ge=0, le=_MAX_COUNT)]


class LessonResult(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one learner has done in one lesson."""

    attempts: _Count = 0
    hints: _Count = 0
    steps: _Count | None = None  # the fewest in which the lesson was solved
    stars: Annotated[int, Meta(ge=0, le=3)] = 0  # the most that were earned, against the par of that day
    wrong: _Count = 0  # tries that failed, and wrong answers to questions
    last_wrong: Annotated[str, Meta(max_length=MAX_ANSWER)] = ""
    seconds: _Count = 0  # of work, as a `Stopwatch` counts them
    title: str = ""  # of a lesson that has only a number, to know it again once it has been mended


Results = dict[str, LessonResult]  # by the lesson's key
AllResults = dict[str, Results]  # by the learner's key


class _File(Struct, forbid_unknown_fields=True):
    version: int
    learners: AllResults


class NewerVersion(ValueError):
    """The file is of a later release. It is not damaged, and must be left as it is."""


def learner_key(name: str) -> str:
    """One spelling for all the Unicode forms of a name."""
    return unicodedata.normalize("NFKC", name).strip()


def lesson_key(lesson_id: str, digest: str) -> str:
    """A lesson's id. A mere number recurs in every course, so the digest of its exercise is added to it."""
    return f"{lesson_id}/{digest}" if lesson_id.isdecimal() else lesson_id


def best(results: Iterable[LessonResult]) -> LessonResult:
    """The best of several records of one lesson."""
    every = [LessonResult(), *results]
    return LessonResult(
        attempts=max(each.attempts for each in every),
        hints=max(each.hints for each in every),
        steps=min((each.steps for each in every if each.steps is not None), default=None),
        stars=max(each.stars for each in every),
        wrong=max(each.wrong for each in every),
        last_wrong=max(every, key=lambda each: each.wrong).last_wrong,
        seconds=max(each.seconds for each in every),
        title=next((each.title for each in every if each.title), ""),
    )


def counted(result: LessonResult, **more: int) -> LessonResult:
    """Adds to some of a result's counts, but never beyond what a file may hold."""
    return replace(result, **{name: min(getattr(result, name) + by, _MAX_COUNT) for name, by in more.items()})


def merge(results: Results, more: Iterable[tuple[str, LessonResult]]) -> None:
    """Adds to a learner's results, keeping the best of what is in both."""
    for key, result in more:
        results[key] = best([result, results.get(key, result)])


def encode(everyone: AllResults) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_File(VERSION, everyone))) + b"\n"


def decode(data: bytes) -> AllResults:
    """The results in a file of any version. Raises `ValueError`."""
    document = parse_json(data, MAX_BYTES)
    # Version 1 has only learners at its top, and one of them may be called "version".
    if isinstance(document, dict) and all(isinstance(value, dict) for value in document.values()):
        learners = convert(document, AllResults)
        rows = [(name, [_migrated(*each) for each in own.items()]) for name, own in learners.items()]
    else:
        version = document.get("version") if isinstance(document, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise NewerVersion(f"it has the newer format version {version}; upgrade istanbul-widget")
        rows = [(name, list(own.items())) for name, own in convert(document, _File).learners.items()]
    everyone: AllResults = {}
    for name, results in rows:
        merge(everyone.setdefault(learner_key(name), {}), results)
    check_writable(everyone)
    return everyone


def _migrated(key: str, result: LessonResult) -> tuple[str, LessonResult]:
    """An entry of version 1, which has `id/digest` for its key and holds no stars."""
    if result.steps is not None and (par := _pars_of_version_1().get(key)):
        result = replace(result, stars=stars(result.steps, par))
    lesson_id, _, digest = key.rpartition("/")
    return lesson_key(lesson_id or key, digest), result


@cache
def _pars_of_version_1() -> dict[str, int]:
    """The par that each built-in lesson had when files of version 1 were written."""
    return dict(json.loads((DATA / "pars-of-version-1.json").read_bytes()))

"""Teaching: courses, typed answers, progress, handed-in results, and the register of a class by link."""

import io
import json
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from istanbul_widget.teaching import gather, progress, read_course
from istanbul_widget.teaching.classroom import register, report_file
from istanbul_widget.teaching.classroom.reports import report_of
from istanbul_widget.teaching.lesson import Course
from istanbul_widget.teaching.numerals import UnclearNumber, read_chance, read_number

from .target import MemoryStore, Target, with_cell_changed

_TEA_HOUSE = {"players": [{"merchant": 9, "assistants": [9]}, {}], "turn": {"phase": "action"}}
_CALL = {"play": "call 9", "measure": "lira"}
_CALLS = {"play": ["call 5", "call 9"], "measure": "lira"}
_QUESTIONS = [
    {"kind": "number", "ask": "?", "answer": "1/6", "tolerance": "1%", "hint": "H", "why": "W"},
    {"kind": "choice", "ask": "?", "choices": ["A", {"en": "B", "ja": "乙"}], "answer": "A"},
    {"kind": "place", "ask": "?", "answer": [10, 11]},
    {"kind": "number", "ask": "?", "trial": {}, "answer": {"at_least": 6, "at_most": 8}, "guess": True},
    {"kind": "number", "ask": "?", "trial": _CALL, "answer": "mean"},
    {"kind": "choice", "ask": "?", "choices": ["5", "9"], "trial": _CALLS, "answer": "best"},
]
_FILL = {
    "id": "fill",
    "title": "Fill",
    "position": {"players": [{}, {}]},
    "goal": {"goods": {"fabric": 2}},
    "solution": "move 2, leave, fill",
    "wrong": [{"by": "move", "after": "move 3", "when": {"at": 3}, "say": "No."}],
    "praise": [{"when": {"played": ["fill"]}, "say": "Yes."}],
    "guided": True,
}
_BET = {
    "title": "Bet",
    "position": {"players": [{}, {}], "rules": {"toll": 3}},
    "goal": {"lira": 4},
    "solution": "move 9, leave, call 3",
    "dice": "roll 3 4",
    "rivals": ["move 2, end"],
    "show": [9],
    "point": [9, "lira"],
    "turns": 2,
    "par": 3,
}
_BEST = {"id": "best", "title": "Best", "position": _TEA_HOUSE, "goal": {"best": "lira"}}
_FAIR = {"title": "Fair", "position": _TEA_HOUSE, "goal": {"lira": 9}, "solution": "call 7", "dice": "fair"}
_QUIZ = {"id": "quiz", "title": "Quiz", "position": _TEA_HOUSE, "questions": _QUESTIONS[3:]}


@cache
def small_course() -> Course:
    return read_course({"title": "C", "chapters": [{"lessons": [_FILL, _QUIZ, _BEST, _FAIR]}], "game": True})


@contextmanager
def _as_file(name: str, data: bytes) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        yield Path(folder, name)


def _course(data: bytes) -> Course:
    with _as_file("lessons.json", data) as file:
        return read_course(file)


def _course_files() -> list[str]:
    asking = [{**_QUIZ, "questions": [each]} for each in _QUESTIONS]
    course = {"title": {"en": "C"}, "chapters": [{"title": "One", "lessons": [_FILL]}], "game": True}
    return [json.dumps(each) for each in (_FILL, _BET, _BEST, _FAIR, *asking, [_FILL, _BET], course)]


def _numbers(data: bytes) -> object:
    typed = data.decode(errors="surrogateescape")
    return read_number(typed), read_chance(typed)


def _typed_numbers() -> list[str]:
    return [
        "0,17",
        "17 percent",
        "０．１７",
        "1/6",
        "⅙",
        "1 in 6",
        "6分の1",
        "0 1/2",
        "about .5 lira",
        "約0.5リラ",
    ]


def _work_on(store: MemoryStore) -> progress.Progress:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Cannot open")
        own = progress.Progress("Aki", store)
    for lesson in small_course().lessons[::3]:
        own.tried(lesson)
        own.answered_wrong(lesson, "move 3")
        own.solved(lesson, 2)
    return own


def _use_progress(data: bytes) -> None:
    """Whatever the file held, the lessons go on, and what is written then opens again."""
    store = MemoryStore({progress.FILE_NAME: data})
    if _work_on(store).is_kept:
        assert progress.Progress("Aki", store).of(small_course().lessons[0]).stars


def _progress_files() -> list[bytes]:
    _work_on(store := MemoryStore())
    version_1 = {"Aki": {"fill/0123abcd": {"attempts": 2, "hints": 1, "steps": 3}}}
    return [store.files[progress.FILE_NAME], json.dumps(version_1).encode()]


def _gathered(name: str, data: bytes) -> object:
    """A bad file is a note, and never an error."""
    with _as_file(name, data) as file:
        return gather(file, small_course())


def _result_files() -> list[bytes]:
    own = _work_on(MemoryStore())
    text, table = (
        report_file.encode(report_of(own, small_course(), "en", "")),
        own.table(small_course(), "en"),
    )
    return [text.encode(), text.encode("utf-16"), table.to_csv(sep=";").encode()]


def _archives() -> list[bytes]:
    files = []
    for method in (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA):
        with ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr(ZipInfo("class/あき.csv"), _result_files()[0], method)
        files.append(file.getvalue())
    return files


def _register(data: bytes) -> register.Register | None:
    return register.read_register(MemoryStore({register.FILE_NAME: data}))


def _check_register(read: register.Register) -> None:
    register.write_register(store := MemoryStore(), read)
    assert register.read_register(store) == read


def _registers() -> list[str]:
    return [
        json.dumps({"token": "a" * 24, "port": 80, "members": [{"name": "Aki", "key": "0"}], "version": 1})
    ]


TARGETS = {
    "lessons": Target(_course, _course_files, (ValueError,)),
    "answers": Target(_numbers, _typed_numbers, (UnclearNumber,)),
    "progress": Target(_use_progress, _progress_files),
    "results": Target(lambda data: _gathered("results.csv", data), _result_files, vary=with_cell_changed),
    "archives": Target(lambda data: _gathered("class.zip", data), _archives),
    "registers": Target(_register, _registers, (ValueError,), _check_register),
}

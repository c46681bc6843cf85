import json
import sys
import unicodedata
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from istanbul_widget.teaching import read_course, stopwatch
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.coursework import Coursework
from istanbul_widget.teaching.progress import Progress
from istanbul_widget.teaching.progress_file import LessonResult
from tests.teaching.samples import lesson

VERSION_1 = Path(__file__).with_name("progress-version-1.json")
COURSE = read_course([lesson(id="first"), lesson(id="second")])


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: clock.now)
    return clock


def solve(study, name="first", *, wrong=False):
    attempt = study.open(study.find(name), "en")
    if wrong:
        attempt.apply("move 11, leave, skip, end")
        study.ask_for_hint()
        attempt.take_back()
        attempt.take_back()
        study.ask_for_hint()
    for action in attempt.script.solution:
        attempt.apply(action)
        attempt.play_bots()
    assert attempt.status == "solved"


def solved(learner=""):
    return Coursework(COURSE, learner).progress.table(COURSE, "en").solved.tolist()


def test_results_are_a_table_and_outlive_the_kernel():
    solve(Coursework(COURSE, "Aki"), wrong=True)
    later = Coursework(COURSE, "Aki")
    first, second = later.progress.table(COURSE, "en").to_dict("records")
    assert first == {
        "learner": "Aki",
        "chapter": "",
        "lesson": "first",
        "title": "Sell, then buy",
        "solved": True,
        "attempts": 2,
        "hints": 1,
        "steps": 4,
        "par": 4,
        "stars": 3,
        "wrong": 1,
        "last_wrong": "skip",
        "seconds": 0,
    }
    assert (second["solved"], second["steps"], second["stars"]) == (False, None, 0)
    assert later.due().id == "second"


def test_time_is_that_of_work_and_not_of_a_tab_left_open(clock):
    study, night = Coursework(COURSE), 12 * 3600
    attempt = study.open(study.find("first"), "en")
    for action, thought in zip(attempt.script.solution, [20.5, 0.5, night, 3, 4, 1, 6], strict=True):
        clock.now += thought
        attempt.apply(action)
        attempt.play_bots()
    clock.now += night  # the lesson is solved
    study.open(study.find("second"), "en")
    clock.now += 9  # given up without a click
    study.open(study.find("first"), "en")
    assert Progress().table(COURSE, "en").seconds.tolist() == [35 + stopwatch.LONGEST_PAUSE, 9]


def test_wrong_answers_are_counted_within_one_try_and_the_last_is_kept():
    study = Coursework(COURSE)
    study.open(study.find("first"), "en")
    study.count_wrong_answer("7")
    study.count_wrong_answer("\ud800" + "9" * 500)
    assert result_of(lesson(id="first")) == LessonResult(attempts=1, wrong=2, last_wrong="?" + "9" * 99)


def test_two_kernels_and_two_learners_lose_nothing_of_each_other():
    one, two, other = Coursework(COURSE), Coursework(COURSE), Coursework(COURSE, "Aki")
    solve(one, "first")
    solve(other, "second")
    solve(two, "second")
    assert (solved(), solved("Aki")) == ([True, True], [False, True])


def result_of(source, learner=""):
    return Progress(learner).of(read_course(source).lessons[0])


def test_mending_a_lesson_takes_no_star_away():
    solve(Coursework(COURSE))
    shorter = lesson({"lira": 16, "merchant": 11}, id="first", title="Buy", solution="move 16, leave, buy")
    assert (result_of(shorter).steps, result_of(shorter).stars) == (4, 3)
    assert Progress().table(read_course(shorter), "en").stars.tolist() == [3]


def test_lessons_without_ids_are_told_apart_and_can_be_mended_too():
    solve(Coursework(read_course(lesson())), "1")
    assert result_of(lesson(title="Renamed")).stars == 3
    assert result_of(lesson(goal={"lira": 15})).stars == 3
    assert result_of(lesson(title="Another teacher's", goal={"lira": 15})) == LessonResult()


def test_a_file_of_version_1_keeps_every_star_whatever_the_lessons_have_become(data_folder):
    (data_folder / "progress.json").write_bytes(VERSION_1.read_bytes())
    ids = [key.split("/")[0] for key in json.loads(VERSION_1.read_bytes())[""]]
    other_lessons = [replace(COURSE.lessons[0], id=each) for each in ids]
    for _ in ("as it was written", "once it has been written again"):
        assert [Progress().of(each).stars for each in other_lessons] == [3 - n % 3 for n in range(70)]
        # Her name is there in two Unicode forms.
        assert result_of(lesson(id="aim"), "Ayşe") == LessonResult(attempts=1, hints=1, steps=2, stars=3)
        assert result_of(lesson(id="goods"), "Ayşe") == LessonResult(attempts=2)
        for own in (lesson(), lesson(goal={"lira": 15}), lesson(id="week/2", goal={"lira": 15})):
            assert result_of(own, "Ayşe") == LessonResult(attempts=1, steps=5, stars=2)
        solve(Coursework(COURSE, "Aki"))
        assert json.loads((data_folder / "progress.json").read_bytes())["version"] == 2


def test_a_file_of_version_2_opens(data_folder):
    (data_folder / "progress.json").write_bytes(VERSION_1.with_name("progress-version-2.json").read_bytes())
    assert result_of(lesson(id="first"), "花子") == LessonResult(attempts=2, hints=1, steps=7, stars=1)
    assert result_of(lesson(goal={"lira": 15}), "花子").stars == 3


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_a_name_matches_in_any_unicode_form(form):
    solve(Coursework(COURSE, "Ayşe ｶﾞｸ"))
    assert solved(unicodedata.normalize(form, "Ayşe ｶﾞｸ")) == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_read(data_folder, encoding):
    solve(Coursework(COURSE, "花子"))
    file = data_folder / "progress.json"
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding)
    solve(Coursework(COURSE, "花子"), "second")
    assert solved("花子") == [True, True]


def test_kernels_that_write_together_keep_every_result():
    program = (
        "import sys\n"
        "from istanbul_widget.teaching.course import built_in\n"
        "from istanbul_widget.teaching.progress import Progress\n"
        "own, shared, lesson = Progress(sys.argv[1]), Progress('all'), built_in().lessons[0]\n"
        "print(flush=True); sys.stdin.read()\n"
        "for _ in range(5): own.tried(lesson); shared.tried(lesson)"
    )
    with ExitStack() as stack:
        kernels = [
            stack.enter_context(Popen([sys.executable, "-c", program, name], stdin=PIPE, stdout=PIPE))
            for name in "abcd"
        ]
        for kernel in kernels:
            kernel.stdout.readline()
        for kernel in kernels:
            kernel.stdin.close()
    first = built_in().lessons[0]
    assert [Progress(name).of(first).attempts for name in (*"abcd", "all")] == [5, 5, 5, 5, 20]


def test_each_damaged_file_is_reported_and_set_aside_under_its_own_name(data_folder):
    contents = [b"", b'{"": {"a": 1}}', b"\xff\xfe", b"[" * 10_000, b'{"\\ud800": {}}', b'{"version": 2}']
    for content in contents:
        (data_folder / "progress.json").write_bytes(content)
        with pytest.warns(UserWarning, match=r"Cannot open .*progress\.json: .* set aside"):
            solve(Coursework(COURSE))
        assert solved() == [True, False]
    assert (data_folder / "progress.damaged.json").read_bytes() == contents[0]
    assert {file.read_bytes() for file in data_folder.glob("progress.damaged*.json")} == set(contents)


def test_the_file_of_a_later_release_is_left_alone(data_folder):
    (data_folder / "progress.json").write_text('{"version": 3, "pupils": []}')
    with pytest.warns(UserWarning, match="newer format version 3"):
        study = Coursework(COURSE)
    solve(study)
    assert (study.progress.is_kept, study.due().id) == (False, "second")
    assert (data_folder / "progress.json").read_text() == '{"version": 3, "pupils": []}'


def test_a_folder_that_cannot_be_written_stops_no_lesson(data_folder, monkeypatch):
    (data_folder / "file").touch()
    monkeypatch.setenv("ISTANBUL_WIDGET_DATA", str(data_folder / "file" / "below"))
    study = Coursework(COURSE)
    solve(study)
    assert not study.progress.is_kept
    assert study.due().id == "second"


def test_an_unknown_lesson_lists_the_known_ones():
    with pytest.raises(ValueError, match="lesson: 'third' is not one of first, second"):
        Coursework(COURSE).find("third")


def test_a_count_stops_at_the_most_that_the_file_may_hold(data_folder):
    data_folder.mkdir(exist_ok=True)
    results = {"first": {"attempts": 10**9}}
    (data_folder / "progress.json").write_text(json.dumps({"version": 2, "learners": {"": results}}))
    Progress().tried(COURSE.lessons[0])
    assert Progress().of(COURSE.lessons[0]).attempts == 10**9

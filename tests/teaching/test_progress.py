import pytest

from istanbul_widget.teaching import read_course
from istanbul_widget.teaching.coursework import Coursework
from tests.teaching.samples import lesson

COURSE = read_course([lesson(id="first"), lesson(id="second")])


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
    }
    assert (second["solved"], second["steps"], second["stars"]) == (False, None, 0)
    assert later.due().id == "second"


def test_two_kernels_and_two_learners_lose_nothing_of_each_other():
    one, two, other = Coursework(COURSE), Coursework(COURSE), Coursework(COURSE, "Aki")
    solve(one, "first")
    solve(other, "second")
    solve(two, "second")
    assert (solved(), solved("Aki")) == ([True, True], [False, True])


def test_a_result_follows_the_exercise_and_not_its_id_or_words():
    solve(Coursework(COURSE))
    assert Coursework(read_course(lesson(id="first", title="Renamed"))).due() is None
    assert Coursework(read_course(lesson(id="first", goal={"lira": 15}))).due() is not None


@pytest.mark.parametrize("content", [b"", b'{"": {"a": 1}}', b"\xff\xfe", b"[" * 10_000])
def test_a_damaged_file_is_set_aside(data_folder, content):
    (data_folder / "progress.json").write_bytes(content)
    solve(Coursework(COURSE))
    assert solved() == [True, False]
    assert (data_folder / "progress.damaged.json").read_bytes() == content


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

"""A class that joins a course by one link."""

import json

import pytest

from istanbul_widget import learn, library
from istanbul_widget.hosts.server import limits
from istanbul_widget.live import protocol, roll
from istanbul_widget.teaching import progress
from istanbul_widget.teaching.course import built_in
from tests.live.support import send, view
from tests.server.pages import eventually, refusal_of
from tests.server.test_table import example_of

pytestmark = pytest.mark.usefixtures("no_rate_limit")


def solve_the_first_lesson(page):
    page.click("move 16, leave")
    page.click("buy")


def rows_of(teacher):
    return {row["name"]: row for row in view(teacher)["roll"]["rows"]}


def test_the_teacher_sees_who_is_where_and_holds_all_results(invite, join, monkeypatch):
    invitation = invite(learn())
    teacher = invitation._display_()
    assert (invitation.results().empty, rows_of(teacher)) == (True, {})
    quick, stuck, slow = (join(invitation.link, name=name, key=name) for name in ("Zoë", "=1+1", "芽衣"))
    solve_the_first_lesson(quick)
    quick.send("open_lesson", id="goods")
    for _ in range(3):
        stuck.send_about_game("lesson", ask="hint")
    assert slow.view["course"]["lesson"]["id"] == "aim"
    eventually(lambda: rows_of(teacher).get("=1+1", {}).get("isStuck"))
    rows = rows_of(teacher)
    assert [(name, row["solved"], row["doing"], row["isStuck"]) for name, row in rows.items()] == [
        ("=1+1", 0, "1. Rubies win", True),
        ("Zoë", 1, "2. Free goods", False),
        ("芽衣", 0, "1. Rubies win", False),
    ]
    now = roll.monotonic()
    monkeypatch.setattr(roll, "monotonic", lambda: now + 310)
    quick.cut()
    eventually(lambda: not rows_of(teacher)["Zoë"]["isHere"])
    assert [(name, row["isStuck"]) for name, row in rows_of(teacher).items()][1:] == [
        ("芽衣", True),
        ("Zoë", False),
    ]
    results = invitation.results()
    assert len(results) == 3 * len(built_in().lessons)
    assert results.groupby("learner").solved.sum().to_dict() == {"=1+1": 0, "Zoë": 1, "芽衣": 0}
    assert invitation.report().table.set_index("learner").hints.to_dict() == {"=1+1": 3, "Zoë": 0, "芽衣": 0}
    assert not learn().results().solved.any()
    assert invitation.link.partition("#")[2] not in json.dumps(teacher.get_state())


def test_a_name_belongs_to_the_browser_that_took_it_until_the_teacher_frees_it(invite, join, monkeypatch):
    invitation = invite(learn())
    link, teacher = invitation.link, invitation._display_()
    first = join(link, name="Ken", key="phone")
    solve_the_first_lesson(first)
    tries = [("", "a"), ("Mei", ""), (" ＫＥＮ ", "laptop"), ("ken", "phone")]
    outcomes = [refusal_of(link, name=name, key=key) for name, key in tries]
    assert outcomes == ["name_needed", "name_needed", "name_taken", None]
    send(teacher, "free_name", name="Ken")
    assert (first.farewell(), refusal_of(link, name="ken", key="laptop")) == ("name_needed", None)
    assert invitation.results().groupby("learner").solved.sum().to_dict() == {"Ken": 1}
    with pytest.raises(ValueError, match="nobody has joined as 'Mei'"):
        invitation.free("Mei")
    monkeypatch.setattr(limits, "LEARNERS", 1)
    assert refusal_of(link, name="Mei", key="a") == "full"


def test_a_class_goes_on_after_a_restart_and_another_group_is_apart(invite, join):
    first = invite(learn())
    solve_the_first_lesson(join(first.link, name="Ken", key="phone"))
    first.close()
    again, other = invite(built_in()), invite(built_in(), group="3B")
    assert (again.link, again.results().solved.sum(), other.results().empty) == (first.link, 1, True)
    assert refusal_of(again.link, name="Ken", key="laptop") == "name_taken"
    page = join(again.link, name="Ken", key="phone")
    assert "map" in page.view["course"]
    old = again.link
    again.withdraw()
    assert (page.farewell(), refusal_of(old, name="Ken", key="phone")) == ("withdrawn", "unknown")
    assert refusal_of(again.link, name="Ken", key="phone") is None


@pytest.mark.parametrize(
    "text", ["{", '{"token": "aaaaaaaaaaaaaaaaaaaaaa", "members": [{"name": "\\ud800"}]}']
)
def test_a_damaged_register_is_named_and_left_alone(invite, data_folder, text):
    invite(learn()).close()
    (file,) = data_folder.glob("classes/*/class.json")
    file.write_text(text)
    with pytest.raises(ValueError, match=r"Cannot open .*class\.json"):
        invite(learn())
    assert file.read_text() == text


def test_a_teachers_course_from_a_file_and_mended(invite, join, tmp_path):
    lesson = {"title": "Mine", "position": {"players": [{}, {}]}, "goal": {"goods": {"fabric": 2}}}
    lesson["solution"] = "move 2, leave, fill, end"
    path = tmp_path / "course.json"
    path.write_text(json.dumps([lesson]), encoding="utf-8-sig")
    first = invite(path)
    page = join(first.link, name="Ken", key="phone")
    assert invite([lesson]).link == first.link
    assert page.view["course"]["lesson"]["title"] == "Mine"
    assert invite([lesson | {"title": "Mended"}]).link == first.link
    assert page.farewell() == "closed"
    assert join(first.link, name="Ken", key="phone").view["course"]["lesson"]["title"] == "Mended"


def test_the_results_can_be_read_while_a_learner_goes_on(invite, join, monkeypatch):
    lesson = {"title": "Mine", "position": {"players": [{}, {}]}, "goal": {"goods": {"fabric": 2}}}
    lesson["solution"] = "move 2, leave, fill, end"
    join(invite([lesson] * 3).link, name="Ken", key="phone").send_about_game("lesson", ask="hint")
    invitation = invite([lesson | {"goal": {"goods": {"fabric": 1}}}, lesson, lesson])
    page, title_of = join(invitation.link, name="Ken", key="phone"), progress._title

    def meanwhile(lesson):
        """Is called while the results from before the mending are looked through."""
        monkeypatch.setattr(progress, "_title", title_of)
        page.send("open_lesson", id="3")
        page.send_about_game("lesson", ask="hint")
        return title_of(lesson)

    monkeypatch.setattr(progress, "_title", meanwhile)
    assert invitation.results().hints.tolist() == [1, 0, 1]


@pytest.mark.parametrize("screen", ["map", "board", "game"])
def test_no_message_takes_a_learner_to_the_hosts_files(invite, join, screen):
    page = join(invite(learn()).link, name="Ken", key="phone")
    for kind in protocol.MESSAGES:
        page.send("course", to=screen)
        answer = page.exchange(example_of(kind, page.view["revision"]))["answer"]
        assert not (isinstance(answer, dict) and "text" in answer and "name" in answer), kind
        assert not {"setup", "library", "editor", "career", "inviting", "roll"} & page.view.keys(), kind
        assert not page.view["notice"], kind
    assert library().empty

import json
from pathlib import Path

import pytest

from istanbul_widget import Game, State
from istanbul_widget.teaching import lesson_from, read_course
from istanbul_widget.teaching.attempt import Attempt
from istanbul_widget.teaching.lesson import MAX_BYTES, MAX_LESSONS, in_language
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.verdicts import why_lost
from tests.teaching.samples import lesson, tried

BET = lesson({"lira": 0}, goal={"lira": 7}, solution="move 9, leave, call 7")


def test_a_lesson_a_list_a_chapter_and_a_course_are_all_read():
    one = lesson()
    for source in (one, [one], {"lessons": [one]}, {"chapters": [{"lessons": [one]}]}):
        assert [each.id for each in read_course(source).lessons] == ["1"]


def test_a_state_or_a_game_may_stand_for_the_position():
    state = State.from_dict(lesson()["position"])
    for position in (state, Game(start=state)):
        assert tried(lesson(position=position)).state == state


def test_a_text_falls_back_on_english_and_then_on_any_language():
    assert in_language({"en": "Sell", "ja": "売る"}, "ja") == "売る"
    assert in_language({"tr": "Sat", "en": "Sell"}, "ja") == "Sell"
    assert in_language({"ja": "売る"}, "en") == "売る"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "expected a lesson, a list of lessons or a course, not 7"),
        ([], "lessons: Expected `array` of length >= 1"),
        ([lesson(), lesson(gaol={})], r"lessons\[1\]: .*unknown field `gaol`"),
        (lesson(goal={"rubies": "one"}), r"lessons\[0\].goal.rubies: Expected `int`"),
        (lesson(title=object()), "unsupported"),
        (lesson(point=[17]), r"point\[0\]: Expected `int` <= 16"),
        (lesson({"lira": -1}), r"lesson 1, 'Sell, then buy': position: players\[0\].lira"),
        (lesson(goal={"lira": 1}), "goal: it is reached before"),
        (lesson(goal={"played": ["dance"]}), "goal.played: no action starts with 'dance'"),
        (lesson(wrong=[{"after": "move 99", "say": ""}]), r"wrong\[0\].after: .*expected a place"),
        (lesson(solution=" "), "solution: it is empty"),
        (lesson(solution="move 11, sell fabric"), r"action 2 \(sell fabric\): it fails.*leave an assistant"),
        (lesson(solution="move 11, leave"), "short of the goal. The goal is 1 ruby, and you have 0"),
        (lesson(solution="move 9, roll 1 2"), "'roll 1 2' is chance, and belongs in `dice`"),
        (lesson(dice="move 2"), "dice: 'move 2' is not a roll"),
        (lesson(turns=1), r"action 5 \(move 16\): no turn is left"),
        (lesson(par=2), "par: 2 is less than the solution's 4 steps"),
        (lesson(rivals=["move 16, end"]), r"rivals\[0\].*: Cannot move 16"),
        (BET, r"if chance, which `dice` does not script, gives roll \d \d"),
        ([lesson(id="a"), lesson(id="a")], "the id 'a' is there twice"),
        ([lesson()] * (MAX_LESSONS + 1), "length <= 200"),
    ],
)
def test_a_fault_is_named_with_its_place(source, message):
    with pytest.raises(ValueError, match=message):
        read_course(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, encoding):
    data, file = lesson(title="売って買う"), tmp_path / "lesson.json"
    file.write_bytes(json.dumps(data, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding))
    assert read_course(file) == read_course(str(file)) == read_course(data)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"title": "a",\n}', "not valid JSON at line"),
        (b'{"title": "a", "title": "b"}', "the key 'title' is there twice"),
        ('{"title": "売る"}'.encode("shift_jis"), "save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_BYTES + 1), "too large"),
    ],
    ids=["syntax", "key", "encoding", "depth", "size"],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(ValueError, match=f"Cannot open .*bad.json: .*{message}"):
        read_course(tmp_path / "bad.json")


def test_a_lesson_is_made_from_the_steps_of_a_game():
    game = Game(2, seed=1)
    game.apply("move 2, leave, fill, end, move 3, leave, fill, end")
    start = len(game.history)
    game.apply("move 3, leave, pay, fill, end, move 14, end, move 9, leave, call 3")
    data = lesson_from(game, start, title="Bet", goal={"played": ["call"], "goods": {"spice": 2}})
    assert data["rivals"] == ["move 14, end"]
    assert tried(json.loads(json.dumps(data)), *data["solution"].split(", ")).state == game.state


def test_what_is_played_after_the_goal_is_no_part_of_the_lesson():
    game = Game(2, seed=1)
    game.apply("move 2, leave, fill, end, move 3, leave, fill, end, move 14, leave, pay, tile red, end")
    data = lesson_from(game, title="Fabric", goal={"goods": {"fabric": 2}})
    assert (data["solution"], tried(data).script.par) == ("move 2, leave, fill", 2)
    assert not {"rivals", "dice"} & data.keys()
    with pytest.raises(ValueError, match=r"^goal: .*rubys"):
        lesson_from(game, title="Misspelt", goal={"rubys": 1})


@pytest.mark.parametrize(("version", "said"), [(1, "Sell all three."), (2, "Sell all three at once.")])
def test_a_file_of_each_version_opens_and_gives_its_reasons(version, said):
    chosen, *_ = read_course(Path(__file__).with_name(f"lessons-version-{version}.json")).lessons
    attempt = Attempt(Script(chosen))
    attempt.apply("move 11, leave, sell spice")
    assert why_lost(attempt, "en").endswith(said)


def test_the_path_of_a_game_stands_for_its_position(tmp_path):
    game = Game(2, seed=1)
    game.save(tmp_path / "game.json")
    data = {"title": "Spice", "goal": {"at": 3}, "solution": "move 3"}
    courses = [
        read_course({**data, "position": each})
        for each in (game, tmp_path / "game.json", str(tmp_path / "game.json"))
    ]
    assert courses[0] == courses[1] == courses[2]


def test_only_a_cell_may_give_a_saved_games_path_for_a_position(tmp_path):
    Game(start=lesson()["position"]).save(tmp_path / "game.json")
    assert read_course(lesson(position=tmp_path / "game.json")).lessons
    for name in ("game.json", "missing.json"):
        (tmp_path / "course.json").write_text(json.dumps(lesson(position=str(tmp_path / name))))
        with pytest.raises(ValueError, match=r"lessons\[0\]\.position"):
            read_course(tmp_path / "course.json")

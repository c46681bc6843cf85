"""A review is kept beside its game, and is never passed off for another."""

import json
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from istanbul_widget import Game, library, load, play, review
from istanbul_widget.analysis import reviewing, verdicts
from istanbul_widget.analysis.reviewing import LineReview
from istanbul_widget.record.library import user_library
from tests.live.support import send
from tests.support import close_finish


def quick(game, **options):
    return review(game, **{"budget": 100, "progress": False, **options})


@pytest.fixture
def path():
    user_library().save(close_finish())
    return Path(library().path[0])


@pytest.fixture
def judged(monkeypatch):
    """The numbers of the turns that are graded."""
    numbers, grade = [], verdicts.TurnJudge.grade
    monkeypatch.setattr(verdicts.TurnJudge, "grade", lambda self, n: numbers.append(n) or grade(self, n))
    return numbers


def beside(path):
    return path.with_name(path.name + ".review")


def test_a_second_review_judges_nothing_and_finds_the_same(path, judged):
    before, first, second = path.read_bytes(), quick(path), quick(str(path))
    assert judged == [1, 2]
    assert_frame_equal(first.turns, second.turns, check_exact=True)
    assert_frame_equal(first.chances, second.chances, check_exact=True)
    assert first.moments == second.moments
    assert json.loads(beside(path).read_text())["judge"] == first.judge
    assert (path.read_bytes(), len(library())) == (before, 1)


def test_seats_add_up_and_a_kept_review_can_be_read_without_judging(path, judged):
    def kept(seats):
        game = user_library().open(path.name)
        return LineReview(game.tree.line, user_library().review_file(game), budget=100).kept(seats)

    assert kept([1]) is None
    quick(path, seat=1)
    assert (len(kept([1]).turns), kept([0, 1])) == (1, None)
    quick(path, seat=0)
    assert [turn.kind for turn in kept([0, 1]).turns] == ["ruby", None]
    assert judged == [2, 1]


def test_another_judge_or_budget_judges_anew(path, judged, monkeypatch):
    quick(path)
    quick(path, budget=0)
    quick(path)
    monkeypatch.setattr(reviewing, "judge_name", lambda: "another")
    assert quick(path).judge == "another"
    assert judged == [1, 2] * 3


def test_only_the_turns_that_have_changed_are_judged_anew(path, judged):
    quick(path)
    game = load(path)
    game.apply("move 7, skip, end", at=4)
    game.save(path)
    assert_frame_equal(quick(path).turns, quick(game).turns)
    assert judged == [1, 2, 2, 1, 2]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:-9],
        lambda text: "[" * 10**5,
        lambda text: text.replace('"version":1', '"version":2'),
        lambda text: text.replace("move 16", "move 99"),
        lambda text: text.replace("buy", "fill"),
        lambda text: text.replace('"ruby"', '"rubbish"'),
        lambda text: text.replace('"turns":{', r'"turns":{"\ud800":{"chances":[]},').replace("buy", "fill"),
        lambda text: text.replace('"loss":', '"loss":7'),
        lambda text: text.replace('"chances":[', '"chances":[[1],'),
        lambda text: text.replace('"decisions":[', '"decisions":[{"best":"end","loss":0,"margin":0},'),
    ],
)
def test_a_damaged_file_loses_nothing_but_the_review(path, judged, damage):
    first = quick(path)
    beside(path).write_text(damage(beside(path).read_text()))
    assert library().problem.isna().all()
    assert_frame_equal(quick(path).turns, first.turns)
    assert judged[2] == 1
    judged.clear()
    quick(path)
    assert judged == []


def test_a_review_that_cannot_be_kept_is_still_given(path):
    beside(path).mkdir()
    assert len(quick(path).turns) == 2


def test_deleting_a_game_deletes_its_review_for_good(path):
    game = user_library().open(path.name)
    quick(game, seat=0)
    assert beside(path).exists()
    user_library().delete(path.name)
    quick(game)
    assert not beside(path).exists()


def test_a_review_goes_with_a_game_that_a_title_keeps(judged):
    game = Game(["bot:easy"] * 2, seed=1)
    game.play_bots(1)
    user_library().put_first(game)
    quick(game)
    user_library().rename(user_library().page(0, 1).entries[0].name, "Bots")
    quick(library().path[0])
    assert judged == [1, 2]


def test_nothing_is_written_beside_a_file_outside_the_library(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    close_finish().save(folder / "evening.json")
    quick(folder / "evening.json")
    assert [each.name for each in folder.iterdir()] == ["evening.json"]


def test_the_board_and_python_share_a_review(path, judged):
    send(play(path), "review")
    review(path, progress=False)
    table = play(path)
    send(table, "review")
    assert (judged, send(table, "review_page")["seats"][0]["moments"]) == ([1, 2], [1])

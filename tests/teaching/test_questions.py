"""Lessons that ask, fair dice, and the goal of the best mean, spoken to as a page does."""

import json
from collections import Counter

import pytest

from istanbul_widget import Game, learn
from istanbul_widget.teaching import built_in_chapter, lesson_from, read_course
from istanbul_widget.teaching.odds import expected_lira
from tests.live.support import click, main_panel, offers, send, send_about_game, view
from tests.teaching.samples import lesson, tried
from tests.teaching.test_odds_chapter import CHAPTER

SEVEN = {"kind": "number", "ask": "Seven?", "trial": {}, "answer": {"exactly": 7}}
COLOUR = {"kind": "choice", "ask": "Fabric?", "choices": ["blue", {"en": "red", "ja": "赤"}], "answer": "red"}
MARKET = {"kind": "place", "ask": "A market?", "answer": [10, 11]}


def tea_house(**me):
    return {"players": [{"merchant": 9, "assistants": [9], **me}, {}], "turn": {"phase": "action"}}


def asking(*questions, **fields):
    return {"title": "Asked", "questions": list(questions), **fields}


def betting(**fields):
    return {"title": "Bet", "position": tea_house(), "goal": {"best": "lira"}, **fields}


def card(school):
    return view(school)["course"]["lesson"]


def reply(school, text):
    send_about_game(school, "reply", text=text)
    return card(school)["question"]


def ask(school, what):
    send_about_game(school, "lesson", ask=what)


def result(school):
    return school.results().iloc[0]


def test_the_three_kinds_are_asked_in_turn_and_wrong_answers_reach_the_teacher():
    school = learn(asking(SEVEN, COLOUR, MARKET), lang="ja")
    ask(school, "go_on")
    assert [reply(school, each)["stage"] for each in ("17", "1/11", "1/11", "17%")] == [
        "open",
        "wrong",
        "wrong",
        "right",
    ]
    assert (result(school).wrong, result(school).last_wrong) == (1, "question 1: 1/11")
    ask(school, "go_on")
    assert [reply(school, each)["tried"] for each in ("3", "1.5", "1", "2")] == [[], [], [1], [1, 2]]
    assert (result(school).last_wrong, result(school).solved) == ("question 2: blue", False)
    ask(school, "go_on")
    assert reply(school, "11")["right"] == [10, 11]
    assert result(school)[["solved", "stars", "wrong", "attempts"]].tolist() == [True, 1, 2, 1]
    ask(school, "go_on")
    assert "question" not in card(school)


def test_questions_come_before_the_play_and_cost_its_stars():
    school = learn(lesson(questions=[MARKET]))
    click(school, "move 11, leave")
    assert (school.step, view(school)["game"]["panels"]) == (0, {})
    reply(school, "7")
    ask(school, "answer")
    ask(school, "go_on")
    for each in ("move 11, leave", "sell fabric spice spice", "end", "move 16, leave", "buy"):
        click(school, each)
        school.game.play_bots()
    assert (card(school)["stars"], card(school).get("isOverPar"), result(school).hints) == (1, None, 1)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ({"kind": "number", "trial": {}}, [12.5, "likeliest"]),
        ({"kind": "number"}, [0.25, 40]),
        ({"kind": "place"}, [10, [2, 3]]),
        ({"kind": "choice", "choices": ["a", "b", "c"]}, [2, 3]),
    ],
)
def test_a_page_is_sent_the_same_whatever_the_answer(question, answers):
    def sent(answer):
        own = {**question, "ask": "?", "answer": answer, "why": f"As {answer}.", "hint": "Think."}
        school = learn(lesson(questions=[own], task=f"Use {answer}."), learner=str(answer))
        school.game.luck.seed(1)
        seen = [view(school), send(school, "inspect")]
        for step in ("answer", "go_on", "hint"):
            ask(school, step)
        send_about_game(school, "roll_trial", times=100)
        seen.append(view(school))
        reply(school, "-9" if question["kind"] == "number" else "1")
        send_about_game(school, "roll_trial", times=100)
        return json.dumps([*seen, view(school)])

    assert sent(answers[0]) == sent(answers[1])
    assert '"exact"' not in sent(answers[1])


def test_a_guess_is_never_wrong_and_the_dice_tell_its_answer():
    school = learn(asking({**SEVEN, "guess": True}))
    assert "exact" not in reply(school, "90%")["histogram"]
    ask(school, "go_on")
    assert card(school)["question"]["stage"] == "guessed"
    for times in (100, 1000):
        send_about_game(school, "roll_trial", times=times)
    histogram = card(school)["question"]["histogram"]
    assert (histogram["rolls"], histogram["exact"]["summary"]) == (1100, "16.7%")
    assert sum(histogram["frames"][-1]["heights"]["values"]) == pytest.approx(1, abs=0.001)
    assert result(school)[["stars", "wrong"]].tolist() == [3, 0]


@pytest.mark.parametrize(
    ("fields", "passing", "failing"),
    [
        ({}, ["1/6", "17%", "0,17", "0.1667"], ["16%", "0.2"]),
        ({"tolerance": "1%"}, ["16%"], ["18%"]),
        ({"tolerance": 0}, ["6/36"], ["0.1667"]),
        ({"answer": 0.3, "tolerance": 0.1}, ["0.2", "0.4"], ["0.41"]),
        ({"answer": "mean"}, ["7", "14/2"], ["7.01"]),
        ({"answer": "mean", "trial": {"play": "call 7", "measure": "lira"}}, ["4.9", "59/12"], ["5"]),
        ({"answer": {"at_least": 6, "at_most": 8}}, ["16/36"], ["15/36"]),
    ],
)
def test_what_passes(fields, passing, failing):
    for typed in passing + failing:
        question = tried(asking({**SEVEN, **fields}, position=tea_house())).quiz.current
        assert question.reply(typed)
        assert question.is_right == (typed in passing), typed


def test_the_engine_finds_the_best_of_several_places():
    lines = ["move 5, leave, collect", "move 9, leave, call 7", "move 2, leave, fill"]
    school = learn(asking({**MARKET, "trial": {"play": lines, "measure": "lira"}, "answer": "best"}))
    histogram = reply(school, "9")["histogram"]
    assert [bar["place"] for bar in histogram["bars"]] == [5, 9, 2]
    assert histogram["exact"]["texts"] == ["2.00", "4.92", "0.00"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"title": "Empty"}, "needs a `goal`, `questions` or both"),
        (asking(SEVEN, solution="move 2"), "solution: it belongs to a `goal`"),
        (
            asking(COLOUR, {**SEVEN, "trial": None}),
            r"questions\[1\]: answer: a chance is computed from a `trial`",
        ),
        (asking({**SEVEN, "answer": {}}), "name the amounts"),
        (asking({**SEVEN, "answer": "avarage"}), "answer: 'avarage': I cannot read"),
        (asking({**SEVEN, "answer": "best"}), "must be a list"),
        (asking({**SEVEN, "tolerance": 1}), "tolerance: any chance would pass"),
        (asking({**SEVEN, "tolerance": -0.1}), "negative"),
        (asking({**SEVEN, "trial": {"play": "call 7"}}), "name what to `measure`"),
        (asking({**SEVEN, "trial": {"play": "call 7", "measure": "lira"}}), "trial: play: Cannot call 7"),
        (asking({**COLOUR, "answer": 0}), "counted from 1 to 2"),
        (asking({**COLOUR, "answer": "green"}), "none of the choices"),
        (asking({**COLOUR, "choices": ["2", "3"], "answer": 2}), "could be the text of choice 1"),
        (asking({**COLOUR, "kind": "number"}), "set `kind` to choice"),
        (asking({**MARKET, "answer": 17}), "17 is no place"),
        (asking({**MARKET, "answer": "Tea House"}), "a place is given by its number"),
        (asking({**SEVEN, "kind": "numeric"}), "'numeric'; expected one of choice, number, place$"),
        (asking({**SEVEN, "trial": {"measure": "money"}}), "'money'; expected one of fabric, .* lira"),
        (asking({**SEVEN, "answer": {"at least": 7}}), "`at least`; expected one of exactly, at_least"),
        (betting(goal={"goods": {"silk": 1}}), "'silk'; expected one of fabric, fruit, jewelry, spice$"),
        (betting(goal={"best": "lira", "at": 9}), "stands alone"),
        (betting(goal={"best": "fruit"}), "every choice brings the same fruit"),
        (betting(turns=2), "turns: the goal `best`"),
        (betting(solution="call 6"), r"its mean is 4.889 lira, and that of `call 7` 4.917"),
        (betting(goal={"lira": 12}, solution="call 9", dice="fair"), "ends short of the goal"),
    ],
)
def test_a_fault_in_a_lesson_is_named(data, message):
    with pytest.raises(ValueError, match=message):
        read_course(data)


def test_a_good_bet_that_loses_passes_and_a_lucky_guess_does_not():
    unlucky, lucky = learn(betting(dice="roll 1 1")), learn(betting(id="lucky", dice="roll 6 6"))
    shown = offers(main_panel(unlucky))
    assert not any("average" in each["label"] or each.get("tone") == "main" for each in shown)
    click(unlucky, "call 7")
    click(lucky, "call 12")
    assert (card(unlucky)["stars"], card(lucky)["status"]) == (3, "failed")
    assert "only 2 lira this time, but it was the best choice: 4.92 lira" in card(unlucky)["said"]
    assert "It brought 12 lira, but that was luck: on average it brings 2.28 lira" in card(lucky)["said"]
    ask(lucky, "take_back")
    click(lucky, "call 7")
    assert result(lucky)[["stars", "wrong", "last_wrong"]].tolist() == [2, 1, "call 12"]


@pytest.mark.parametrize("tiles", [[], ["red"]])
def test_each_call_has_the_mean_that_the_board_tells(tiles):
    attempt = tried(betting(position=tea_house(tiles=tiles)))
    for call in attempt.state.legal_actions():
        if call.word == "call":
            mean = attempt.script.expectation.mean_of(attempt.state, call)
            assert mean == pytest.approx(expected_lira(call.number, bool(tiles)))


@pytest.mark.parametrize(("roll", "best"), [("1 4", "four"), ("2 3", "reroll")])
def test_the_choice_after_the_roll_is_judged_too(roll, best):
    data = betting(position=tea_house(tiles=["red"]), dice=f"roll {roll}")
    statuses = {each: tried(data, "call 8", each).status for each in ("keep", "four", "reroll")}
    assert statuses == {each: "solved" if each == best else "failed" for each in statuses}


def test_a_bet_that_a_teacher_played_keeps_its_dice_fair():
    game = Game(2, start={"players": [{}, {"merchant": 15}], "neutrals": []}, seed=1)
    game.apply("move 9, leave, call 7, end, move 5")
    made = lesson_from(game, title="Bet", goal={"best": "lira"})
    assert (made["solution"], {"dice", "rivals"} & set(made)) == ("move 9, leave, call 7", set())
    read_course(made)


def test_a_built_in_chapter_is_a_file_like_any_other(tmp_path):
    chapter = built_in_chapter("odds")
    (tmp_path / "odds.json").write_text(json.dumps(chapter), encoding="utf-8")
    assert read_course(tmp_path / "odds.json").lessons == tuple(CHAPTER.values())
    chapter["lessons"][0]["position"].clear()
    assert built_in_chapter("odds") != chapter


def test_fair_dice_fall_anew_by_their_odds_and_bad_luck_is_no_wrong_answer():
    school = learn(betting(goal={"lira": 9}, solution="call 7", dice="fair"))
    school.game.luck.seed(1)
    ends = Counter()
    for _ in range(60):
        click(school, "call 7")
        status, total = card(school)["status"], sum(school.game.history[-1].action.dice)
        assert status == ("solved" if total >= 7 else "failed")
        assert ("Luck was against you" in card(school).get("said", "")) == (total < 7)
        ends[status] += 1
        ask(school, "take_back")
    assert 25 <= ends["solved"] <= 45
    assert result(school).wrong == 0
    click(school, "call 5")
    assert (card(school)["status"], result(school).wrong) == ("failed", 1)

"""A try: its dice, its rivals, its hints and the answer when it goes wrong."""

import random

import pytest

from istanbul_widget.locales import languages
from istanbul_widget.teaching.advice import IDEA, MOVE, PLACE, answer, hint
from istanbul_widget.teaching.attempt import stars
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.search import Search
from istanbul_widget.teaching.words import task
from tests.teaching.samples import lesson, tried

SOLD = "move 11, leave, sell fabric spice spice, end"


def test_any_way_to_the_goal_passes():
    attempt = tried(lesson(), SOLD, "move 12, leave, send 16, buy")
    assert (attempt.status, attempt.steps_taken, attempt.script.par) == ("solved", 5, 4)


def test_stars_fall_with_steps_over_par():
    assert [stars(steps, 4) for steps in (3, 4, 5, 6, 7)] == [3, 3, 2, 2, 1]


def test_scripted_dice_come_again_after_a_take_back():
    attempt = tried("tea-house", "move 9, leave", "call 12")
    assert (attempt.status, str(attempt.history[-1])) == ("failed", "roll 3 4")
    attempt.take_back()
    attempt.apply("call 7")
    assert attempt.status == "solved"


def test_unscripted_dice_go_against_the_learner():
    gambler = tried(lesson({"lira": 6, "goods": {"fabric": 1, "spice": 2}}), "move 9, leave", "call 9")
    assert sum(gambler.history[-1].action.dice) < 9
    gambler.apply("end")
    assert gambler.status == "failed"
    assert "must work on every roll" in answer(gambler, "en")


def test_a_good_from_the_smuggler_counts_once_he_is_paid():
    attempt = tried("smuggler", "move 4, leave, fill, smuggler jewelry")
    assert attempt.status == "playing"
    attempt.apply("give jewelry")
    assert attempt.status == "failed"


def test_a_rival_pays_a_toll_that_its_script_did_not_expect():
    attempt = tried("first-ruby", "move 4, leave, fill, end")
    assert [str(step) for step in attempt.history if step.seat == 1] == [
        "move 4",
        "leave",
        "pay",
        "fill",
        "end",
    ]


def test_a_rival_with_no_script_keeps_out_of_the_way():
    rival = tried(lesson(), SOLD).state.players[1]
    assert rival.merchant not in (11, 15, 16)
    assert (rival.lira, rival.assistants) == (3, ())


def test_a_goal_is_put_into_words_if_the_lesson_has_none():
    script = tried(lesson(goal={"rubies": 1, "at": 16, "played": ["SELL"]})).script
    assert task(script, "en") == (
        "Have 1 ruby. Bring your merchant to the Gemstone Dealer. To do: sell at a market."
    )


@pytest.mark.parametrize(
    ("clicks", "said"),
    [
        (["move 11, leave", "sell spice, end"], "The goal is 1 ruby, and you have 0."),
        ([SOLD, "move 16, end"], "You left no assistant at the Gemstone Dealer"),
        ([SOLD, "move 16, leave, skip"], "You skipped the action of the Gemstone Dealer."),
        ([SOLD, "move 2, leave"], "You went to the Fabric Warehouse, and nothing there"),
        ([SOLD, "move 12, leave, send 13"], "cannot act: for that, Ayşe is short of 1 fabric"),
    ],
)
def test_a_wrong_try_is_answered_though_the_lesson_scripts_no_answer(clicks, said):
    attempt = tried(lesson(), *clicks)
    assert attempt.status == "failed"
    assert said in answer(attempt, "en")


def test_a_lesson_gives_its_own_reason_where_it_has_one():
    said = answer(tried("assistants", "move 2"), "en")
    assert "no assistant is left" in said
    assert "Go where one of your assistants waits" in said


def test_taking_back_a_failed_try_returns_to_where_the_goal_was_in_reach():
    attempt = tried(lesson(), "move 11, leave", "sell spice, end")
    attempt.take_back()
    assert [str(step) for step in attempt.history] == ["move 11", "leave"]
    attempt.take_back()
    assert attempt.history == ()


def test_hints_go_from_the_idea_to_the_place_to_the_move():
    attempt = tried(lesson())
    assert "markets" in hint(attempt, IDEA, "en").text
    assert hint(attempt, PLACE, "en") == ("Look at the Small Market.", 11, None)
    assert str(hint(attempt, MOVE, "en").action) == "move 11"


def test_hints_lead_to_the_goal_from_off_the_solution():
    attempt = tried("first-ruby", "move 2, leave, fill, end")
    while attempt.status == "playing":
        attempt.apply(hint(attempt, MOVE, "en").action)
        attempt.play_bots()
    assert attempt.status == "solved"


def test_aimless_play_is_always_answered_and_can_be_taken_back():
    dice = random.Random(0)
    for each in built_in().lessons:
        attempt = tried(each.id)
        while attempt.status == "playing":
            attempt.apply(dice.choice(attempt.state.legal_actions()))
            attempt.play_bots()
        assert attempt.status == "solved" or all(answer(attempt, lang) for lang in languages())
        attempt.take_back()
        assert attempt.awaits_learner


def test_cutting_off_hopeless_last_turns_changes_no_answer(monkeypatch):
    scripts = [Script(each) for each in built_in().lessons if each.goal.rubies and Script(each).turns == 1]

    def answers():
        return [
            Search(script, 10**6).line(script.after(script.start, action)) is None
            for script in scripts
            for action in script.start.state.legal_actions()
        ]

    with_cuts = answers()
    monkeypatch.setattr(Search, "_is_too_late", lambda *_: False)
    assert answers() == with_cuts
    assert set(with_cuts) == {True, False}

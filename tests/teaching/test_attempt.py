"""A try: its dice, its rivals, its hints and the answer when it goes wrong."""

import random

import pytest

from istanbul_widget.locales import languages
from istanbul_widget.teaching.attempt import stars
from istanbul_widget.teaching.goal_words import task
from istanbul_widget.teaching.lesson_hints import IDEA, MOVE, PLACE, hint
from istanbul_widget.teaching.verdicts import praise, why_lost
from tests.teaching.samples import SURE, lesson, tried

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
    gambler = tried(lesson(goal={"lira": 15}, solution="move 11, leave, sell fabric spice spice"))
    gambler.apply("move 9, leave, call 9")
    assert sum(gambler.history[-1].action.dice) < 9
    assert gambler.status == "failed"
    assert "Tea House. That leaves the goal to luck" in why_lost(gambler, "en")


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
        "Have 1 ruby. Bring your merchant to the Gemstone Dealer. To do: sell at a market. You have 2 turns."
    )


@pytest.mark.parametrize(
    ("clicks", "said"),
    [
        (["move 11, leave", "sell spice, end"], "The goal is 1 ruby, and you have 0."),
        ([SOLD, "move 16, end"], "You left no assistant at the Gemstone Dealer"),
        ([SOLD, "move 16, leave, skip"], "You skipped the action of the Gemstone Dealer."),
        ([SOLD, "move 2, leave"], "You went to the Fabric Warehouse. That leaves no way"),
        ([SOLD, "move 12, leave, send 13"], "not open to you there: for that, you are short of 1 fabric"),
    ],
)
def test_a_wrong_try_is_answered_though_the_lesson_scripts_no_answer(clicks, said):
    attempt = tried(lesson(), *clicks)
    assert attempt.status == "failed"
    assert said in why_lost(attempt, "en")


def test_a_lesson_gives_its_own_reason_where_it_has_one():
    said = why_lost(tried("assistants", "move 2"), "en")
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
    for each in SURE:
        attempt = tried(each.id)
        while attempt.status == "playing":
            attempt.apply(dice.choice(attempt.state.legal_actions()))
            attempt.play_bots()
        assert attempt.status == "solved" or all(why_lost(attempt, lang) for lang in languages())
        attempt.take_back()
        assert attempt.awaits_learner


def test_a_reason_is_given_only_for_the_choice_and_the_position_that_it_names():
    wrong = [
        {"by": "skip", "when": {"at": 16}, "say": "Buy it."},
        {"by": "move", "say": "Not there."},
        {"after": "move 11", "say": "You were at the market."},
    ]
    for clicks, said in [
        ([SOLD, "move 16, leave, skip"], "Buy it."),
        ([SOLD, "move 2"], "Not there."),
        (["move 11, leave, skip"], "You were at the market."),
    ]:
        assert why_lost(tried(lesson(wrong=wrong), *clicks), "en").endswith(said)


def test_praise_is_given_only_for_the_way_that_it_names():
    source = lesson(done="A ruby.", praise=[{"when": {"played": ["SEND"]}, "say": "By family."}])
    assert praise(tried(source, SOLD, "move 16, leave, buy"), "en") == "A ruby."
    assert praise(tried(source, SOLD, "move 12, leave, send 16, buy"), "en") == "By family."


def test_a_place_is_not_called_closed_while_a_card_would_open_it():
    def said(cards):
        me = {"lira": 12, "merchant": 9, "cards": cards}
        source = lesson(me, goal={"goods": {"spice": 2}}, solution="move 3, leave, fill")
        return why_lost(tried(source, "move 16"), "en")

    assert "a ruby costs 15 lira and you have 12" in said([])
    assert "not open" not in said(["lira"])


def test_a_lesson_follows_its_house_rules():
    source = lesson({"lira": 4}, goal={"capacity": 3}, solution="move 1, leave, extend", turns=2)
    source["position"]["rules"] = {"extension_price": 4, "toll": 5, "max_steps": 3}
    source["position"]["players"][1]["merchant"] = 3
    assert tried(source, "move 4, leave, fill, end").status == "playing"
    late = tried({**source, "turns": 1}, "move 3")
    assert "the toll is 5 lira and you have 4" in why_lost(late, "en")


def test_the_idea_is_that_of_the_way_on_from_where_the_learner_stands():
    assert "markets" not in hint(tried(lesson(), SOLD), IDEA, "en").text


def test_a_gamble_is_played_out_if_the_lesson_has_a_reason_for_after_it():
    assert tried(lesson(), "move 9, leave").status == "failed"
    attempt = tried(lesson(wrong=[{"after": "call", "say": "Selling is certain."}]), "move 9, leave")
    assert attempt.status == "playing"
    attempt.apply("call 9")
    assert attempt.status == "failed"
    assert why_lost(attempt, "en") == "You went to the Tea House. Selling is certain."


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(
    ("turns", "is_shown"),
    [
        ([], True),
        (["move 3, leave, fill, end"], True),
        (["move 2, end"], True),
        (["move 1, end", "move 6, leave, skip, end", "move 4, leave, fill, end"], False),
    ],
)
def test_a_lessons_own_hint_is_shown_only_while_the_way_on_follows_its_plan(turns, is_shown, lang):
    attempt = tried("first-ruby", *turns)
    assert attempt.way_on()
    assert (hint(attempt, IDEA, lang).text == attempt.script.lesson.hint[lang]) == is_shown


def test_each_lesson_begins_with_its_own_hint():
    for each in SURE:
        assert not each.hint or hint(tried(each.id), IDEA, "en").text == each.hint["en"]


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "have 13 after the toll"), ("ja", "13リラです（通行料を払ったあと）")]
)
def test_a_verdict_says_that_it_counts_the_purse_after_the_toll(lang, words):
    position = {"players": [{"merchant": 9, "lira": 15}, {}], "neutrals": [16]}
    source = lesson(position=position, goal={"goods": {"spice": 1}}, solution="move 3, leave, fill")
    assert words in why_lost(tried(source, "move 16"), lang)

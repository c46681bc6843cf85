"""Hints, the three slips, and the rules reference."""

from dataclasses import replace

import pytest

from istanbul_widget import Game, Rules
from istanbul_widget.analysis.instructions import instructions
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.notation import parse
from istanbul_widget.engine.state import read_actions
from istanbul_widget.game.thinking import run_to_end
from istanbul_widget.locales import languages
from istanbul_widget.teaching.coach import find_hint, find_slips, hints
from istanbul_widget.teaching.glossary import glossary
from istanbul_widget.teaching.reference import reference
from tests.support import at, play_on, position, rule_case_steps

NAMES = ("Ayşe", "Kenji", "Lale", "Mert", "Nur")
AWAY = {"governor": 2, "smuggler": 2}
BUYING = tuple(parse("move 16, leave, buy"))


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", 300)


def hint_for(state, notation=""):
    return run_to_end(find_hint(state, read_actions(state, notation) if notation else ()))


def slips(state, *clicks):
    return {click: slip.kind for click, slip in run_to_end(find_slips(state, clicks)).items()}


def test_a_hint_opens_from_the_idea_to_the_place_to_the_move():
    hint = hint_for(position(merchant=9, lira=15, rubies=5, family=2, **AWAY))
    assert hint.idea("en") == "There is a ruby to be had this turn."
    assert hint.place == 16
    assert hint.move("en", NAMES) == "Go to the Gemstone Dealer. Buy a ruby for 15 lira."
    assert hint.reason("en") == "That makes 6 rubies, enough to end the game with this round."
    assert hint.move("ja", NAMES) == "宝石商へ移動します。15リラでルビーを買います。"


def test_a_reason_is_made_of_facts_from_the_engine():
    state = at(11, lira=1, fabric=1, spice=2, fruit=1, rubies=5, family=2, **AWAY)
    hint = hint_for(state, "sell fabric spice spice fruit")
    assert hint.move("en", NAMES) == "Sell 1 fabric, 2 spice and 1 fruit for 14 lira."
    assert hint.reason("en") == "If nobody gets in your way, you can buy a ruby for 15 lira next turn."


def test_cards_that_are_played_and_taken_back_are_said_in_one_breath():
    state = at(6, cards=["lira", "lira", "stay"], **AWAY)
    hint = hint_for(state, "card lira, card lira, take discard, take discard, discard stay, end")
    assert hint.idea("en").startswith("A card that you play lands on the discards")
    assert hint.move("en", NAMES) == (
        "Play two 5 Lira cards for 10 lira. "
        "Take two 5 Lira cards back from the discards. Discard your Stay card."
    )


def test_a_payoff_is_no_longer_promised_once_a_neutral_merchant_lands_in_its_way():
    state = at(3, "toll", lira=20, neutrals=[3, 14, 15], **AWAY)
    hint = replace(hint_for(state, "pay"), route=(tuple(parse("move 9, leave, skip, end")), BUYING))
    assert "buy a ruby" in hint.rest(1, state.apply("pay, roll 1 1")).reason("en")
    assert "buy a ruby" not in hint.rest(1, state.apply("pay, roll 4 5")).reason("en")


def test_a_bet_is_advised_with_its_odds():
    assert hint_for(at(9), "call 8").reason("en").startswith("You roll 8 or more 42% of the time.")


@pytest.mark.parametrize("lang", languages())
def test_every_kind_of_decision_can_be_put_into_words(lang):
    told = set()
    for state, action in rule_case_steps():
        if not state.is_chance:
            assert instructions([(state, action)], lang, NAMES).endswith((".", "。"))
            told.add(action.word)
    assert told == set(KINDS) - {"roll", "draw", "reveal", "show"}


def test_a_hint_can_be_had_all_through_a_game():
    game = play_on(Game(3, seed=2), decisions=260)
    for step in game.history[::13]:
        if not step.is_chance:
            hint = hint_for(step.before)
            assert hint.actions[0] in step.before.legal_actions()
            for lang in languages():
                assert hint.idea(lang)
                assert "{" not in hint.move(lang, NAMES) + hint.reason(lang)


def test_overlooking_a_winning_turn_is_a_slip():
    state = position(merchant=9, lira=15, rubies=5, rivals=[{"rubies": 5, "lira": 14}])
    assert slips(state, "move 16, leave", "move 3, leave") == {"move 3, leave": "win"}


def test_ending_a_turn_with_no_action_is_a_slip():
    assert slips(at(16, lira=15, **AWAY), "buy", "skip, end") == {"skip, end": "idle"}


def test_an_action_that_was_taken_is_not_said_to_give_nothing():
    state = at(16, lira=40, cards=["gem"], **AWAY).apply("buy")
    assert slips(state, "card gem", "end") == {}


def test_a_click_that_still_allows_the_last_ruby_is_not_said_to_lose_it():
    state = position(merchant=9, lira=10, cards=["lira"], rubies=5, rivals=[{"rubies": 5, "lira": 14}])
    assert slips(state, "move 16, leave", "card lira", "move 3, leave") == {"move 3, leave": "win"}


def test_running_out_of_assistants_far_from_the_fountain_is_a_slip():
    state = position(merchant=6, assistants=[2, 3, 14], lira=0, fabric=1, **AWAY)
    assert slips(state, "move 10, leave", "move 7")["move 10, leave"] == "stranded"


def test_the_coach_keeps_quiet_on_an_ordinary_turn():
    assert slips(position(), "move 2, leave", "move 3, leave", "move 5, leave", "move 9, leave") == {}


@pytest.mark.parametrize("lang", languages())
def test_the_reference_holds_everything_that_explains_itself(lang):
    listed = [topic for section in reference(lang, Rules(), 2) for topic in section.topics]
    assert sorted(listed) == sorted(glossary(lang, Rules(), 2))


def test_the_reference_follows_the_engine_and_the_options_in_force():
    def text(rules, players):
        return str(reference("en", rules, players))

    assert "Once someone holds 6, the round is played out, and the most rubies win." in text(Rules(), 2)
    assert "Once someone holds 5," in text(Rules(), 4)
    assert "Go one step along" in text(Rules(max_steps=1), 2)
    assert "A neutral merchant starts" not in text(Rules(neutral_merchants=False), 2)
    assert "Pay 9 lira to each other merchant" in text(Rules(toll=9), 2)


@pytest.mark.parametrize(("own", "rival"), [(2, 6), (6, 6), (6, 2)])
def test_a_last_turns_hint_speaks_of_a_tie_only_between_level_leaders(own, rival):
    hint = hint_for(position(merchant=9, rubies=own, lira=3, rivals=[{"rubies": rival}]))
    assert ("A tie" in hint.idea("en"), "同数" in hint.idea("ja")) == (own == rival,) * 2


@pytest.mark.parametrize(
    ("held", "discarded", "words"),
    [
        (["far"], "lira", "Put the 5 Lira card back"),
        (["lira"], "lira", "Put one of your 5 Lira cards back"),
        (["far", "far"], "far", "Discard one of your Long Walk cards"),
    ],
)
def test_one_of_two_like_cards_is_not_called_the_card(held, discarded, words):
    state = at(6, cards=held, discard=["stay", "lira"], **AWAY)
    assert words in hint_for(state, f"take discard, take discard, discard {discarded}").move("en", NAMES)

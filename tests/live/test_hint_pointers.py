"""A player who clicks only what a hint points at plays the hint, to its end."""

from random import Random

import pytest

from istanbul_widget.teaching.coach import hints
from tests.live.support import built, click, offers, send_about_game, table_at, view
from tests.support import at, position
from tests.teaching.positions import RULES, decisions


@pytest.fixture(autouse=True)
def expert_at_a_glance(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", 0)


def open_the_hint(table):
    for _ in range(3):
        send_about_game(table, "hint")
    return view(table)["hint"]


def click_the_pointer(table):
    """Checks that what is pointed at is on the page, and clicks it."""
    if "more" in view(table)["hint"]:  # it has started anew, with the cards shown
        return send_about_game(table, "hint")
    game, pointer = view(table)["game"], view(table)["hint"]["pointer"]
    if pointer.get("showsHand"):
        assert game["handOver"]
        return send_about_game(table, "peek", show=True)
    key, panel = pointer["panel"], game["panels"][pointer["panel"]]
    cards = [f"card.{each['card']}" for each in (game["hand"] or {}).get("cards", []) if "reason" not in each]
    assert key in ["main", *cards, *(offer.get("opens") for offer in offers(game["panels"]["main"]))]
    if "place" in pointer:
        return click(table, panel["targets"][str(pointer["place"])]["action"])
    if "pieces" in pointer:
        return click(table, built(panel["builder"], pointer["pieces"]))
    assert pointer["action"] in [offer.get("action") for offer in offers(panel)]
    return click(table, pointer["action"])


def follow(table):
    """Clicks pointers until the hint is used up, and returns the decisions of the turn."""
    seat, turn = table.game.state.current, table.game.state.round
    for _ in range(20):
        if not view(table).get("hint"):
            steps = table.game.history
            return [str(s.action) for s in steps if (s.seat, s.round) == (seat, turn) and not s.is_chance]
        click_the_pointer(table)
    pytest.fail("the pointers go round in a circle")


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_pointers_alone_lead_to_the_end_of_the_turn_or_to_a_bet_a_draw_or_a_reveal(seed):
    rng = Random(seed)
    for state in decisions(100 + seed, 1):
        table = table_at(state, players=["Ayşe", "Kenji", "Lale", "Mert"][: len(state.players)])
        if rng.random() < 0.5:
            send_about_game(table, "peek", show=True)
        open_the_hint(table)
        assert follow(table)
        end, last = table.game.state, table.game.history[-1]
        is_turn_over = end.current != state.current or end.is_over
        assert is_turn_over or last.before.phase in (
            "roll_bet",
            "reroll_bet",
            "draw",
            "reveal_small",
            "reveal_large",
        )
        table.close()


def test_cards_that_lie_face_down_are_shown_first_and_then_used():
    state = position(merchant=9, lira=40, rubies=4, cards=["gem"], family=2, governor=2, smuggler=2)
    table = table_at(state, "move 16, leave", players=["Ayşe", "Kenji"])
    assert "face down" in open_the_hint(table)["reason"]
    assert follow(table) == ["move 16", "leave", "buy", "card gem", "end"]


def test_a_discard_from_a_face_down_hand_points_at_the_button_that_shows_it():
    table = table_at(at(6, cards=["far"]), "take deck", players=["Ayşe", "Kenji"])
    click(table, "take deck")
    send_about_game(table, "hint")
    assert view(table)["hint"]["pointer"] == {"showsHand": True}
    click_the_pointer(table)
    assert view(table)["hint"] == {"text": "One card must go. Which will you miss least?", "more": "move"}


def test_a_hint_waits_while_a_neutral_merchants_roll_is_entered_by_hand():
    state = position(merchant=9, lira=17, rubies=5, family=2, neutrals=[14, 15, 16], rivals=[{"rubies": 5}])
    table = table_at(state, dice="manual")
    open_the_hint(table)
    while not table.game.state.is_chance:
        click_the_pointer(table)
    assert view(table)["hint"]["text"] == "Enter the roll first. Buy a ruby for 15 lira."
    click(table, "roll 1 2")
    assert follow(table)[-2:] == ["buy", "end"]

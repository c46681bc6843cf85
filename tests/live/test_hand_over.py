"""At a shared screen nothing turns a hand up unasked, or says what a face-down card could belie."""

from random import Random

import pytest

from istanbul_widget import Game, play
from istanbul_widget.engine.components import CARDS
from scripts.soak import choice
from tests.live.support import click, clickable, main_panel, offers, send, send_about_game, table_at, view
from tests.support import position

FRIENDS = ["Ayşe", "Kenji"]


def face_up(table):
    return view(table)["game"]["faceUp"]


def show_hand(table):
    send_about_game(table, "peek", show=True)


def main_buttons(table):
    return [offer for offer in offers(main_panel(table)) if offer.get("tone") == "main"]


def test_a_turn_begins_with_the_same_hand_over_whatever_the_hand_holds():
    tables = [table_at(position(cards=hand), players=FRIENDS) for hand in ([], ["far"], ["lira", "gem"])]
    for table in tables:
        assert view(table)["game"]["handOver"] == {
            "text": "Pass the screen to Ayşe.",
            "label": "I am Ayşe: show my cards",
            "beginsTurn": True,
        }


@pytest.mark.parametrize("back", ["seek", "undo"])
def test_going_back_into_anothers_visit_to_the_caravansary_shows_no_card(back):
    table = table_at(position(cards=["gem"]), "move 6, leave", FRIENDS)
    show_hand(table)
    table.game.apply("take deck, take deck, discard gem, end")
    show_hand(table)
    while table.step:
        send(table, "seek", step=table.step - 1) if back == "seek" else send_about_game(table, "undo")
        assert (face_up(table), view(table)["game"]["hand"]) == ([], None)


def test_the_second_draw_at_the_caravansary_asks_before_it_shows_the_hand():
    table = table_at(position(), "move 6, leave, take deck, take deck", FRIENDS)
    assert (face_up(table), clickable(main_panel(table))) == ([], [])
    assert [offer.get("showsHand") for offer in main_buttons(table)] == [True]
    show_hand(table)
    assert clickable(main_panel(table)) == [str(action) for action in table.state.legal_actions()]


@pytest.mark.parametrize("held", ["gem", "far"])
@pytest.mark.parametrize(
    ("facts", "actions"),
    [
        ({"merchant": 9, "lira": 40}, "move 16, leave, buy"),
        ({}, "move 5, leave, collect"),
        ({"lira": 0, "governor": 2}, "move 2, leave, skip, governor"),
        ({"lira": 0, "rivals": [{"merchant": 2}]}, "move 2, leave"),
    ],
)
def test_where_a_card_might_matter_the_main_button_shows_the_cards(held, facts, actions):
    table = table_at(position(cards=[held], **facts), actions, FRIENDS)
    assert [offer.get("showsHand") for offer in main_buttons(table)] == [True]
    assert "Nothing" not in main_panel(table)["ask"]


def test_a_card_that_cannot_be_in_the_hand_is_not_asked_about():
    state = position(merchant=9, lira=40, cards=["far"], discard=["gem", "gem"])
    table = table_at(state, "move 16, leave, buy", FRIENDS)
    assert [offer["action"] for offer in main_buttons(table)] == ["end"]


@pytest.mark.parametrize("card", CARDS)
def test_a_face_down_card_cannot_be_played_by_guessing(card):
    table = table_at(position(cards=[card], family=3, assistants=[2]), players=FRIENDS)
    for action in table.state.legal_actions():
        if action.needs_card:
            click(table, str(action))
    assert (table.game.history, view(table)["notice"]) == ((), "")


def test_the_hand_is_down_again_after_another_screen():
    table = table_at(position(cards=["far"]), players=FRIENDS)
    show_hand(table)
    for show in (True, False):
        send(table, "show_setup", show=show)
    assert face_up(table) == []


def test_the_hand_is_down_after_a_reload_but_stays_up_when_a_page_changes_its_shape():
    table = table_at(position(cards=["far"]), players=FRIENDS)
    send(table, "arrive", page="a", shape="wide")
    show_hand(table)
    send(table, "arrive", page="a", shape="narrow")
    assert face_up(table) == [0]
    send(table, "arrive", page="b", shape="wide")
    assert face_up(table) == []


@pytest.mark.parametrize(("rival", "stays_on"), [({}, False), ({"level": "easy"}, True)])
def test_study_mode_does_not_follow_friends_into_a_new_game(rival, stays_on):
    table = table_at(position(), players=FRIENDS, study=True)
    send(table, "show_setup", show=True)
    layout = view(table)["setup"]["layouts"]["short"][1]
    send(table, "start", seats=[{}, rival], layout=layout, rules={}, dice="auto")
    assert (table.study, face_up(table)) == (stays_on, [0, 1] if stays_on else [])


def test_in_any_order_of_moves_steps_back_and_undos_a_hand_is_up_only_in_the_turn_that_asked():
    game, rng = Game(3, seed=3), Random(3)
    table, asked_in, times_up = play(game, autosave=False), None, 0
    for _ in range(500):
        kind = rng.choice(["play"] * 6 + ["show", "show", "hide", "undo", "redo", "seek", "now"])
        if kind == "play":
            game.apply(choice(game.state, rng))
        elif kind in ("show", "hide"):
            send_about_game(table, "peek", show=kind == "show")
            asked_in = (table.state.round, table.state.current) if kind == "show" else None
        elif kind in ("undo", "redo"):
            send_about_game(table, kind)
        else:
            send(table, "seek", step=max(0, table.step - rng.randint(1, 6)) if kind == "seek" else None)
        if asked_in != (table.state.round, table.state.current):
            asked_in = None
        assert set(face_up(table)) <= ({asked_in[1]} if asked_in else set())
        times_up += bool(face_up(table))
        if not table.state.is_chance:
            shown = view(table)["game"]
            assert any(map(clickable, shown["panels"].values())) or main_buttons(table)[0]["showsHand"]
    assert times_up > 50

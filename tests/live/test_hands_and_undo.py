"""Hands at a shared screen, and taking clicks back."""

from tests.live.support import click, send, send_about_game, table_at, view
from tests.support import position

FRIENDS = ["Ayşe", "Kenji"]


def hands(table):
    return [player["cards"] for player in view(table)["game"]["players"]]


def played(table):
    return [str(step) for step in table.game.history]


def test_one_person_among_bots_sees_their_own_hand_only():
    assert hands(table_at(position(cards=["far"], rivals=[{"cards": ["gem"]}]))) == [["far"], ["back"]]


def test_among_friends_a_hand_is_face_down_until_asked_for_and_again_after_the_turn():
    table = table_at(position(cards=["far"], rivals=[{"cards": ["lira"]}]), players=FRIENDS)
    assert hands(table) == [["back"], ["back"]]
    assert "card far" not in table.view
    send_about_game(table, "peek", show=True)
    assert hands(table) == [["far"], ["back"]]
    assert "card far" in table.view
    table.game.apply("move 2, end, move 3, end")
    assert hands(table) == [["back"], ["back"]]


def test_a_card_taken_from_the_discards_is_seen_by_all():
    state = position(current=1, discard=["gem", "post"], rivals=[{"cards": ["far"]}])
    table = table_at(state, "move 6, leave, take discard")
    assert hands(table)[1] == ["post", "back"]


def test_study_mode_real_dice_and_a_finished_game_show_all_hands():
    state = position(rubies=6, current=1, rivals=[{"cards": ["gem"]}])
    for table in (
        table_at(state, study=True),
        table_at(state, dice="manual"),
        table_at(state, "move 2, end"),
    ):
        assert hands(table)[1] == ["gem"]


def test_a_seats_board_cannot_switch_to_study_mode():
    table = table_at(position(rivals=[{"cards": ["gem"]}]), seat=0)
    send(table, "study", on=True)
    assert hands(table)[1] == ["back"]


def test_undo_takes_back_one_click_and_redo_plays_it_again():
    table = table_at(position(), "move 2, leave, skip, end", FRIENDS)
    for expected in (["move 2", "leave"], []):
        assert view(table)["controls"]["undo"] == "free"
        send_about_game(table, "undo")
        assert played(table) == expected
    assert view(table)["controls"]["undo"] is None
    send_about_game(table, "redo")
    assert played(table) == ["move 2", "leave"]


def test_undo_goes_back_past_the_bots_to_a_persons_decision():
    table = table_at(position(), "move 2, leave, fill, end, move 3, leave, fill, end")
    send_about_game(table, "undo")
    assert played(table) == ["move 2", "leave", "fill"]
    send_about_game(table, "redo")
    assert len(played(table)) == 8


def test_undo_past_a_roll_asks_first_and_the_roll_comes_again():
    table = table_at(position(), "move 9, leave, call 8")
    roll = played(table)[-1]
    assert view(table)["controls"]["undo"] == "ask"
    send_about_game(table, "undo")
    click(table, "call 5")
    assert played(table)[-2:] == ["call 5", roll]


def test_a_seat_cannot_undo_another_persons_move():
    table = table_at(position(), "move 2, leave, fill, end, move 3", FRIENDS, seat=0)
    send_about_game(table, "undo")
    assert len(played(table)) == 5

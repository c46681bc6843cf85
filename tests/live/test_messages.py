"""A stale, doubled or malformed message from the page is dropped."""

import pytest

from tests.live.support import click, send, send_about_game, table_at, view
from tests.support import position


def test_a_doubled_click_plays_once():
    table = table_at(position(cards=["lira", "lira"]))
    revision = view(table)["revision"]
    for _ in range(2):
        send(table, "act", revision=revision, action="card lira")
    assert len(table.game.history) == 1


def test_a_late_click_is_answered_as_late():
    table = table_at(position())
    envelope = {"n": 1, "message": {"type": "act", "revision": view(table)["revision"], "action": "move 2"}}
    assert [table._viewer.receive(envelope).get("isLate") for _ in range(2)] == [None, True]


def test_a_click_from_before_an_undo_is_dropped_though_the_step_is_the_same():
    table = table_at(position())
    revision = view(table)["revision"]
    table.game.apply("move 2")
    table.game.undo()
    send(table, "act", revision=revision, action="move 3")
    assert table.game.history == ()


@pytest.mark.parametrize("action", ["move 16", "fly", "", "move 2, leave, fill, end, move 3", "x" * 10**6])
def test_a_click_that_is_illegal_or_plays_for_another_seat_is_dropped(action):
    table = table_at(position(), players=["Ayşe", "Kenji"])
    click(table, action)
    assert (table.game.history, view(table)["notice"]) == ((), "")


def test_nobody_clicks_for_a_bot():
    table = table_at(position(current=1))
    click(table, "move 2")
    assert table.game.history == ()


@pytest.mark.parametrize(
    "content",
    [
        None,
        "act",
        [],
        {},
        {"n": 1},
        {"n": "one", "message": 3},
        {"message": {"type": "act"}},
        {"message": {"type": ["act"]}},
        {"message": {"type": "AboutPosition", "revision": "1.0.0"}},
        {"message": {"type": "seek", "step": -1}},
        {"message": {"type": "language", "lang": "../en"}},
        {"message": {"type": "pace", "pace": "warp"}},
        {"message": {"type": "\ud800"}},
    ],
)
def test_a_malformed_message_changes_nothing(content):
    table = table_at(position(), "move 2")
    before = view(table)
    table._handle_custom_msg(content, [])
    assert view(table) == before


def test_the_language_changes_in_mid_game():
    table = table_at(position(), "move 2, leave")
    send(table, "language", lang="ja")
    assert (table.lang, view(table)["game"]["turn"]) == ("ja", "Ayşeの手番")
    send_about_game(table, "act", action="fill")
    assert table.state.players[0].goods.fabric == 2

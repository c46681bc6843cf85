"""The widget's traits, and what it does when things go wrong or come thick and fast."""

import threading

import pytest

from istanbul_widget import Game, play
from istanbul_widget.hosts.notebook import ipython, saved_picture
from istanbul_widget.hosts.notebook import table as table_module
from istanbul_widget.live import game_screen
from tests.live.support import click, send, send_about_game, view
from tests.live.waiting import in_a_loop, until


@in_a_loop
async def test_a_flood_sends_few_views_and_the_last_is_true():
    table, views = play(2, seed=1, autosave=False), []
    table.observe(views.append, "view")
    table.game.apply("move 2")
    for _ in range(300):
        table.game.undo()
        table.game.redo()
    table.game.apply("leave")
    await until(lambda: view(table)["game"]["step"] == 2)
    assert len(views) < 300


@in_a_loop
async def test_clicks_and_a_thread_change_one_game_at_once():
    game = Game(3, seed=1)
    boards = [play(game, autosave=False), play(game, autosave=False)]

    def run_on():
        for _ in range(300):
            with game.lock:
                game.apply(game.state.legal_actions()[0])

    thread = threading.Thread(target=run_on)
    thread.start()
    while thread.is_alive():
        send_about_game(boards[0], "undo")
    await until(lambda: all(view(board)["game"]["step"] == len(game.history) for board in boards))
    assert [(board.state, view(board)["notice"]) for board in boards] == [(game.state, "")] * 2


def test_an_observer_that_fails_is_reported_and_keeps_no_board_behind():
    first = play(2, seed=1)
    second = play(first.game)
    first.observe(lambda change: 1 / 0, "state")
    first.game.apply("move 2")
    assert "ZeroDivisionError" in view(first)["output"]
    assert [(board.step, view(board)["game"]["step"]) for board in (first, second)] == [(1, 1)] * 2


def test_a_view_that_cannot_be_built_is_reported(monkeypatch):
    table = play(2, seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(game_screen, "game_view", lambda *_: 1 / 0)
        click(table, "move 2, leave")
        assert "ZeroDivisionError" in view(table)["notice"]
    send(table, "dismiss")
    assert view(table)["game"]["step"] == 2


@pytest.fixture
def stills(monkeypatch):
    """The HTML of each still picture that is sent to the notebook."""
    sent = []
    monkeypatch.setattr(ipython, "keeps_outputs", lambda: True)
    monkeypatch.setattr(saved_picture, "_QUIET", 0.01)
    monkeypatch.setattr(
        saved_picture, "publish_display_data", lambda bundle, **_: sent.append(bundle["text/html"])
    )
    monkeypatch.setattr(table_module, "publish_display_data", lambda *_: None)
    return sent


@in_a_loop
async def test_the_still_follows_the_game_hides_the_hands_and_goes_with_the_board(stills):
    table = play(["Ayşe", "Ben"], start={"players": [{"cards": ["sultan"]}, {}]}, autosave=False)
    table._ipython_display_()
    table.game.apply("move 2")
    table.game.apply("end")
    await until(lambda: len(stills) == 2)
    assert stills[0] != stills[1]
    assert "card-sultan" not in stills[1]

    table.study = True
    await until(lambda: "card-sultan" in stills[-1])
    table.close()
    assert stills[-1] == ""

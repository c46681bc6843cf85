"""What the widget does when things go wrong or come thick and fast."""

import threading

from istanbul_widget import Game, play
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


def test_a_click_at_a_past_step_outlasts_later_moves_but_not_another_step():
    table = play(["bot:random"] * 2, seed=1, study=True, autosave=False)
    table.game.apply("move 2, leave")
    table.step = 1
    at_another_step = view(table)["revision"]
    table.step = 0
    seen = view(table)["revision"]
    table.game.apply("fill")
    send(table, "act", action="move 3", revision=at_another_step)
    send(table, "act", action="move 5", revision=seen)
    send(table, "act", action="leave", revision=seen)
    assert ([str(step) for step in table.game.history], table.paused) == (["move 5"], True)

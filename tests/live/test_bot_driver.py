"""Bots taking their turns on a board."""

import asyncio
import sys
import threading

import pytest

from istanbul_widget import Game, play
from istanbul_widget.live import bot_driver
from tests.live.support import click, send, send_about_game, view
from tests.live.waiting import in_a_loop, settle, until


class Ponderer:
    """Thinks until it is told to stop, and then does what `fault` does."""

    def __init__(self, fault=None):
        self.fault, self.is_done, self.slices = fault, fault is not None, 0

    def think(self, state):
        while not self.is_done:
            self.slices += 1
            yield
        return self.choose(state)

    def choose(self, state):
        return self.fault() if self.fault else state.legal_actions()[0]


def bots_only(**options):
    return play(["bot:random"] * 2, seed=1, pace="instant", autosave=False, **options)


async def stands_still(game):
    await settle()
    revision = game.revision
    await settle()
    return game.revision == revision


@in_a_loop
async def test_a_bot_answers_a_click_and_the_game_saves_itself_without_threads(monkeypatch, data_folder):
    monkeypatch.delattr(threading.Thread, "start")
    table = play(["Ayşe", "bot:easy"], seed=1, pace="instant")
    for action in ("move 2, leave", "fill", "end"):
        click(table, action)
    await until(lambda: view(table)["game"]["round"] == 2 and list(data_folder.glob("games/*.json")))
    assert view(table)["game"]["panels"]


@in_a_loop
async def test_a_bot_waits_for_its_pace_unless_it_is_skipped(monkeypatch):
    monkeypatch.setitem(bot_driver.PACES, "slow", 1000)
    table = play(["bot:easy", "Ayşe"], seed=1, pace="slow")
    await settle()
    assert table.step == 0

    send(table, "skip_bots")
    await until(lambda: table.state.current == 1)
    table.game.apply("move 2, end")
    assert await stands_still(table.game)
    assert table.state.current == 0


@in_a_loop
async def test_a_thought_leaves_the_loop_free_and_is_dropped_when_the_game_moves_on():
    bot = Ponderer()
    table = play([bot, "Ayşe"], seed=1, pace="instant")
    await until(lambda: bot.slices)
    table.game.apply("move 3, end")
    bot.is_done = True
    await settle()
    assert [str(step) for step in table.game.history] == ["move 3", "end"]


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: "move 16", "not legal"),
        (sys.exit, "SystemExit"),
        (interrupt, "was interrupted"),
    ],
)
@in_a_loop
async def test_a_bot_that_fails_is_reported_and_the_game_waits(fault, told):
    bot = Ponderer(fault)
    table = play([bot, "Ayşe"], seed=1, pace="instant")
    await until(lambda: told in view(table)["controls"]["botTrouble"])
    bot.fault = None
    await settle()
    assert table.step == 0

    send(table, "skip_bots")
    await until(lambda: table.state.current == 1)
    assert view(table)["controls"]["botTrouble"] == ""


@pytest.mark.parametrize(
    ("stop", "go_on"),
    [
        (lambda table: send(table, "pause", on=True), lambda table: setattr(table, "paused", False)),
        (
            lambda table: send(table, "show_setup", show=True),
            lambda table: send(table, "show_setup", show=False),
        ),
        (
            lambda table: send(table, "leave", page="a"),
            lambda table: send(table, "arrive", page="b", shape="wide"),
        ),
        (lambda table: table.close(), lambda table: table._repr_mimebundle_()),
    ],
    ids=["paused", "set-up", "unwatched", "closed"],
)
@in_a_loop
async def test_bots_stop_and_go_on(stop, go_on):
    table = bots_only()
    await until(lambda: table.step > 3)
    stop(table)
    assert await stands_still(table.game)
    step = table.step
    go_on(table)
    await until(lambda: table.step > step)


@in_a_loop
async def test_the_boards_on_a_game_share_pace_and_pause_which_a_spectator_cannot_change():
    game = Game(["bot:random", "Ayşe"], seed=1)
    host = play(game, pace="slow")
    seated, spectator = play(game, seat=1), play(game, seat="spectator")
    send(spectator, "pause", on=True)
    send(spectator, "pace", pace="instant")
    assert {(board.pace, board.paused) for board in (host, seated, spectator)} == {("slow", False)}

    send(seated, "pause", on=True)
    send(seated, "pace", pace="instant")
    send(spectator, "skip_bots")
    assert {(board.pace, board.paused) for board in (host, seated, spectator)} == {("instant", True)}
    await settle()
    assert not game.history

    send(host, "pause", on=False)
    await until(lambda: game.state.current == 1)


@in_a_loop
async def test_undo_while_a_bot_plays_goes_back_to_the_person_and_stays_there():
    table = play(["Ayşe", "bot:easy", Ponderer()], seed=1, pace="instant")
    table.game.apply("move 2, leave, fill, end")
    await until(lambda: view(table)["game"]["current"] == 2)
    send_about_game(table, "undo")
    await asyncio.sleep(0.05)
    assert table.step == len(table.game.history) == 3

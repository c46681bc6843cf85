"""Boards that nobody looks at any more are let go."""

import json
import time

import ipywidgets
import pytest
from jupyter_client.manager import start_new_kernel

from istanbul_widget import play
from istanbul_widget.hosts.notebook import ipython, presence
from tests.live.support import click, send, view
from tests.live.waiting import in_a_loop, settle, until


@pytest.fixture
def run_cell(monkeypatch):
    """Makes a board as a run of some cell does."""
    monkeypatch.setattr(presence, "_GRACE", 0.001)

    def run(cell, run_id):
        monkeypatch.setattr(ipython, "running_cell", lambda: ipython.Run(cell, run_id))
        return play(2, seed=1)

    return run


@in_a_loop
async def test_only_a_rerun_of_its_own_cell_closes_a_board(run_cell):
    boards = [run_cell("a", "1"), run_cell("a", "1"), run_cell("b", "2")]
    await settle()
    assert all(board.comm for board in boards)
    run_cell("a", "3")
    await until(lambda: [bool(board.comm) for board in boards] == [False, False, True])


@in_a_loop
async def test_a_replaced_board_stays_while_a_page_answers_the_roll_call(run_cell):
    table = run_cell("a", "1")
    send(table, "arrive", page="reloaded since", shape="wide")
    run_cell("a", "2")
    send(table, "arrive", page="another window", shape="wide")
    await settle()
    assert table.comm
    send(table, "leave", page="another window")
    await until(lambda: table.comm is None)


def test_a_closed_board_follows_its_game_and_comes_back_in_a_box():
    table = play(2, seed=1)
    table.close()
    assert table.layout.comm is None
    table.game.apply("move 2, leave")
    assert table.state == table.game.state

    box = ipywidgets.VBox([table])
    assert box.get_state("children") == {"children": [f"IPY_MODEL_{table.comm.comm_id}"]}
    click(table, "fill")
    assert view(table)["game"]["step"] == 3


def test_a_host_that_closes_the_comm_alone_ends_the_board():
    table = play(2)
    table.comm.close()
    assert not table.is_connected
    play(2)
    assert table.comm is None


def test_each_width_that_is_on_a_page_gets_its_scene():
    table = play(2)

    def widths():
        shown = view(table)
        return [scene[0] for scene in (shown["game"]["scene"], shown.get("narrowScene")) if scene]

    send(table, "arrive", page="laptop", shape="wide")
    send(table, "arrive", page="phone", shape="narrow")
    wide, narrow = widths()
    assert wide > narrow
    send(table, "leave", page="laptop")
    assert widths() == [narrow]


MEASURE = """
import gc, sys, ipywidgets
from istanbul_widget import Game, play
from istanbul_widget.hosts.notebook import presence, saved_picture
from istanbul_widget.live.match import Match

presence._GRACE = saved_picture._QUIET = 0

def measure():
    gc.collect()
    objects = gc.get_objects()
    return {
        "widgets": sum(isinstance(each, ipywidgets.Widget) for each in objects),
        "classes": sum(isinstance(each, type) and each.__name__ == "Table" for each in objects),
        "games": sum(isinstance(each, Game) for each in objects),
        "bots": sum(isinstance(each, Match) and each._may_bots_play() for each in objects),
        "blocks": sys.getallocatedblocks(),
    }
"""


@pytest.fixture
def kernel():
    """A function that runs a cell in a real kernel, and returns the value of an expression after it."""
    manager, client = start_new_kernel()

    def run(code, expression="None"):
        expressions = {
            "value": f"__import__('IPython').display.Pretty(__import__('json').dumps({expression}))"
        }
        reply = client.execute_interactive(code, user_expressions=expressions, output_hook=id, timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"]
        return json.loads(reply["content"]["user_expressions"]["value"]["data"]["text/plain"])

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_fifty_reruns_leave_one_game_running_and_no_growing_memory(kernel):
    kernel(MEASURE)

    def after_reruns(count):
        for _ in range(count):
            kernel("play(['bot:random'] * 2, seed=1, pace='slow', autosave=False)")
        time.sleep(1.5)  # for the old boards' timers, the longest of which is a bot's pause
        return kernel("", "measure()")

    before, after = after_reruns(5), after_reruns(50)
    growth = after.pop("blocks") - before.pop("blocks")
    assert after == before
    assert after["bots"] == 1
    assert growth < 50 * 100, "IPython's own record of a cell takes a few dozen blocks, and a board thousands"

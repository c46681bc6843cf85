"""Boards that nobody looks at any more are let go."""

import time

import ipywidgets
import pytest

from istanbul_widget import play
from istanbul_widget.hosts.notebook import ipython, presence
from tests.live.support import click, send, view
from tests.live.waiting import in_a_loop, settle, until


@pytest.fixture
def run_cell(monkeypatch):
    """Makes a board as a run of some cell does."""
    monkeypatch.setattr(presence, "_GRACE", 0.001)

    def run(cell, run_id):
        monkeypatch.setattr(ipython, "current_run", lambda: ipython.Run(cell, run_id))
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
from istanbul_widget.engine.layout import layout_of
from istanbul_widget.hosts.notebook import presence, saved_picture
from istanbul_widget.live.match import Match

presence._GRACE = saved_picture._QUIET = saved_picture._QUIET_FOR_PNG = 0.01
saved_picture.png = str.encode

def measure():
    layout_of.cache_clear()  # it is bounded, and fills with the random layouts that set-up offers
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


def test_fifty_reruns_leave_one_game_running_and_no_growing_memory(kernel):
    kernel.run(MEASURE)

    def after_reruns(count):
        for _ in range(count):
            kernel.run("play(['bot:random'] * 2, seed=1, pace='slow', autosave=False)")
        time.sleep(1.5)  # for the old boards' timers, the longest of which is a bot's pause
        return kernel.value("measure()")

    before, after = after_reruns(5), after_reruns(50)
    growth = after.pop("blocks") - before.pop("blocks")
    assert after == before
    assert after["bots"] == 1
    assert growth < 50 * 100, "IPython's own record of a cell takes a few dozen blocks, and a board thousands"


def wait_for_games(kernel, count):
    while (games := kernel.value("measure()")["games"]) > count:
        time.sleep(0.05)
    assert games == count


def test_interact_and_callbacks_keep_only_their_last_board(kernel):
    kernel.run(MEASURE)
    kernel.run("app = ipywidgets.interactive(lambda seed=1: display(play(2, seed=seed))); app.update()")
    for seed in (2, 3):
        kernel.tell("app.children[0]", {"method": "update", "state": {"value": seed}})
    kernel.run("for seed in (0, 1, 2): app.children[0].value = seed")
    wait_for_games(kernel, 1)

    kernel.run("button = ipywidgets.Button(); button.on_click(lambda _: display(play(2)))")
    for _ in range(3):
        kernel.tell("button", {"method": "custom", "content": {"event": "click"}})
    wait_for_games(kernel, 2)


def test_a_closed_board_in_a_box_stays_closed_over_a_reload_until_it_is_displayed(kernel):
    kernel.run("table = play(2); box = ipywidgets.VBox([ipywidgets.IntSlider(), table]); box")
    for displayed in ("table", "box"):
        kernel.run("table.close()")
        states = kernel.reload_page()
        assert kernel.value("table.comm") is None
        children = states[kernel.value("box.model_id")]["children"]
        names = [states[child.removeprefix("IPY_MODEL_")]["_model_name"] for child in children]
        assert names == ["IntSliderModel", "BoxModel"]

        kernel.run(displayed)
        assert kernel.value("table.comm.comm_id") in kernel.reload_page()


@pytest.mark.parametrize(
    "naming",
    [
        lambda cell: {"cellId": f"vscode-notebook-cell:/games.ipynb#{cell}"},
        lambda cell: {"colab": {"cell_id": cell}},
    ],
    ids=["VS Code", "Colab"],
)
def test_an_edited_cell_lets_go_of_its_board_however_the_host_names_it(kernel, naming):
    kernel.run("from istanbul_widget.hosts.notebook import presence\npresence._GRACE = 0.001\nboards = []")
    for seed, cell in enumerate("aba"):
        code = {"code": f"boards.append(play(2, seed={seed}))", "silent": False}
        kernel.published_for(kernel.send("execute_request", code, **naming(cell)))
    deadline = time.monotonic() + 60
    while (are_open := kernel.value("[bool(each.comm) for each in boards]"))[
        0
    ] and time.monotonic() < deadline:
        time.sleep(0.05)
    assert are_open == [False, True, True]

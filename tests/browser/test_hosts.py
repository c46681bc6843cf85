"""The hosts besides JupyterLab, and notebooks that are read without a kernel."""

import contextlib

import nbclient
import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step
from tests.browser.harness.chromium import Screen, Tab, wait_until

AGAINST_A_BOT = IMPORT + "table = play(['Ayşe', 'bot:easy'], seed=1, pace='fast')\ntable"


def play_a_round(nb):
    board = nb.board()
    board.locator('[data-place="2"]').click()
    board.locator('[data-action="fill"]').click()
    board.locator('[data-action="end"]').click()
    expect(board).to_contain_text(say("en", "ui.round", round=2))
    expect(board.locator(".place[data-action]").first).to_be_visible()
    assert nb.run("print({step.seat for step in table.game.history})") == "{0, 1}"
    at_step(board, nb.run("print(len(table.game.history))"))
    expect(board.get_by_role("alert")).to_have_count(0)
    expect(nb.page.locator(".istanbul-still")).to_be_hidden()


@pytest.mark.parametrize("host", ["notebook7", "voila"])
def test_a_person_and_a_bot_play_a_round(open_in, host):
    play_a_round(open_in(host, AGAINST_A_BOT))


def test_marimo_plays_a_round_and_keeps_the_board_over_a_reload(marimo):
    nb = marimo(AGAINST_A_BOT)
    play_a_round(nb)
    step = nb.board().get_attribute("data-step")
    nb.reload()
    at_step(nb.board(), step)
    nb.board().locator(".place[data-action]").first.click()
    expect(nb.board()).not_to_have_attribute("data-step", step)


def test_a_marimo_cell_that_reads_the_step_follows_clicks_and_bots(marimo):
    made = "import marimo as mo\ntable = mo.ui.anywidget(play(['Ayşe', 'bot:easy'], seed=1, pace='fast'))"
    nb = marimo(IMPORT + made, "table", """mo.md(f"At {table.step} and {table.value['step']}.")""")
    board = nb.board()
    board.locator('[data-place="2"]').click()
    expect(nb.page.get_by_text("At 2 and 2.")).to_be_attached()
    assert board.evaluate("board => board.matches(':focus-within')")
    board.locator('[data-action="fill"]').click()
    board.locator('[data-action="end"]').click()
    expect(board).to_contain_text(say("en", "ui.round", round=2))
    step = board.get_attribute("data-step")
    expect(nb.page.get_by_text(f"At {step} and {step}.")).to_be_attached()


@pytest.fixture
def check_export(browser, tmp_path):
    """Exports a notebook, opens it with no network, and looks for the board with this caption."""

    def check(saved, caption):
        file = tmp_path / "export.html"
        file.write_text(HTMLExporter().from_notebook_node(saved)[0], encoding="utf-8")
        with contextlib.closing(Tab(browser, Screen())) as tab:
            tab.page.route("http*://**", lambda route: route.abort())
            tab.page.goto(file.as_uri())
            expect(tab.page.get_by_text(say("en", "ask.still"))).to_be_visible()
            picture = tab.page.get_by_role("img", name=caption)
            expect(picture).to_be_visible()
            assert picture.bounding_box()["width"] > 600

    return check


def test_an_executed_notebook_shows_the_position_when_exported(check_export):
    cell = IMPORT + "table = play(['Ayşe', '<b>&'], seed=1)\ntable.game.apply('move 2, end')\ntable"
    executed = nbclient.execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)]))
    assert executed.metadata.widgets
    check_export(executed, say("en", "drawing.turn", round=1, name="<b>&"))


def test_a_saved_notebook_shows_the_latest_position_when_exported(notebook, check_export):
    nb = notebook(IMPORT + "table = play(['Ayşe', 'Ben'], seed=1)\ntable")
    at_step(nb.board(), 0)
    nb.run("table.game.apply('move 2, end')")
    caption = say("en", "drawing.turn", round=1, name="Ben")
    wait_until(nb.page, lambda: caption == nb.page.locator(".istanbul-still img").get_attribute("alt"))
    expect(nb.page.locator(".jp-OutputArea-child:visible")).to_have_count(1)

    without_state, with_state = nb.save(), nb.save(widget_state=True)
    assert "widgets" in with_state.metadata
    assert "widgets" not in without_state.metadata
    check_export(without_state, caption)
    check_export(with_state, caption)

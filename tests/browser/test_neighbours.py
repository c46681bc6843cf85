"""The board as one widget among others: typing beside it, the notebook's shortcuts, and reloads."""

import nbformat
import pytest
from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness.chromium import wait_until

WORDS = "a bad idea, d d ? but why "


def type_around(nb, field, code, words=WORDS):
    """Types, has the kernel run some code, and types on: the text must be whole and the focus unmoved."""
    half = len(words) // 2
    field.click()
    nb.page.keyboard.press("ControlOrMeta+a")
    nb.page.keyboard.type(words[:half])
    code()
    nb.page.keyboard.type(words[half:])
    expect(field).to_be_focused()
    expect(field).to_have_value(words)


def test_typing_goes_on_while_a_bot_moves(notebook):
    made = "table = play(['Ann', 'bot:easy'], seed=3, pace='fast')\ntable.paused = True\n"
    nb = notebook(IMPORT + made + "import ipywidgets\nipywidgets.VBox([ipywidgets.Text(), table])", "")
    board, rounds = nb.board(), iter(range(2, 9))

    def wait_for_the_bot():
        nb.run(
            "table.paused = True\n"
            "while table.state.current == 0: table.game.apply(table.state.legal_actions()[0])\n"
            "table.paused = False"
        )
        expect(board).to_contain_text(say("en", "ui.round", round=next(rounds)))

    button(board, "variations").click()
    type_around(nb, board.locator(".comment textarea"), wait_for_the_bot)
    wait_until(nb.page, lambda: nb.run("print(repr(table.game.tree.root.comment))") == repr(WORDS))
    assert nb.run("print(table.state.round, table.state.current, table.state.phase)") == "2 0 move"

    type_around(nb, nb.page.locator(".widget-text input"), wait_for_the_bot)

    board.locator('[data-place="2"]').focus()
    cell = nb.page.locator(".cm-content").nth(1)
    cell.click()
    nb.page.keyboard.type("one ")
    wait_for_the_bot()
    nb.page.keyboard.type("two")
    expect(cell).to_have_text("one two")


def test_typing_goes_on_in_the_set_up_and_the_editor(notebook):
    nb = notebook(IMPORT + "table = play()\ntable")
    board = nb.board()

    def redraw():
        nb.run("with table._viewer.changing(): table._viewer.output.write('printed')")
        button(board, "output.clear").evaluate("button => button.click()")
        expect(board.locator(".output")).to_have_count(0)

    type_around(nb, board.locator(".seat input").first, redraw, "Ayşe d d")
    nb.run("table.game = Game(2, seed=1)")
    at_step(board, 0)
    button(board, "menu").click()
    button(board, "editor.open").click()
    type_around(nb, board.locator(".stepper input").first, redraw, "17")


def test_lines_can_be_tried_and_picked_while_bots_play(notebook):
    nb = notebook(
        IMPORT + "game = Game(['bot:random'] * 2, seed=1)\n"
        "game.apply('move 2, leave'); game.apply('move 3, leave', at=0); game.apply('move 5, leave', at=0)\n"
        "table = play(game, pace='slow', study=True)\ntable"
    )
    board, mouse = nb.board(), nb.page.mouse
    button(board, "variations").click()
    board.locator(".variation .switch-to").nth(1).hover()
    mouse.down()
    step = board.get_attribute("data-step")
    expect(board).not_to_have_attribute("data-step", step)
    mouse.up()
    at_step(board, 2)
    assert nb.run("print(game.history[0], table.paused)") == "move 3 True"

    nb.run("table.step = 0; table.paused = False")
    at_step(board, 0)
    board.locator('[data-place="14"]').evaluate("place => place.click()")
    expect(board.locator(".variation")).to_have_count(4)
    assert nb.run("print(game.history[0], len(game.history), table.paused)") == "move 14 1 True"


@pytest.mark.parametrize("host", ["lab", "notebook7"])
def test_the_notebook_gets_its_shortcuts_and_its_board_back_after_a_reload(open_in, host):
    nb = open_in(host, "# above", IMPORT + "table = play(2, seed=1)\ntable")
    board, keys = nb.board(), nb.page.keyboard
    board.locator('[data-place="2"]').click()
    at_step(board, 2)

    assert not nbformat.read(nb.path, 4).cells[1].outputs
    nb.page.on("dialog", lambda dialog: dialog.accept())
    nb.reload(save=False)
    at_step(board, 2)
    board.locator('[data-action="fill"]').click()
    at_step(board, 3)

    for key in ("d", "d", "x", "a", "ControlOrMeta+s"):
        keys.press(key)
    wait_until(nb.page, lambda: "widget-view" in nb.path.read_text(encoding="utf-8"))

    button(board, "variations").click()
    field = board.locator(".comment textarea")
    field.press_sequentially("d d")
    for key in ("ControlOrMeta+Backspace", "ControlOrMeta+a", "x", "Shift+Enter"):
        keys.press(key)
    expect(field).to_have_value("x\n")
    expect(nb.page.locator(".jp-CodeCell")).to_have_count(2)

    # An output that was cleared stays so.
    nb.page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    wait_until(nb.page, lambda: nb.run("print(table._home_output)") == "None")
    nb.page.close()


def test_the_picture_shows_in_a_notebook_that_is_not_trusted(notebook):
    nb = notebook(IMPORT + "play(['Ayşe', 'Ben'], seed=1)")
    at_step(nb.board(), 0)
    saved = nb.save()
    saved.cells[0].source += "  # from somebody else, so the signature does not match"
    nbformat.write(saved, nb.path)
    nb.reload(save=False)
    picture = nb.page.get_by_role("img", name=say("en", "drawing.turn", round=1, name="Ayşe"))
    expect(picture).to_be_visible()
    assert not nb.page.evaluate("harness.panel.content.widgets[0].model.trusted")
    assert picture.evaluate("image => image.naturalWidth") > 900
    expect(nb.page.locator(".istanbul-still")).to_have_text(say("en", "ask.still"))

"""What notebooks do to a widget, and what people do to a board: see docs/architecture.md."""

import json

from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step, button, resume
from tests.browser.harness.chromium import wait_until


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_keys_focus_and_artwork_stay_with_their_own_board(notebook):
    nb = notebook(IMPORT + "one = play(2, seed=1)\none", "two = play(3, seed=2)\ntwo", viewport=(1366, 1500))
    one, two, page = nb.board(0), nb.board(1), nb.page
    at_step(two, 0)

    one.locator('[data-place="7"]').focus()
    for key in ("ArrowDown", "ArrowUp", "a", "b", "d", "d", "m", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(one.locator('[data-place="2"]')).to_be_focused()

    nb.run("one.lang = 'ja'")
    expect(one).to_have_attribute("lang", "ja")
    expect(one.locator('[data-place="2"]')).to_be_focused()
    page.keyboard.press("Enter")
    at_step(one, 2)
    expect(one.locator(":focus")).to_have_count(1)
    assert nb.run("print(*one.game.history, len(two.game.history), sep=', ')") == "move 2, leave, 0"

    assert page.evaluate("document.querySelectorAll('#place-7, #ruby').length") == 0
    tile = two.locator('.ground use[href="#place-7"]')
    page.locator(".jp-CodeCell").first.evaluate("cell => (cell.style.display = 'none')")
    assert tile.evaluate("use => use.getBBox().width") > 100


def test_floods_threads_and_errors_end_on_the_true_position(notebook):
    nb = notebook(IMPORT + "table = play(2, seed=1)\ntable")
    board = nb.board()
    at_step(board, 0)

    nb.run(
        "game = table.game\ngame.apply('move 2')\n"
        "for _ in range(3000): game.undo(); game.redo()\n"
        "game.apply('leave, fill')"
    )
    at_step(board, 3)

    nb.run(
        "import threading\n"
        "def flood():\n"
        "    for _ in range(500): game.undo(); game.redo()\n"
        "    game.undo()\n"
        "threading.Thread(target=flood).start()"
    )
    wait_until(
        nb.page, lambda: nb.run("print(any('flood' in t.name for t in threading.enumerate()))") == "False"
    )
    at_step(board, 2)

    nb.run("def broken(change): raise KeyError('<b>oops')\ntable.observe(broken, 'state')")
    board.locator('[data-action="fill"]').click()
    expect(board.locator(".output")).to_contain_text("KeyError: '<b>oops'")
    at_step(board, 3)
    nb.run("table.unobserve(broken, 'state')")
    button(board, "output.clear").click()
    expect(board.locator(".output")).to_have_count(0)
    button(board, "undo").click()
    at_step(board, 2)


BOTS = """
class Ponderer:
    mood = "thinking"
    def think(self, state):
        while self.mood == "thinking":
            yield
        return self.choose(state)
    def choose(self, state):
        if self.mood == "broken":
            raise RuntimeError("no idea")
        return state.legal_actions()[0]

bot = Ponderer()
table = play([bot, "Ayşe"], seed=1, pace="instant")
table
"""


def test_cells_run_while_a_bot_thinks_and_one_that_fails_can_try_again(notebook):
    nb = notebook(IMPORT + BOTS, "print(len(table.game.history))")
    board = nb.board()
    expect(board).to_contain_text(say("en", "ui.bots.thinking"))
    expect(board.locator("[data-action]")).to_have_count(0)
    board.locator('[data-place="2"]').click(force=True)
    assert nb.run_cell(1) == "0"

    nb.run("bot.mood = 'broken'")
    expect(board.get_by_role("alert")).to_contain_text("Ponderer raised RuntimeError")
    assert nb.run_cell(1) == "0"

    nb.run("bot.mood = 'mended'")
    button(board, "bots.retry").click()
    expect(board.locator(".place[data-action]").first).to_be_visible()
    expect(board.get_by_role("alert")).to_have_count(0)
    assert nb.run("print({step.seat for step in table.game.history})") == "{0}"


# Presses again from within the page, as soon as the picture has changed: a test's own click could be late.
PRESS_AT_ONCE = """board => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        const options = { bubbles: true, pointerType: "mouse", detail: 1 };
        const target = board.querySelector("[data-action]");
        target.dispatchEvent(new PointerEvent("pointerdown", options));
        target.dispatchEvent(new PointerEvent("click", options));
    });
    observer.observe(board, { attributeFilter: ["data-step"] });
    resolve();
})"""


def test_hasty_clicks_play_nothing_unintended(notebook):
    nb = notebook(IMPORT + "table = play(2, seed=1)\ntable")
    board, mouse = nb.board(), nb.page.mouse

    def history():
        return nb.run("print(*table.game.history, sep=', ')")

    board.locator('[data-place="2"]').dblclick()
    at_step(board, 2)
    assert history() == "move 2, leave"

    # The second half of a slow double click, on whatever has come to lie there.
    mouse.move(*centre(board.locator('[data-action="fill"]')))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    assert history() == "move 2, leave"

    # A press that began before the picture changed.
    nb.run("table.game.undo(); table.game.undo()")
    at_step(board, 0)
    mouse.move(*centre(board.locator('[data-place="3"]')))
    mouse.down()
    nb.run("table.game.apply('move 2, leave, fill, end')")
    at_step(board, 4)
    mouse.up()
    assert history() == "move 2, leave, fill, end"

    # A press just after it changed.
    board.evaluate(PRESS_AT_ONCE)
    nb.run("table.game.apply('move 3, leave')")
    at_step(board, 6)
    assert history().endswith("end, move 3, leave")

    # Clicks that pile up while the kernel is busy, and the pieces still travel.
    nb.run("table.game.undo(); table.game.undo()")
    at_step(board, 4)
    nb.page.evaluate("void harness.run('import time; time.sleep(1)')")
    board.evaluate("b => [4, 3, 4].forEach((place) => b.querySelector(`[data-place='${place}']`).click())")
    at_step(board, 6)
    assert history().endswith("end, move 4, leave")


def test_a_game_outlives_reloads_and_a_restart_of_the_kernel(notebook):
    nb = notebook(IMPORT + "table = play()\ntable", "table.game = Game(2, seed=1)", "")
    board = nb.board()
    board.locator('[data-place="2"]').click()
    at_step(board, 2)

    nb.reload()
    at_step(board, 2)
    expect(nb.page.locator(".istanbul-still")).to_be_hidden()
    board.locator('[data-action="fill"]').click()
    at_step(board, 3)

    def is_saved():
        return any("fill" in file.read_text() for file in nb.data_folder.glob("games/*.json"))

    wait_until(nb.page, is_saved)
    nb.restart_kernel()
    board.locator('[data-action="end"]').click()
    expect(board.get_by_role("alert")).to_have_text(say("en", "ui.silent"))

    nb.run_cell(0)
    resume(board)
    at_step(board, 3)
    board.locator('[data-action="end"]').click()
    at_step(board, 4)


COUNT = """
import gc, ipywidgets
print(sum(isinstance(each, ipywidgets.Widget) and each.comm is not None for each in gc.get_objects()))
"""


def test_reruns_leave_one_board_in_the_kernel_and_in_the_saved_notebook(notebook):
    no_png = "import istanbul_widget.hosts.notebook.saved_picture as saved; saved._QUIET_FOR_PNG = 1e6\n"
    nb = notebook(
        IMPORT + no_png + "kept = []", "play(['bot:random'] * 2, pace='slow')", "kept[0]  if kept else None"
    )
    expect(nb.board()).to_be_visible()
    widgets, size = nb.run(COUNT), len(json.dumps(nb.save(widget_state=True)))
    assert size > 100_000

    for _ in range(3):
        nb.run_cell(1)
        expect(nb.board()).to_be_visible()
    wait_until(nb.page, lambda: nb.run(COUNT) == widgets)
    assert len(json.dumps(nb.save(widget_state=True))) < 1.1 * size

    # One that was let go comes back, bots and all, when it is displayed.
    nb.run("kept.append(Out[max(Out)])")
    nb.run_cell(1)
    wait_until(nb.page, lambda: nb.run("print(kept[0].comm)") == "None")
    step = nb.run("print(kept[0].step)")
    nb.run_cell(2)
    expect(nb.board(1)).not_to_have_attribute("data-step", step)

"""The focus is plain to see, stays where one put it, and is a few keys from what one needs."""

from playwright.sync_api import expect

from istanbul_widget.locales import say
from istanbul_widget.record import dumps
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.player import Keyboard
from tests.support import close_finish

OVERLAPS = """([one, other]) => {
    const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
    return Math.min(a.right, b.right) > Math.max(a.left, b.left)
        && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
}"""


def focused(board):
    return board.locator(":focus")


def test_a_turn_by_keyboard(notebook):
    start = {"players": [{"cards": ["lira"], "lira": 0, "merchant": 2}, {"merchant": 15}], "neutrals": []}
    nb = notebook(IMPORT + f"table = play(['Ayşe', 'bot:easy'], start={start}, seed=1, pace='slow')\ntable")
    board, keys = nb.board(), nb.page.keyboard

    board.locator('[data-place="7"]').press("ArrowRight")
    expect(focused(board)).to_have_attribute("data-place", "3")
    assert focused(board).evaluate("place => parseFloat(getComputedStyle(place).outlineWidth)") >= 4
    tooltip = board.get_by_role("tooltip").element_handle()
    for part in (".choices", ".board"):
        assert not nb.page.evaluate(OVERLAPS, [tooltip, board.locator(part).element_handle()])
    assert Keyboard(board).reach(board.locator(".held")) <= 3

    nb.run("table.game.apply('card lira, move 7, skip, end, move 5, end, move 9, leave')")
    board.locator('[data-action="call 7"]').press("ArrowLeft")
    expect(focused(board)).to_have_attribute("data-action", "call 6")
    keys.press("ArrowDown")
    expect(focused(board)).to_have_attribute("data-action", "call 11")
    at_step(board, 8)


def test_a_turn_does_not_start_on_a_place_where_it_would_end(notebook):
    start = {"players": [{"lira": 0, "merchant": 4, "cards": ["stay"]}, {"merchant": 15}], "current": 1}
    nb = notebook(IMPORT + f"table = play(2, start={start}, seed=1, study=True)\ntable")
    board = nb.board()
    nb.run("table.game.apply('move 5')")
    board.locator('[data-action="leave"]').focus()
    nb.page.keyboard.press("Shift")
    nb.run("table.game.apply('end')")
    expect(board.locator('.risky[data-place="5"]')).to_be_visible()
    expect(board.locator(".place:focus:not(.risky)")).to_be_visible()


def test_enter_pressed_twice_does_not_move_for_the_next_player(notebook):
    nb = notebook(IMPORT + "table = play(3, seed=1)\ntable.game.apply('move 3, leave, fill')\ntable")
    board = nb.board()
    board.locator('[data-action="end"]').press("Enter")
    expect(focused(board)).to_contain_text("Pass the screen to Player 2")
    nb.page.keyboard.press("Enter")
    assert nb.run("print(table.length, table.state.current)") == "4 1"


def test_the_focus_stays_on_skip_ahead_while_bots_play(notebook):
    board = notebook(IMPORT + "play(['bot:random'] * 2, seed=1, pace='fast', autosave=False)").board()
    button(board, "bots.pause").press("Tab")
    step = int(board.get_attribute("data-step"))
    board.page.wait_for_function(
        "([root, step]) => root.dataset.step > step + 2", arg=[board.element_handle(), step]
    )
    expect(button(board, "bots.skip")).to_be_focused()


def test_the_set_up_the_settings_and_the_result_hold_the_focus_and_give_it_back(notebook):
    nb = notebook(IMPORT + "from istanbul_widget.record import loads\ntable = play(autosave=False)\ntable")
    board, keys = nb.board(), nb.page.keyboard
    for _ in range(3):
        button(board, "setup.add").press("Enter")
    expect(board.get_by_label("Name of player 5")).to_be_focused()

    nb.run(f"table.game = loads({dumps(close_finish())!r})")
    button(board, "close").press("Enter")
    for opener, part in (("result.show", ".result"), ("menu", ".menu")):
        button(board, opener).press("Enter")
        for key in ("Tab", "Shift+Tab"):
            for _ in range(12):
                keys.press(key)
                expect(board.locator(f"{part} :focus")).to_have_count(1)
        keys.press("Escape")
        expect(board.locator(part)).to_have_count(0)
        expect(button(board, opener)).to_be_focused()


def test_the_result_shows_over_an_open_inspector(notebook):
    start = {"players": [{"rubies": 6, "cards": ["lira"]}, {"rubies": 6, "lira": 4}], "current": 1}
    nb = notebook(IMPORT + f"table = play(['Ali', 'Ali'], start={start}, seed=1)\ntable")
    board = nb.board()
    button(board, "inspector").click()
    nb.run("table.game.apply('move 2, end')")
    expect(board.locator(".result")).to_contain_text(say("en", "ask.result.win", name="Ali 1"))
    expect(board.locator(".result small")).to_contain_text("5 lira")

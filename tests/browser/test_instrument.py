"""Marks drawn by mouse, touch and keys, and a panel of widgets that drives the board and is driven by it."""

import contextlib

from playwright.sync_api import expect

from istanbul_widget import Game, cli
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness.chromium import Screen, Tab, wait_until

LESSON = (
    IMPORT
    + """
evening = Game(["Ayşe", "Kenji"], seed=1)
evening.apply("move 2, leave, fill, end")
evening.comment(0, "Where would you go?")
play(evening, step=0)
"""
)
PANEL = (
    IMPORT
    + """
import ipywidgets
table = play(["Ayşe", "Kenji"], seed=1)
table.game.apply("move 2, leave, fill, end")
chosen, back = ipywidgets.Label(), ipywidgets.Button(description="From the start")
ipywidgets.dlink((table, "selected"), (chosen, "value"), lambda place: f"Chosen: {place}.")
def point(_):
    table.step, table.highlight, table.arrows = 0, [9], [(7, 9)]
back.on_click(point)
ipywidgets.VBox([ipywidgets.HBox([chosen, back]), table])
"""
)


def place(board, number):
    return board.locator(f'[data-place="{number}"]')


def drag(board, *places, button="right"):
    place(board, places[0]).hover()
    board.page.mouse.down(button=button)
    for each in places[1:]:
        place(board, each).hover()
    board.page.mouse.up(button=button)


def assert_drawn(board, rings, arrows):
    for name, values in (("ring", rings), ("arrow", arrows)):
        for value in values:
            expect(board.locator(f'[data-{name}="{value}"]')).to_be_attached()
        expect(board.locator(f"[data-{name}]")).to_have_count(len(values))


def test_a_mouse_draws_marks_and_plays_nothing(notebook):
    nb = notebook(LESSON)
    board, keys = nb.board(), nb.page.keyboard
    expect(board.locator(".log q")).to_have_text("Where would you go?")
    drag(board, 7, 9)
    drag(board, 3, 7, 3)
    place(board, 9).click(modifiers=["Shift"])
    keys.down("Shift")
    drag(board, 2, 5, button="left")
    keys.up("Shift")
    assert_drawn(board, [3, 9], ["7 9", "2 5"])
    expect(board.locator(".reference")).to_have_count(0)
    expect(place(board, 9)).to_contain_text("Arrow from Fountain")
    assert (
        board.locator(".drawn ~ .piece").count() == board.locator(".piece").count()
    )  # painted over the marks
    drag(board, 2, 5)
    assert_drawn(board, [3, 9], ["7 9"])
    told = nb.run("print(*evening.marks(0), len(evening.history), len(evening.variations))")
    assert told == "(3, 9) ((7, 9),) 4 1"

    button(board, "timeline.forward").click()
    assert_drawn(board, [], [])
    place(board, 9).click(button="right", force=True)
    expect(board.locator(".reference")).to_be_visible()
    keys.press("Escape")
    button(board, "inspector").click()
    copied = board.get_by_label("This state in Python").input_value()
    assert nb.run(f"seen = {copied}\nprint(seen.players[0].merchant, *seen.players[1].cards)") == "2 unknown"


def test_the_pen_draws_by_touch_and_by_keys(notebook):
    nb = notebook(LESSON, touch=True)
    board, keys = nb.board(), nb.page.keyboard
    button(board, "variations").tap()
    button(board, "marks.pen").tap()
    for number in (7, 9, 16, 16):
        place(board, number).tap()
    assert_drawn(board, [16], ["7 9"])
    button(board, "marks.erase").tap()
    assert_drawn(board, [], [])
    button(board, "marks.pen").tap()

    button(board, "marks.pen").press("Enter")
    for key in ("Enter", "Enter", "Enter", "ArrowUp", "Enter", "Escape"):
        keys.press(key)
    assert_drawn(board, [16], ["16 9"])
    expect(button(board, "marks.pen")).to_have_attribute("aria-pressed", "false")
    at_step(board, 0)
    place(board, 9).tap()
    at_step(board, 2)


def test_a_panel_drives_the_board_and_is_driven_by_it(notebook):
    nb = notebook(PANEL, touch=True)
    board, page = nb.board(), nb.page
    for number in range(1, 17):
        (place(board, number).tap if number % 2 else place(board, number).click)()
        expect(page.get_by_text(f"Chosen: {number}.")).to_be_visible()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Chosen: 9.")).to_be_visible()
    expect(board.locator('[data-selected="9"]')).to_be_attached()
    at_step(board, 4)
    place(board, 3).click(modifiers=["Shift"])
    assert_drawn(board, [3], [])
    assert nb.run("print(table.selected)") == "9"

    page.get_by_role("button", name="From the start").click()
    at_step(board, 0)
    assert_drawn(board, [9], ["7 9"])
    place(board, 3).click()
    expect(place(board, 3)).to_contain_text("Again to play")
    place(board, 3).press("Enter")
    at_step(board, 2)
    nb.run("table.step = 0")
    at_step(board, 0)
    place(board, 5).dblclick()
    wait_until(page, lambda: nb.run("print(table.selected, table.state.players[0].merchant)") == "5 5")


def test_a_replay_shows_the_marks_of_each_step(browser, tmp_path):
    game = Game(2, seed=1)
    game.apply("move 2, leave")
    game.comment(0, "Where would you go?")
    game.mark(1, highlight=[2], arrows=[(7, 2)])
    game.save(tmp_path / "game.json")
    assert cli.main(["export", str(tmp_path / "game.json")]) == 0
    with contextlib.closing(Tab(browser, Screen())) as tab:
        tab.page.goto((tmp_path / "game.html").as_uri())
        board = tab.page.locator(".istanbul")
        for step, rings, arrows in ((0, [], []), (1, [2], ["7 2"]), (2, [], [])):
            at_step(board, step)
            assert_drawn(board, rings, arrows)
            expect(board.locator(".log q")).to_have_text("Where would you go?")
            tab.page.keyboard.press("ArrowRight")
        assert tab.take_problems() == []

"""The analysis page, by mouse, by keys and by touch."""

import re
from pprint import pformat

from playwright.sync_api import expect

from istanbul_widget.record import dumps
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.test_fit import PHONES, faults_at, open_file_browser, opened  # noqa: F401
from tests.browser.tour import CROWDED, LONG_NAME
from tests.support import close_finish

SHALLOW = f"{IMPORT}from istanbul_widget.live import analysis\nanalysis.BUDGETS = (0, 100)\n"
FINISHED = f"""{SHALLOW}from istanbul_widget.record import loads
table = play(loads({dumps(close_finish())!r}), autosave=False)
table.step = 0
table
"""


def settled(board, step):
    at_step(board, step)
    expect(board.locator(".analysis")).to_have_attribute("data-analysed", str(step))
    expect(board.get_by_role("progressbar", name="Depth 2 of 2")).to_be_attached()


def arrows(board):
    return board.locator("[data-arrow]")


def test_the_best_turns_follow_the_timeline_and_are_shown_and_played_by_the_mouse(notebook):
    nb = notebook(FINISHED)
    board = nb.board()
    button(board, "analysis").click()
    settled(board, 0)
    best, played = board.locator(".candidate").first, board.locator(".candidate", has_text="Played")
    expect(best).to_contain_text("Go to the Gemstone Dealer. Buy a ruby for 15 lira.")
    expect(board.locator('.bold[data-arrow="9 16"]')).to_be_visible()
    expect(board.locator('[data-value-of="16"]')).to_have_text(best.locator(".value").inner_text())
    expect(board.locator('.chances [data-seat="0"]')).to_contain_text(best.locator(".value").inner_text())
    expect(board.locator(".analysis footer")).to_contain_text("Ayşe can know")
    expect(board.locator(".preview:visible")).to_have_count(0)  # they would hide the arrows' numbers
    board.get_by_label("Values on the places").uncheck()
    expect(board.locator(".preview:visible")).not_to_have_count(0)
    expect(board.locator("[data-value-of]")).to_have_count(0)

    played.hover()
    expect(board.locator(".bold[data-arrow]")).not_to_have_attribute("data-arrow", "9 16")
    expect(board.locator(".thin[data-arrow]")).to_have_count(0)
    expect(board.locator(".dashed[data-arrow]")).not_to_have_count(0)

    button(board, "timeline.next_turn").click()
    expect(board.locator(".analysis footer")).to_contain_text("what Kenji can know")
    expect(board.locator('[data-arrow="9 16"]')).to_have_count(0)
    button(board, "timeline.first").click()
    best.click()
    settled(board, 4)
    assert nb.run("print(len(table.game.variations), table.game.state.players[0].rubies)") == "2 6"
    button(board, "variation.leave").click()
    expect(played).to_be_visible()

    button(board, "analysis").click()
    expect(arrows(board)).to_have_count(0)
    assert nb.run("print('isOpen' in table.view)") == "False"


def test_keys_alone_show_a_turn_play_it_out_and_play_it(notebook):
    nb = notebook(FINISHED)
    board, keys = nb.board(), nb.page.keyboard
    button(board, "analysis").press("Enter")
    settled(board, 0)
    button(board, "play_out").press("Enter")
    expect(board.get_by_role("checkbox", checked=True)).to_have_count(2)
    board.get_by_role("button", name="1000").press("Enter")
    keys.press("Tab")
    keys.press("Enter")
    expect(button(board, "play_out.stop")).to_be_focused()
    expect(board.locator(".progress")).to_contain_text(re.compile(r"\d\d of 1000"))
    keys.press("Enter")
    expect(button(board, "play_out.resume")).to_be_focused()
    expect(board.locator(".trial", has_text="Played")).to_contain_text("Worse than the first")

    button(board, "analysis.turns").press("Enter")
    turns = board.locator(".candidate")
    keys.press("Tab")
    keys.press("ArrowDown")
    expect(turns.nth(1)).to_have_attribute("aria-current", "true")
    keys.press("ArrowUp")
    expect(board.locator('[data-mark="16"]')).to_be_visible()
    keys.press("Enter")
    settled(board, 4)
    keys.press("Tab")
    expect(turns.first).to_be_focused()


def test_a_verdict_of_the_review_can_be_played_out(notebook):
    board = notebook(FINISHED.replace("table.step = 0", "analysis.VERDICT_GAMES = 12")).board()
    button(board, "review.start").click()
    button(board.locator(".moment"), "play_out").click()
    at_step(board, 0)
    expect(board.locator(".progress")).to_contain_text("12 of 12")
    expect(board.locator(".trial", has_text="Played")).to_contain_text("Worse than the first")
    button(board, "play_out.other").click()
    expect(button(board, "play_out.start")).to_be_visible()


def test_a_first_tap_shows_a_turn_and_a_second_plays_it(voila):
    board = voila(FINISHED, viewport=PHONES[1], touch=True).board()
    button(board, "analysis").tap()
    settled(board, 0)
    best = board.locator(".candidate").first
    best.tap()
    expect(best).to_contain_text("Tap again")
    expect(board.locator('[data-mark="16"]')).to_be_visible()
    at_step(board, 0)
    best.tap()
    at_step(board, 4)


def test_it_is_offered_in_study_mode_only_and_fits_a_crowded_table(opened):  # noqa: F811
    players = [LONG_NAME, *["bot:easy"] * 4]
    nb, sizes = opened(f"{SHALLOW}table = play({players}, start={CROWDED}, seed=1, autosave=False)\ntable")
    board, found = nb.board(), {}
    at_step(board, 0)
    expect(button(board, "analysis")).to_have_count(0)
    nb.run("table.study = True")
    button(board, "analysis").press("Enter")
    settled(board, 0)
    found["turns"] = faults_at(board, sizes, ".chances [data-seat]", ".candidate:first-child .value")
    button(board, "play_out").press("Enter")
    found["choice"] = faults_at(board, sizes, ".analysis .main")
    assert found == {name: {} for name in found}, pformat(found)
    nb.run("table.study = False")
    expect(board.locator(".analysis, [data-arrow]")).to_have_count(0)

"""Exporting some steps from the board, and replaying them."""

import contextlib

from playwright.sync_api import expect

from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness.chromium import Screen, Tab

TAKEN_BACK = (
    IMPORT
    + """
table = play(["Ayşe", "Kenji"], seed=1)
table.game.apply("move 2, leave, fill, end, move 3, leave, fill, end, move 7, skip")
table.game.apply("move 9", at=4)
table
"""
)


def test_the_board_exports_some_steps_of_the_played_line(notebook, browser, tmp_path):
    nb = notebook(TAKEN_BACK)
    board = nb.board()
    button(board, "menu").click()
    button(board, "replay.open").click()
    form = board.locator(".replay-form")
    expect(form).to_contain_text("Left out: 6 of the 10 steps")
    button(form, "replay.line.played").click()
    form.get_by_label("From step").fill("5")
    form.get_by_label("To step").fill("9")
    expect(form).to_contain_text("Steps 5 to 9 of the 10")
    with nb.page.expect_download() as download:
        button(form, "file.download").click()
    download.value.save_as(tmp_path / "replay.html")
    with contextlib.closing(Tab(browser, Screen())) as tab:
        tab.page.goto((tmp_path / "replay.html").as_uri())
        replay = tab.page.locator(".istanbul")
        at_step(replay, 5)
        for key, step in (("End", 9), ("Shift+ArrowLeft", 8), ("Shift+ArrowLeft", 5), ("ArrowRight", 6)):
            tab.page.keyboard.press(key)
            at_step(replay, step)
        expect(replay.locator(".log .line")).to_have_count(1)
        expect(button(replay, "log.older")).to_have_count(0)
        assert tab.take_problems() == []

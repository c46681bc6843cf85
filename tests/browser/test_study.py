"""Studying a game by clicking: the timeline, the inspector, variations, the editor, files and the replay."""

import contextlib
import re

from playwright.sync_api import expect

from istanbul_widget import Game, cli, load
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness.chromium import Screen, Tab, wait_until
from tests.support import play_on

TWO_TURNS = (
    IMPORT
    + """
table = play(["Ayşe", "Kenji"], seed=1)
table.game.apply("move 2, leave, fill, end, move 3, leave, fill, end")
table
"""
)


def test_scrub_back_inspect_comment_and_try_another_line(notebook):
    nb = notebook(TWO_TURNS)
    board, keys = nb.board(), nb.page.keyboard
    button(board, "timeline.first").click()
    at_step(board, 0)
    expect(board).to_contain_text("Looking back at step 0 of 8")
    for key, step in (("Shift+ArrowRight", 4), ("ArrowLeft", 3), ("End", 8)):
        keys.press(key)
        at_step(board, step)
    board.get_by_text("Ayşe went to the Fabric Warehouse").click()
    at_step(board, 4)

    button(board, "inspector").click()
    button(board, "timeline.back").click()
    expect(board.locator(".changes .leaf").first).to_contain_text("fabric")
    expect(board.locator('[data-mark="2"]')).to_contain_text("+2")
    expect(board.get_by_label("This state in Python")).to_have_value(re.compile("^__import__.*unknown"))

    button(board, "variations").click()
    board.get_by_label("Comment on step 3").press_sequentially("<b>Why?</b>")
    button(board, "timeline.forward").click()
    expect(board.get_by_label("Comment on step 4")).to_have_value("")
    wait_until(nb.page, lambda: nb.run("print(table.game.history[2].comment)") == "<b>Why?</b>")

    board.locator('[data-place="5"]').click()
    expect(board.locator(".variation")).to_have_count(2)
    board.get_by_role("button", name="Main line").first.click()
    at_step(board, 8)
    expect(board.locator(".variation").first).to_have_attribute("aria-current", "true")
    button(board, "variations.delete").click()
    board.get_by_role("alertdialog").get_by_text("Delete", exact=True).click()
    expect(board.locator(".variation")).to_have_count(1)

    nb.run("table.step = 6")
    at_step(board, 6)
    button(board, "timeline.play").click()
    at_step(board, 8)


def test_edit_a_position_play_it_download_it_and_open_it_again(notebook, tmp_path):
    nb = notebook(TWO_TURNS)
    board = nb.board()
    face_down = nb.run("print(*table.state.players[0].cards)").split()
    button(board, "menu").click()
    button(board, "editor.open").click()
    board.locator('[data-piece="m0"]').click()
    board.locator('[data-place="9"]').click()
    for field, value in (("Lira", "30"), ("spice", "4")):
        board.get_by_role("spinbutton", name=field).fill(value)
        nb.page.keyboard.press("Enter")
    expect(board.get_by_role("alert")).to_contain_text("the wheelbarrow holds only 2")
    expect(button(board, "editor.play")).to_be_disabled()
    button(board, "undo").click()
    board.get_by_role("button", name="Add Double Purchase").click()
    expect(board.get_by_role("button", name="Remove Double Purchase")).to_be_visible()
    button(board, "editor.play").click()
    board.locator('[data-place="16"]').click()
    at_step(board, 2)

    button(board, "menu").click()
    with nb.page.expect_download() as download:
        button(board, "file.download").click()
    download.value.save_as(tmp_path / "game.json")
    me = load(tmp_path / "game.json").state.players[0]
    assert (me.merchant, me.lira, me.cards) == (16, 30, tuple(sorted(("gem", *face_down))))

    nb.run("table.game = Game(3)")
    at_step(board, 0)
    board.locator('input[type="file"]').set_input_files(tmp_path / "game.json")
    at_step(board, 2)


def test_with_real_dice_the_board_asks_for_each_roll(notebook):
    board = notebook(IMPORT + "play(2, seed=1, dice='manual')").board()
    for selector in ('[data-place="9"]', '[data-action="call 8"]', '[data-action="roll 4 5"]'):
        board.locator(selector).click()
    expect(board.locator(".log")).to_contain_text("called 8, rolled 9 and won 8 lira")


def test_an_exported_game_replays_with_no_python_and_no_network(browser, tmp_path):
    game = play_on(Game(["</script><i>", "Kenji"], seed=1))
    game.comment(2, "</script><img src=x>")
    game.save(tmp_path / "game.json")
    assert cli.main(["export", str(tmp_path / "game.json")]) == 0
    with contextlib.closing(Tab(browser, Screen())) as tab:
        tab.page.goto((tmp_path / "game.html").as_uri())
        board = tab.page.locator(".istanbul")
        at_step(board, 0)
        tab.page.keyboard.press("End")
        at_step(board, len(game.history))
        expect(board.locator(".headline")).to_have_text(f"{game.names[game.state.winners[0]]} won!")
        expect(board.locator(".log q")).to_have_text("</script><img src=x>")
        button(board, "close").click()
        board.locator(".line").last.click()
        expect(board.locator(".choices header")).to_contain_text("Kenji to play")
        expect(board.locator("[data-action], i, img")).to_have_count(0)
        assert tab.take_problems() == []

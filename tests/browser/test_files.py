"""Copying, downloading and opening a file, in each notebook host."""

import pytest
from playwright.sync_api import expect

from istanbul_widget import load
from istanbul_widget.engine.goods import Goods
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness import HOSTS


@pytest.mark.parametrize("host", HOSTS)
def test_a_position_is_copied_and_a_game_downloaded_and_opened(open_in, host, tmp_path):
    nb = open_in(host, IMPORT + "table = play(['Ayşe', 'Ken'], seed=1)\ntable")
    board = nb.board()
    board.locator('[data-place="2"]').click()
    at_step(board, 2)
    button(board, "menu").click()
    with nb.page.expect_download() as download:
        button(board, "file.download").click()
    download.value.save_as(file := tmp_path / "game.json")
    game = load(file)
    assert (game.names, len(game.history)) == (("Ayşe", "Ken"), 2)
    expect(board.locator(".other-way")).to_have_count(0)

    game.apply("fill")
    game.save(file)
    with nb.page.expect_file_chooser() as chooser:
        button(board, "file.open").click()
    chooser.value.set_files(file)
    at_step(board, 3)

    button(board, "inspector").click()
    button(board, "copy").first.click()
    expect(button(board, "copy.done")).to_be_visible()
    nb.page.context.grant_permissions(["clipboard-read"])
    copied = nb.page.evaluate("navigator.clipboard.readText()")
    nb.page.context.clear_permissions()
    assert eval(copied).players[0].goods == game.state.players[0].goods != Goods()

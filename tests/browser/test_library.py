"""The library on the set-up screen."""

from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step, button
from tests.record.games import STORED

FILL = f"""
from istanbul_widget import library, load
from istanbul_widget.record.library import user_library
user_library().save(load({str(STORED)!r}))
for number in range(7):
    game = Game([f"Player {{number}}", "Ken"], seed=number)
    game.apply("move 2, leave")
    user_library().save(game)
"""


def test_games_are_renamed_deleted_resumed_and_reviewed(notebook):
    nb = notebook(IMPORT + FILL + "table = play()\ntable")
    board = nb.board()
    expect(board.locator(".library .latest").first).to_contain_text("Player 6, Ken")
    board.get_by_role("button", name=say("en", "ui.library.all", count=8)).click()
    first, second = (board.locator(".library li").nth(n) for n in (0, 1))

    button(first, "library.rename").click()
    nb.page.keyboard.type("<b>Friday</b> night\n")
    expect(first.locator("b")).to_have_text("<b>Friday</b> night")
    expect(button(first, "library.rename")).to_be_focused()

    button(second, "library.delete").click()
    expect(board.get_by_role("alertdialog")).to_contain_text("Player 5, Ken")
    button(board, "cancel").click()
    assert nb.run("print(len(library()))") == "8"
    button(second, "library.delete").click()
    button(board.get_by_role("alertdialog"), "library.delete").click()
    expect(second).to_contain_text("Player 4, Ken")
    assert nb.run("print(len(library()))") == "7"

    button(first, "library.resume").click()
    at_step(board, 2)

    nb.run("table.game = None")
    board.get_by_role("button", name=say("en", "ui.library.all", count=7)).click()
    button(board, "library.older").click()
    button(board, "library.review").click()
    expect(board.locator(".review progress")).to_be_visible()
    nb.run("table.game = None")  # ends the review

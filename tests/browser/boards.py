"""Small things that the tests of hosts and faults ask of a board."""

from playwright.sync_api import expect

from istanbul_widget.locales import say

IMPORT = "from istanbul_widget import Game, play\n"


def at_step(board, step):
    expect(board).to_have_attribute("data-step", str(step))


def button(board, key):
    return board.get_by_role("button", name=say("en", f"ui.{key}"), exact=True)


def resume(board):
    """Goes on with the newest game that the set-up screen offers."""
    board.locator(".library .latest").first.click()

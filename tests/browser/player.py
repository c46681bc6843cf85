"""Plays a game on a page as a person would: with the mouse, the keyboard alone, or touch alone.

A twin of the game runs in the test's process. A bot decides there, and the twin's view tells which elements
lead to its choice; after each click the page must show the twin's step.
"""

from math import dist

from playwright.sync_api import expect

from istanbul_widget import bots, play
from istanbul_widget.game.thinking import as_seen
from tests.live.support import built, clickable, offers, selections, send_about_game, view


class Mouse:
    def __init__(self, board):
        self.board = board

    def press(self, element):
        element.click()


class Finger(Mouse):
    """Lets a moment pass between two taps on one spot, which would otherwise be a double tap."""

    spot = (0, 0)

    def press(self, element):
        element.scroll_into_view_if_needed()
        box, was = element.bounding_box(), self.spot
        self.spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if dist(was, self.spot) < 120:
            self.board.page.wait_for_timeout(450)
        element.tap()


class Keyboard(Mouse):
    """Reaches each element from wherever the focus is: by Tab, and among the places by arrows."""

    WAY = """element => {
        const focused = element.getRootNode().activeElement;
        if (!focused) return "lost";
        if (focused === element) return "Enter";
        if (focused.matches(".place") && element.matches(".place")) {
            const [from, to] = [focused, element].map((each) => each.getBoundingClientRect());
            if (Math.abs(to.left - from.left) > 5) return to.left > from.left ? "ArrowRight" : "ArrowLeft";
            return to.top > from.top ? "ArrowDown" : "ArrowUp";
        }
        const isAhead = focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
        return isAhead ? "Tab" : "Shift+Tab";
    }"""

    def press(self, element):
        self.reach(element)
        self.board.page.keyboard.press("Enter")

    def reach(self, element):
        """Returns how many keys it took."""
        handle = element.element_handle()
        for count in range(60):
            key = handle.evaluate(self.WAY)
            assert key != "lost", "the focus has left the board"
            if key == "Enter":
                return count
            self.board.page.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {element}")


def play_out(device, game):
    """Plays every person's seat to the end of the game."""
    twin, adviser = play(game, autosave=False), bots.create("normal")
    while True:
        game.play_bots()
        expect(device.board).to_have_attribute("data-step", str(len(game.history)))
        if game.state.is_over:
            return
        game.apply(make(device, twin, adviser.choose(as_seen(game.state, game.seed))))


def make(device, twin, action):
    """Presses what it takes to play an action. Returns the notation of the click, which may play more."""
    board = device.board
    if (action.needs_card or action.word == "discard") and view(twin)["game"]["handOver"]:
        device.press(board.locator(".peek"))
        send_about_game(twin, "peek", show=True)
    key, panel, click = next(
        (key, panel, click)
        for key, panel in view(twin)["game"]["panels"].items()
        for click in clickable(panel)
        if click.split(", ")[0] == str(action)
    )
    if key != "main":
        opener = f'.held[data-tip="{key}"]' if key.startswith("card.") else '.button[data-tip="tile-yellow"]'
        device.press(board.locator(opener))
    if builder := panel.get("builder"):
        adjust(device, builder, click)
    choices = (*offers(panel), *panel.get("targets", {}).values())
    if any(each.get("action") == click and "confirm" in each for each in choices):
        device.press(board.locator(f'[data-asks="{click}"]').first)
    device.press(board.locator(f'[data-action="{click}"]').first)
    return click


def adjust(device, builder, click):
    wanted = next((chosen for chosen in selections(builder) if built(builder, chosen) == click), [])
    for index, (is_in, piece) in enumerate(zip(wanted, builder["pieces"], strict=False)):
        if is_in != piece["chosen"]:
            device.press(device.board.locator(".toggle").nth(index))

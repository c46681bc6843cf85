"""From the set-up screen to one's recurring mistakes, and on to practising one."""

from playwright.sync_api import expect

from istanbul_widget.record import dumps
from tests.careers import finished

CELL = """
from istanbul_widget import play
from istanbul_widget.record import loads
from istanbul_widget.record.library import user_library
for text in {saved!r}:
    user_library().save(loads(text))
play()
"""


def test_a_mistake_from_the_library_is_practised(notebook):
    board = notebook(CELL.format(saved=[dumps(finished(1))])).board()
    board.get_by_role("button", name="Your progress").click()
    expect(board.locator(".career header")).to_contain_text("1 game")
    board.get_by_role("button", name="Practise my mistakes").click(timeout=120_000)
    expect(board.locator(".practice")).to_contain_text("Find something better")
    board.locator(".place[data-action]").first.click()
    expect(board).not_to_have_attribute("data-step", "0")
    board.get_by_role("button", name="Show the answer").click()
    expect(board.locator(".practice")).to_contain_text("The best way")
    board.get_by_role("button", name="Back", exact=True).click()
    board.locator(".past-games button").click()
    expect(board.locator(".review .chart")).to_be_visible()

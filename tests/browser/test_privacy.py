"""Three people at one screen: the page shows a hand only on request, and keeps nothing of it afterwards."""

from playwright.sync_api import expect

from istanbul_widget.engine.components import CARDS
from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step, button

THREE = """
start = {"players": [{"cards": ["sultan"], "lira": 9}, {"cards": ["gem"]}, {"cards": ["market"]}]}
table = play(["Ayşe", "Kenji", "Zoe"], start=start, seed=4)
table
"""
# Everything under the root but the artwork's own definitions, hidden text for screen readers included.
MARKUP = "root => [...root.children].filter(part => !part.matches('.art')).map(part => part.outerHTML).join()"


def cards_named(board):
    markup = board.evaluate(MARKUP)
    return {card for card in CARDS if f"card-{card}" in markup or say("en", f"names.card.{card}") in markup}


def visit_the_caravansary(nb):
    """Seat 0 draws two cards face down, looks at them, and discards the one that it began with."""
    board = nb.board()
    for step, selector in (
        (2, '[data-place="6"]'),
        (4, '[data-action="take deck"]'),
        (6, '[data-action="take deck"]'),
    ):
        board.locator(selector).press("Enter")
        at_step(board, step)
        assert cards_named(board) == set()
    board.locator("[data-shows-hand]").click()
    board.locator('.choices [data-action="discard sultan"]').click()
    at_step(board, 7)
    drawn = set(nb.run("print(*table.state.players[0].cards)").split())
    assert drawn <= cards_named(board)
    return drawn - {"sultan"}


def test_stepping_back_and_undoing_into_anothers_turn_shows_no_card(notebook):
    nb = notebook(IMPORT + THREE)
    board = nb.board()
    secret = visit_the_caravansary(nb)
    board.locator('[data-action="end"]').press("Enter")
    expect(board).to_contain_text("Pass the screen to Kenji.")
    assert not cards_named(board) & {*secret, "gem"}
    board.get_by_role("button", name="I am Kenji: show my cards").click()
    expect(board.locator('.held[data-tip="card.gem"]')).to_be_visible()

    for key, steps in (("timeline.back", (7, 6)), ("past.return", (8,)), ("undo", (7, 6))):
        for step in steps:
            button(board, key).click()
            at_step(board, step)
            assert not cards_named(board) & {*secret, "gem"}

    button(board, "menu").click()
    expect(board.locator(".menu")).to_contain_text(say("en", "ui.file.download.secrets"))


def test_the_page_keeps_nothing_of_a_hand_that_is_hidden_again(notebook):
    nb = notebook(IMPORT + THREE, viewport=(1600, 1000))
    board = nb.board()
    secret = visit_the_caravansary(nb)
    nb.run("table.game.apply('end' + ', move 3, end' * 2 + ', move 7, skip, end' * 3 + ', move 2, end' * 3)")
    expect(board).to_contain_text("Pass the screen to Ayşe.")

    board.locator(".peek").click()
    expect(board.locator(".held").first).to_be_visible()
    button(board, "log.older").click()
    expect(board.locator(".log")).to_contain_text(say("en", f"names.card.{min(secret)}"))
    button(board, "hand.hide").click()
    expect(board.locator(".peek")).to_be_visible()
    assert not cards_named(board) & secret

    board.locator(".peek").click()
    button(board, "inspector").click()
    expect(board.locator(f'.inspector use[href="#card-{min(secret)}"]').first).to_be_attached()
    button(board, "hand.hide").click()
    expect(board.locator(".peek")).to_be_visible()
    assert not cards_named(board) & secret

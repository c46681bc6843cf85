"""The coach, the rules and the review, by clicking."""

from playwright.sync_api import expect

from tests.browser.boards import IMPORT, at_step, button
from tests.support import close_finish, position


def test_hints_a_warning_and_the_rules(notebook):
    nb = notebook(IMPORT + f"play(['Ayşe', 'Kenji'], start={close_finish().at(0).to_dict()}, coach=True)")
    board, advice = nb.board(), nb.board().locator(".advice")

    board.locator('[data-place="3"][data-asks]').click()
    expect(board.get_by_role("alertdialog")).to_contain_text("You could take your last ruby")
    button(board, "cancel").click()
    at_step(board, 0)

    button(board, "hint").click()
    expect(advice).to_contain_text("There is a ruby to be had")
    button(board, "hint.place").click()
    expect(board.locator('[data-mark="16"]')).to_be_visible()
    button(board, "hint.move").click()
    expect(advice).to_contain_text("Buy a ruby for 15 lira.")
    board.locator('[data-place="16"]').click()
    expect(board.locator('[data-action="buy"]')).to_have_css("outline-style", "solid")

    wanted = board.locator('.entry[aria-current="true"]')
    board.locator('[data-place="13"]').click(button="right", force=True)
    expect(wanted).to_contain_text("Sultan's Palace")
    expect(wanted).to_be_in_viewport()
    nb.page.keyboard.press("Escape")
    board.locator('[data-place="5"]').press("?")
    expect(wanted).to_contain_text("Post Office")


POINTED = """board => [...board.querySelectorAll('button')]
    .find(each => getComputedStyle(each).animationName === 'beckon')
    ?? board.querySelector(`[data-place="${board.querySelector('[data-mark]')?.dataset.mark}"]`)"""


def test_a_hint_can_be_followed_by_its_pointers_alone(notebook):
    """From another panel, through a card, a place and a builder's pieces, to its button."""
    demand = ["fabric", "spice", "spice", "fruit", "jewelry"]
    goods = {"capacity": 3, "fabric": 1, "spice": 2, "fruit": 1, "jewelry": 1}
    start = position(merchant=15, cards=["far"], governor=2, smuggler=2, small_market=[demand], **goods)
    nb = notebook(
        IMPORT
        + "from istanbul_widget.live import hints\n"
        + "from istanbul_widget.teaching.coach import find_hint\n"
        + "from istanbul_widget.engine.notation import parse\n"
        + "plan = parse('card far 11, leave, sell spice fruit')\n"
        + "hints.find_hint = lambda state, _: find_hint(state, plan)\n"
        + f"play(['Ayşe', 'Kenji'], start={start.to_dict()})"
    )
    board = nb.board()
    board.locator(".peek").click()
    board.locator('[data-opens="pass"]').click()
    for step in ("hint", "hint.place", "hint.move"):
        button(board, step).click()
    expect(board.locator(".advice")).to_contain_text("Play Long Walk to go to the Small Market.")

    def click_the_pointer():
        board.evaluate_handle(POINTED).as_element().press("Enter")

    click_the_pointer()
    expect(board.locator('[data-opens="pass"]')).to_be_visible()
    click_the_pointer()
    expect(board.locator('[data-mark="11"]')).to_be_visible()
    click_the_pointer()
    at_step(board, 2)
    for chosen in (4, 3, 2):
        click_the_pointer()
        expect(board.locator('.toggle[aria-pressed="true"]')).to_have_count(chosen)
    expect(board.locator('[data-action="sell spice fruit"]')).to_have_css("outline-style", "solid")


def test_one_click_reviews_a_game_and_a_key_moment_can_be_tried_again(notebook, tmp_path):
    close_finish().save(tmp_path / "game.json")
    nb = notebook(f"from istanbul_widget import load, play\nplay(load({str(tmp_path / 'game.json')!r}))")
    board = nb.board()
    button(board, "review.start").click()
    expect(board.locator(".moment")).to_contain_text("Blunder")

    board.get_by_role("slider", name="Chance of winning").click()
    at_step(board, 4)
    button(board, "review.better").click()
    at_step(board, 0)
    expect(board.locator(".advice")).to_contain_text("Go to the Gemstone Dealer.")

    button(board, "review.retry").click()
    expect(board.locator(".past")).to_have_count(0)
    board.locator('[data-place="16"]').click()
    at_step(board, 2)
    button(board, "review.return").click()
    expect(board.locator(".moment")).to_be_visible()

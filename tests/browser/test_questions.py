"""The chapter on odds, by keys alone on a laptop and by touch on a phone."""

from pprint import pformat

from playwright.sync_api import expect

from tests.browser.test_fit import faults_at, open_file_browser  # noqa: F401

CELL = "from istanbul_widget import learn\nschool = learn(lesson={!r}, lang={!r})\nschool"
COVERED_BY_THE_CHART = "covered or out of view: .place"
UNSCROLLED = "part => part.scrollHeight <= part.clientHeight + 1"


def at_stage(board, stage):
    expect(board.locator(".question")).to_have_attribute("data-stage", stage)


def misfits(board, size, *needed):
    found = faults_at(board, [size], ".asked", *needed).get(size, [])
    if not board.locator(".question").evaluate(UNSCROLLED):
        found.append("the question scrolls")
    return [each for each in found if each != COVERED_BY_THE_CHART or not board.locator(".histogram").count()]


def test_by_keys_alone_from_a_guess_to_a_bet(notebook, open_file_browser):  # noqa: F811
    size = (1280, 720)
    nb = notebook(CELL.format("odds-red", "en"), viewport=size)
    open_file_browser(nb)
    board, keys = nb.board(), nb.page.keyboard
    board.locator(".question input").focus()
    keys.type("50")
    keys.press("Enter")
    expect(board.locator(".said")).to_contain_text("write 50%")
    keys.type("50%")
    keys.press("Enter")
    expect(board.locator('[data-roll="100"]')).to_be_focused()
    keys.press("Enter")
    expect(board.locator(".legend .rolled")).to_contain_text("100 rolls")
    expect(board.locator(".legend .exact")).to_contain_text("67.9%")
    expect(board.locator('[data-ask="go_on"]')).to_be_focused()
    keys.press("Enter")
    expect(board.locator(".asked")).to_be_focused()
    for key in ("Tab", "ArrowDown", "Enter"):
        keys.press(key)
    at_stage(board, "guessed")
    keys.press("Enter")
    at_stage(board, "right")
    keys.press("Enter")
    expect(board.locator('[data-action="call 3"]')).to_be_focused()

    nb.run("school.open_lesson('odds-governor')")
    expect(board.locator('[data-place="3"]')).to_be_focused()
    keys.press("ArrowLeft")
    keys.press("Enter")
    at_stage(board, "guessed")
    keys.press("Enter")
    expect(board.locator(".spot.right")).to_have_attribute("data-spot", "7")
    assert misfits(board, size, '[data-ask="go_on"]', ".said") == []


def test_on_a_phone_the_rolls_the_question_and_its_buttons_are_in_view_together(voila):
    size = (390, 720)
    nb = voila(CELL.format("odds-dice", "en"), viewport=size, touch=True, reduced_motion=True)
    board, found = nb.board(), {}

    def answer(text, stage):
        board.locator(".question input").fill(text)
        board.locator('[data-ask="reply"]').tap()
        at_stage(board, stage)

    answer("6", "guessed")
    board.locator('[data-roll="100"]').tap()
    at_stage(board, "told")
    found["guess"] = misfits(board, size, ".histogram", ".said", '[data-ask="go_on"]')
    heights = [bar.bounding_box()["height"] for bar in board.locator(".gauge i").all()]
    counts = [int(each.rstrip("%")) for each in board.locator(".tally-bar .rolled").all_text_contents()]
    assert sum(counts) == 100
    assert [round(100 * each / sum(heights)) for each in heights] == counts
    board.locator('[data-ask="go_on"]').tap()
    at_stage(board, "open")
    answer("1/11", "wrong")
    board.locator('[data-ask="hint"]').tap()
    board.locator('[data-roll="100"]').tap()
    expect(board.locator(".tally-bar")).to_have_count(11)
    expect(board.locator(".gauge u")).to_have_count(0)
    found["wrong"] = misfits(board, size, ".hint", ".said", "input", "[data-roll]")
    board.locator(".histogram .button").tap()
    found["board"] = misfits(board, size, ".question .offers .button")
    answer("１７％", "right")
    assert found == {name: [] for name in found}, pformat(found)

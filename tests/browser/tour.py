"""A walk through every screen, in the worst cases that the rules allow."""

from playwright.sync_api import expect

from istanbul_widget.engine.components import CARDS
from istanbul_widget.locales import say
from istanbul_widget.record import dumps
from tests.support import close_finish

LONG_NAME = "Wolfgang Amadeus Mustermann Jr"
CROWDED = {
    "players": [
        {"merchant": 6, "assistants": [11], "family": 11, "lira": 128, "capacity": 5, "rubies": 4}
        | {"goods": {"fabric": 5, "spice": 5, "fruit": 5, "jewelry": 5}}
        | {"tiles": ["red", "green", "yellow", "blue"], "cards": [*CARDS, "lira", "far"]},
        *[{"merchant": 11, "assistants": [11], "family": 11}] * 4,
    ],
    "governor": 11,
    "smuggler": 11,
}
CELL = f"""
from istanbul_widget import Game, play
from istanbul_widget.record import loads
table = play(seed=1, lang=LANG)
crowded = Game([{LONG_NAME!r}, "bot:easy", "bot:easy", "bot:hard", "bot:expert"], start={CROWDED}, seed=1)
table
"""


def tour(notebook, lang, **screen):
    """Yields the name of each screen and its board, while that is shown."""
    nb = notebook(CELL.replace("LANG", repr(lang)), reduced_motion=True, **screen)
    board = nb.board()

    def press(key):
        board.get_by_role("button", name=say(lang, key), exact=True).first.click()

    def showing(name, selector):
        expect(board.locator(selector).first).to_be_visible()
        nb.page.mouse.move(0, 0)
        return name, board

    for _ in range(3):
        press("ui.setup.add")
    yield showing("set-up", ".setup")
    nb.run("table.game = crowded")
    yield showing("move", ".place[data-action]")
    nb.run("crowded.apply('move 11, pay')")
    yield showing("sale", ".toggle")
    board.locator('[data-action^="sell"]').click()
    yield showing("encounters", '[data-action^="catch"]')
    press("ui.inspector")
    yield showing("inspector", ".tree")
    nb.run("crowded.apply('move 9, leave', at=0); table.step = 2")
    press("ui.variations")
    yield showing("variations", ".variation .row")
    press("ui.log")
    press("ui.hint")
    yield showing("hint", ".advice b")
    board.get_by_role("button", name=say(lang, "ask.skip_and_end")).or_(
        board.locator(".offers .quiet")
    ).first.click()
    yield showing("question", ".dialog")
    press("ui.cancel")
    press("ui.rules")
    yield showing("rules", ".reference")
    nb.page.keyboard.press("Escape")
    press("ui.menu")
    yield showing("menu", ".menu")
    press("ui.editor.open")
    yield showing("editor", ".stepper")
    press("ui.editor.markets")
    yield showing("markets", ".demands")

    nb.run(f"table.game = loads({dumps(close_finish())!r})")
    yield showing("result", ".result")
    press("ui.review.start")
    yield showing("review", ".moment")

    nb = notebook(f"from istanbul_widget import learn\nlearn(lang={lang!r})", reduced_motion=True, **screen)
    board = nb.board()
    yield showing("lesson", ".brief")
    board.locator('[data-place="3"]').press("Enter")
    yield showing("verdict", ".verdict")
    press("school.lessons")
    yield showing("map", ".entries")

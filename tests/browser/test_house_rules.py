"""House rules on the set-up screen, and the tooltips and the reference that follow the form."""

import pytest
from playwright.sync_api import expect

from istanbul_widget import Rules
from istanbul_widget.locales import languages, say
from istanbul_widget.teaching.glossary import glossary
from tests.browser.boards import IMPORT, at_step


@pytest.mark.parametrize("lang", languages())
def test_house_rules_are_checked_explained_and_played(notebook, lang):
    nb = notebook(IMPORT + f"table = play(lang={lang!r}, autosave=False)\ntable", viewport=(1366, 1000))
    board = nb.board()
    price, rubies = board.locator("[name=extension_price]"), board.locator("[name=rubies_to_end]")

    def click(key):
        board.get_by_role("button", name=say(lang, f"ui.setup.{key}"), exact=True).click()

    expect(price).to_be_hidden()
    board.locator(".house summary").click()
    expect(rubies).to_have_attribute("placeholder", "6")
    click("add")
    expect(rubies).to_have_attribute("placeholder", "5")

    rule = say(lang, "ui.setup.house.extension_price")
    complaint = board.get_by_text(say(lang, "ui.setup.house.range", rule=rule, least=1, most=20))
    for wrong in ("21", "", "2.5"):
        price.fill("7")
        expect(complaint).to_have_count(0)
        price.fill(wrong)
        expect(complaint).to_have_count(1)
    click("start")
    expect(complaint).to_have_count(2)  # the kernel's notice as well
    assert nb.run("print(table.game)") == "None"

    price.fill("12")
    click("preset.guide")
    tips = glossary(
        lang, Rules(max_steps=1, mosque_price="all", lost_bet_ends_turn=True, extension_price=12), 3
    )
    board.locator('.miniature [data-tip="place.1"]').click(button="right")
    for topic in ("place.1", "place.9", "place.14", "merchant", "ruby"):
        expect(board.locator(f'.reference [data-topic="{topic}"]')).to_contain_text(tips[topic].text)
    nb.page.keyboard.press("Escape")

    click("start")
    at_step(board, 0)
    assert nb.run("rules = table.state.rules; print(rules.extension_price, rules.max_steps)") == "12 1"


def test_bots_stop_and_say_why_when_nobody_can_win(notebook):
    start = {"players": [{}, {}], "gem": 24, "sultan": 11}
    board = notebook(
        IMPORT + f"play(['bot:easy'] * 2, start={start}, pace='instant', autosave=False)"
    ).board()
    expect(board.locator(".choices")).to_contain_text(say("en", "ui.cannot_be_won"))
    expect(board.locator(".choices")).to_contain_text(say("en", "ui.bots.gave_up"))
    at_step(board, 0)

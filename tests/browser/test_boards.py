"""Several boards on one game, and a board among other widgets."""

from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import IMPORT, at_step, button

IN_A_BOX = """
import ipywidgets
table = play(2, seed=1)
slider, seen = ipywidgets.IntText(), []
ipywidgets.link((table, "step"), (slider, "value"))
table.observe(lambda change: seen.append((table.step, change.new.phase)), "state")
ipywidgets.VBox([slider, table])
"""


def test_a_board_in_a_box_is_linked_and_can_stand_in_a_narrow_output_too(notebook):
    narrow_box = "ipywidgets.VBox([table], layout={'width': '400px'})"
    nb = notebook(IMPORT + IN_A_BOX, narrow_box, viewport=(1366, 2200))
    wide, narrow, field = nb.board(0), nb.board(1), nb.page.locator(".widget-text input")

    narrow.locator('[data-place="2"]').click()
    at_step(wide, 2)
    expect(field).to_have_value("2")
    assert nb.run("print(seen)") == "[(2, 'action')]"
    for board, is_wide in ((wide, True), (narrow, False)):
        box = board.locator(".board").bounding_box()
        assert (box["width"] > box["height"]) == is_wide

    field.fill("1")
    field.press("Enter")
    at_step(wide, 1)
    at_step(narrow, 1)
    assert nb.run("print(table.state == table.game.at(1), len(table.game.history))") == "True 2"

    nb.run("table.game = Game(5, seed=3); table.game.apply('move 3, leave, fill')")
    at_step(wide, 3)
    expect(field).to_have_value("3")


SEATED = """
start = {"players": [{"cards": ["lira"]}, {"cards": ["sultan"]}, {}]}
game = Game(["Ayşe", "Ben", "bot:easy"], start=start, seed=1)
play(game, seat=0, pace="slow")
"""


def test_each_seat_sees_its_own_hand_and_acts_for_itself(notebook):
    nb = notebook(
        IMPORT + SEATED, "play(game, seat=1)", "play(game, seat='spectator')", viewport=(1366, 2400)
    )
    boards = ayse, ben, spectator = [nb.board(n) for n in range(3)]
    for board, cards in zip(boards, (["lira"], ["sultan"], []), strict=True):
        at_step(board, 0)
        for card in ("lira", "sultan"):
            assert bool(board.locator(f'.game use[href="#card-{card}"]').count()) == (card in cards)
    expect(ben.locator("[data-action]")).to_have_count(0)

    ayse.locator('[data-place="2"]').click()
    for board in boards:
        at_step(board, 2)
    expect(button(ayse, "undo")).to_be_enabled()
    expect(button(ben, "undo")).to_be_disabled()
    expect(button(spectator, "undo")).to_have_count(0)
    expect(spectator.locator("[data-action]")).to_have_count(0)

    nb.run("game.apply('fill, end')")
    ben.locator('[data-place="3"]').click()
    at_step(ayse, 6)
    expect(button(ayse, "undo")).to_be_disabled()

    nb.run("Out[1].paused = True; game.apply('fill, end')")
    for board in boards:
        expect(board).to_contain_text(say("en", "ui.bots.paused"))
    expect(button(spectator, "bots.resume")).to_have_count(0)
    at_step(spectator, 8)
    button(ben, "bots.skip").click()
    expect(ayse.locator(".place[data-action]").first).to_be_visible()
    at_step(spectator, ayse.get_attribute("data-step"))

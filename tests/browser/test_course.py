"""The first chapter, clicked through as a newcomer would: by following the pointers."""

import pytest
from playwright.sync_api import expect

from istanbul_widget.teaching import gather
from istanbul_widget.teaching.course import built_in

FIRST = built_in().chapters[0].lessons


def clicks(lesson):
    """One click both moves and leaves the assistant."""
    return [each.replace("+", ", ") for each in lesson.solution.replace(", leave", "+leave").split(", ")]


def open_course(notebook, lang="en", **options):
    opened = notebook(f'from istanbul_widget import learn\nlearn(lang="{lang}", pace="instant")', **options)
    return opened, opened.board()


def expect_pointer_at(board, action):
    if action.startswith("move"):
        expect(board.locator(".spot.pointed")).to_have_attribute("data-spot", action.split()[1].strip(","))
    else:
        expect(board.locator(f'[data-action="{action}"]')).to_have_css("outline-style", "solid")


@pytest.mark.parametrize(
    ("lang", "options"),
    [
        ("en", {"viewport": (1366, 768)}),
        ("en", {"viewport": (1150, 768)}),
        ("ja", {"viewport": (400, 800), "theme": "dark"}),
    ],
)
def test_the_first_chapter_leads_to_a_real_game(notebook, lang, options):
    _, board = open_course(notebook, lang, reduced_motion=True, **options)
    for lesson in FIRST:
        expect(board.locator(".brief")).to_contain_text(lesson.idea[lang])
        assert board.locator(".brief .text").evaluate("text => text.scrollHeight <= text.clientHeight + 1")
        for action in clicks(lesson):
            if lesson.guided:
                expect_pointer_at(board, action)
            board.locator(f'[data-action="{action}"], [data-action="{action}, leave"]').click()
        praise = lesson.praise[0].say if lesson.praise else lesson.done
        expect(board.locator(".verdict")).to_contain_text(praise[lang])
        expect(board.locator(".verdict .won")).to_have_count(3)
        assert len({star.bounding_box()["x"] for star in board.locator(".verdict .won").all()}) == 3
        assert board.evaluate("root => root.scrollWidth <= root.clientWidth")
        board.locator(".verdict .main").click()
    expect(board.locator(".player")).to_have_count(3)
    expect(board.locator(".place[data-action]").first).to_be_visible()
    expect(board.locator(".novelty")).to_be_visible()
    assert board.locator(".choices").evaluate("part => part.scrollHeight <= part.clientHeight + 1")
    board.locator(".novelty .link").click()
    expect(board.locator(".lesson")).to_have_attribute("data-lesson", "card-lira")
    board.locator('[data-ask="resume"]').click()
    board.locator(".novelty .tool").click()
    expect(board.locator(".novelty")).to_have_count(0)


def test_the_pointer_leads_through_a_card_its_place_and_the_goods_of_a_sale(notebook):
    lesson = {
        "title": "Far, and only the spice",
        "position": {"players": [{"merchant": 15, "cards": ["far"], "goods": {"fabric": 1, "spice": 2}}, {}]},
        "goal": {"played": ["sell spice spice"]},
        "solution": "card far 11, leave, sell spice spice",
        "guided": True,
    }
    board = notebook(f"from istanbul_widget import learn\nlearn({lesson!r})").board()
    card, fabric = board.locator(".held"), board.locator(".toggle").first
    expect(card).to_have_css("outline-style", "solid")
    expect(board.locator(".spot.pointed")).to_have_count(0)
    card.click()
    expect_pointer_at(board, "move 11")
    board.locator('[data-place="11"]').click()
    expect(fabric).to_have_css("animation-name", "beckon")
    fabric.click()
    expect_pointer_at(board, "sell spice spice")
    board.locator('[data-action="sell spice spice"]').click()
    expect(board.locator(".verdict .won")).to_have_count(3)


def test_a_wrong_try_a_hint_and_the_map_by_keyboard(notebook):
    opened, board = open_course(notebook)
    keys = opened.page.keyboard
    board.locator('[data-place="3"]').press("Enter")
    expect(board.locator(".verdict")).to_contain_text("You went to the Spice Warehouse")
    expect(board.locator('[data-ask="take_back"]')).to_be_focused()
    keys.press("Enter")
    expect(board).to_have_attribute("data-step", "0")
    board.locator('[data-ask="hint"]').press("Enter")
    expect(board.locator(".brief .hint")).to_have_text(FIRST[0].hint["en"])
    board.locator('[data-place="16"]').press("Enter")
    expect(board.locator('[data-action="buy"]')).to_be_focused()
    keys.press("Enter")
    expect(board.locator('[data-ask="next"]')).to_be_focused()
    board.get_by_role("button", name="All lessons").press("Enter")
    expect(board.locator('[data-lesson="aim"] .won')).to_have_count(3)
    expect(board.locator(".entries .main")).to_be_focused()
    keys.press("Enter")
    expect(board.locator(".lesson")).to_have_attribute("data-lesson", "goods")


def test_a_learner_without_a_name_is_asked_for_one_and_downloads_the_results(notebook, tmp_path):
    opened, board = open_course(notebook, reduced_motion=True)
    board.locator('[data-action="move 16, leave"]').click()
    board.locator('[data-action="buy"]').click()
    expect(board.locator(".verdict .won")).to_have_count(3)
    board.get_by_role("button", name="All lessons").first.click()
    board.get_by_role("button", name="Hand in").click()
    expect(board.get_by_label("Your name")).to_be_focused()
    opened.page.keyboard.type("Ayşe Kaya")
    with opened.page.expect_download() as download:
        opened.page.keyboard.press("Enter")
    download.value.save_as(tmp_path / "sent.csv")
    expect(board.locator(".handed-in")).to_contain_text(download.value.suggested_filename)
    assert gather(tmp_path / "sent.csv").table[["learner", "stars"]].to_numpy().tolist() == [["Ayşe Kaya", 3]]

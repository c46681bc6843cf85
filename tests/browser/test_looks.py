"""Every screen, in both themes and languages and at three widths: accessible, legible, and within bounds."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.boards import IMPORT, at_step, button
from tests.browser.tour import tour

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async (root) => {
    // JupyterLab's body has no height, so axe would take all in it for hidden, and pass it.
    document.body.style.height = "100vh";
    root.scrollIntoView(); // it measures contrast only inside the window
    const { host } = root.getRootNode();
    const { violations, passes } = await axe.run(host, { resultTypes: ["violations"] });
    if (!passes.some(({ id }) => id === "color-contrast")) return ["axe measured no contrast"];
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return grave.flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`));
}"""
FAULTS = """(root) => {
    const faults = [], frame = root.getBoundingClientRect();
    for (const element of root.querySelectorAll(":not(.art *, style)")) {
        if (!element.checkVisibility() || element.closest(".unseen")) continue;
        const text = [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("");
        const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
        if (size === 0) continue; // an amount that a crowded badge leaves out
        if (text.trim() && size < 10.95) faults.push(`${size} px: ${text}`);
        const { left, right } = element.getBoundingClientRect();
        const isContent = text.trim() || element.matches("button, input");
        if (isContent && (left < frame.left || right > frame.right)) faults.push(`outside: ${text}`);
        const scrolls = getComputedStyle(element).overflowX === "auto";
        if (scrolls && element.scrollWidth > element.clientWidth + 1) faults.push(element.className);
    }
    return faults;
}"""
PANE = "root => root.getRootNode().host.closest('.jp-WindowedPanel-outer').clientHeight"


@pytest.mark.parametrize(
    ("lang", "theme", "width"), [("en", "light", 1366), ("ja", "dark", 1120), ("en", "dark", 500)]
)
def test_every_screen_is_accessible_legible_and_fits(notebook, lang, theme, width):
    found = {}
    for name, board in tour(notebook, lang, theme=theme, viewport=(width, 768 if width > 1000 else 1500)):
        if not board.page.evaluate("'axe' in window"):
            board.page.evaluate(AXE.read_text(encoding="utf-8"))
        faults = board.evaluate(VIOLATIONS) + board.evaluate(FAULTS)
        if width > 1000 and board.bounding_box()["height"] > board.evaluate(PANE):
            faults.append(f"{board.bounding_box()['height']} px high")
        found |= {name: faults} if faults else {}
    assert found == {}


@pytest.mark.parametrize(("reduced_motion", "duration"), [(False, "0.45s"), (True, "0s")])
def test_pieces_travel_and_dice_and_gains_show_where_they_happen(notebook, reduced_motion, duration):
    board = notebook(IMPORT + "play(2, seed=1)", reduced_motion=reduced_motion).board()
    merchant = board.locator('.piece:has([href="#merchant-0"])')
    expect(merchant).to_have_css("transition-duration", duration)
    element, start = merchant.element_handle(), merchant.get_attribute("style")
    board.locator('[data-place="9"]').click()
    at_step(board, 2)
    assert element.evaluate("piece => piece.isConnected && piece.getAttribute('style')") not in (False, start)

    expect(board.locator('[data-action="call 7"]')).to_contain_text("58.3%")
    board.locator('[data-action="call 3"]').click()
    events = board.locator('.events:has([href^="#die-"]):has([href="#lira"])').element_handle()
    # By their styles, which can still be read once the events have faded.
    shares = "({ style }) => [style.left, style.top, style.height].map(parseFloat)"
    along, top, _ = events.evaluate(shares)
    _, place_top, height = board.locator('[data-place="9"]').evaluate(shares)
    assert along > 95
    assert 0.14 < (top - place_top) / height < 0.2, "they stand right under the place's name"
    board.locator('[data-action="end"]').click()
    expect(board.locator("[aria-live]")).to_contain_text("Player 1 went to the Tea House, called 3")


def test_things_explain_themselves_on_hover_and_focus_and_the_table_fills_a_screen(notebook):
    nb = notebook(IMPORT + "play(2, seed=1)", viewport=(1920, 1080))
    board, tooltip = nb.board(), nb.board().get_by_role("tooltip")
    board.locator('[data-place="13"]').hover(position={"x": 60, "y": 8}, force=True)
    expect(tooltip).to_contain_text("4 steps away")
    board.locator('[data-place="7"]').press("ArrowUp")
    expect(tooltip).to_contain_text("Fill your wheelbarrow with fabric")

    button(board, "menu").click()
    button(board, "fullscreen").click()
    expect(board).not_to_have_css("zoom", "1")
    box = board.bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((1920, 1080), rel=0.04)
    nb.page.evaluate("document.exitFullscreen()")


def test_a_tap_explains_and_leads_to_the_rules(notebook):
    board = notebook(IMPORT + "play(2, seed=1)", touch=True).board()
    board.locator('.player [data-tip="wheelbarrow"]').first.tap()
    expect(board.get_by_role("tooltip")).to_contain_text("Holds this many of each good")
    button(board, "rules.open").tap()
    expect(board.locator('.entry[aria-current="true"]')).to_contain_text("Wheelbarrow")

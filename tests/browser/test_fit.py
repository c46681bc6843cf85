"""At each size of screen, in crowded positions: what is needed is in view together, and nothing covers it."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from istanbul_widget import Game
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from istanbul_widget.record import dumps
from tests.browser.boards import IMPORT, at_step, button
from tests.browser.harness.chromium import Screen, Tab
from tests.browser.tour import CROWDED, LONG_NAME
from tests.support import close_finish, play_on

LAPTOPS = [(1920, 1080), (1366, 768), (1280, 720), (1024, 700)]
PHONES = [(390, 720), (360, 640)]
LOOKS = 5  # the host may lay out its pane after the board has settled, so a fault counts once it stays
CELL = f"""{IMPORT}from istanbul_widget.record import loads
table = play([{LONG_NAME!r}, *["bot:easy"] * 4], start={CROWDED}, seed=1, autosave=False)
table
"""
FAULTS = """(root, [needed, hasLegibleBoard]) => {
    const faults = [], all = (selector) => [...root.querySelectorAll(selector)];
    const isUncovered = (element) => {
        const { left, right, top, bottom } = element.getClientRects()[0] ?? {}; // of text, its first line
        const x = (left + right) / 2, y = (top + bottom) / 2, inset = Math.min(4, (bottom - top) / 2);
        const spots = [[x, top + inset], [x, bottom - inset], [left + inset, y], [right - inset, y]];
        const topmost = spots.map((spot) => root.getRootNode().elementFromPoint(...spot));
        return bottom > top && topmost.every((each) => element.contains(each));
    };
    for (const selector of [".place", ".choices > header", ".player[data-own]", ...needed]) {
        if (!all(selector).length) faults.push(`no ${selector}`);
        if (!all(selector).every(isUncovered)) faults.push(`covered or out of view: ${selector}`);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
    const frame = root.getBoundingClientRect();
    for (const element of all("button, .chip")) {
        const { left, right } = element.getBoundingClientRect();
        if (element.checkVisibility() && (left < frame.left - 1 || right > frame.right + 1))
            faults.push(`outside: ${element.className} ${element.textContent}`);
    }
    if (!hasLegibleBoard) return faults;
    const ground = root.querySelector(".ground");
    const scale = ground.getBoundingClientRect().width / ground.viewBox.baseVal.width;
    const sizes = all(".ground text").map((text) => text.getAttribute("font-size") * scale);
    if (Math.min(...sizes) < 10.95) faults.push("small text");
    const halo = 3 * scale;
    for (const badge of all(".preview > span, .here"))
        for (const piece of all(".piece use")) {
            const [a, b] = [[...badge.getClientRects()].at(-1), piece.getBoundingClientRect()];
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            if (Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > halo)
                faults.push(`${badge.textContent} hides ${piece.getAttribute("href")}`);
        }
    return faults;
}"""
SETTLED = """async (root) => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    root.querySelector(".game").scrollIntoView({ block: "nearest" });
    const [width, height] = root.querySelector(".ground").getAttribute("viewBox").split(" ").slice(2);
    return (root.dataset.shape === "wide") === Number(width) > Number(height);
}"""


def resize(board, size):
    """Waits until the kernel has sent the board of the shape that the new size asks for."""
    board.page.set_viewport_size({"width": size[0], "height": size[1]})
    board.page.mouse.move(0, 0)
    board.evaluate("root => root.getRootNode().activeElement?.blur()")
    assert any(board.evaluate(SETTLED) for _ in range(300))
    expect(board.locator(".events, .tooltip")).to_have_count(0)


def faults_at(board, sizes, *needed, is_legible=True):
    found = {}
    for size in sizes:
        for _ in range(LOOKS):
            resize(board, size)
            if not (faults := board.evaluate(FAULTS, [needed, is_legible])):
                break
        else:
            found[size] = faults
    return found


@pytest.fixture
def open_file_browser(notebook):
    """Closes it again afterwards, since the next test gets the same page."""
    pages = []

    def open_in(nb):
        pages.append(nb.page)
        nb.page.evaluate("jupyterapp.commands.execute('filebrowser:activate')")
        expect(nb.page.locator("#filebrowser")).to_be_visible()

    yield open_in
    for page in pages:
        page.evaluate("jupyterapp.shell.collapseLeft()")


@pytest.fixture(params=["laptops", "phones"])
def opened(request):
    """Opens a cell in JupyterLab with the file browser, or as a page of its own, with the sizes to try."""

    def open_cell(cell):
        if request.param == "phones":
            return request.getfixturevalue("voila")(cell, reduced_motion=True), PHONES
        nb = request.getfixturevalue("notebook")(cell, reduced_motion=True)
        request.getfixturevalue("open_file_browser")(nb)
        return nb, LAPTOPS

    return open_cell


def test_a_crowded_game_and_its_review_fit(opened):
    nb, sizes = opened(CELL)
    board, found = nb.board(), {}
    at_step(board, 0)
    found["move"] = faults_at(board, sizes, ".ask", ".hand")
    nb.run("table.game.apply('move 11, pay')")
    board.locator('[data-opens="card.market"]').press("Enter")
    expect(board.locator(".toggle")).to_have_count(20)
    found["free sale"] = faults_at(board, sizes, ".choices .main", ".hand")
    nb.run("table.game.apply('skip')")
    expect(board.locator('[data-action="catch 1 lira"]')).to_be_attached()
    found["catches"] = faults_at(board, sizes, ".ask", '[data-action="catch 1 lira"]')
    nb.run("table.game.apply(', '.join(f'catch {seat} lira' for seat in range(1, 5)))")
    at_step(board, 7)
    found["encounters"] = faults_at(board, sizes, '.choices :is([data-action="end"], [data-asks="end"])')

    nb.run(f"table.game = loads({dumps(close_finish())!r})")
    button(board, "review.start").press("Enter")
    button(board, "review.better").first.press("Enter")
    expect(board.locator(".advice b")).to_be_visible()
    found["better turn"] = faults_at(board, sizes, ".advice b", ".drawer")
    assert found == {name: {} for name in found}, pformat(found)


def test_on_a_phone_a_page_shares_the_screen_with_the_board_and_the_question(voila):
    cell = (
        IMPORT + "from istanbul_widget.record import loads\ntable = play(['Ayşe', 'bot:easy'], seed=1)\ntable"
    )
    nb = voila(cell, viewport=PHONES[1], touch=True, reduced_motion=True)
    board = nb.board()
    drawer = board.locator(".drawer")
    at_step(board, 0)
    expect(board).to_have_attribute("data-columns", "narrow")
    tools = board.locator(".toolbar .tool:visible")
    assert min(tools.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().width)")) >= 32
    button(board, "variations").tap()
    assert drawer.bounding_box()["height"] > 400
    button(board, "sheet.lower").tap()
    assert drawer.bounding_box()["height"] > 140
    board.locator('[data-place="2"]').tap()
    expect(board.locator('[data-action="fill"]')).to_be_visible()
    assert faults_at(board, PHONES, ".ask", ".choices .main") == {}

    nb.run(f"table.game = loads({dumps(close_finish())!r})")
    button(board, "review.start").tap()
    button(board, "review.better").first.tap()
    expect(board.locator(".advice b")).to_be_visible()
    assert faults_at(board, PHONES, ".advice b", ".moment [aria-current=true]", ".track") == {}


def test_a_lesson_fits(opened):
    nb, sizes = opened("from istanbul_widget import learn\nschool = learn()\nschool")
    board, found = nb.board(), {}
    at_step(board, 0)
    found["move"] = faults_at(board, sizes, ".task", ".brief .text")
    nb.run("school.game.apply('move 16, leave')")
    at_step(board, 2)
    found["action"] = faults_at(board, sizes, ".task", ".choices .main")
    nb.run("school.game.apply('buy')")
    expect(board.locator(".verdict")).to_be_visible()
    found["verdict"] = faults_at(board, sizes, ".verdict .main")
    assert found == {name: {} for name in found}, pformat(found)


def test_on_a_phone_a_long_lesson_unfolds_until_the_next_step(voila):
    cell = "from istanbul_widget import learn\nlearn(lesson='card-lira')"
    board = voila(cell, viewport=PHONES[1], touch=True, reduced_motion=True).board()
    board.locator(".unfold").tap()
    assert board.locator(".brief .text").evaluate("text => text.scrollHeight <= text.clientHeight")
    board.locator('[data-place="16"]').tap()
    expect(board.locator(".choices .main")).to_be_visible()
    assert faults_at(board, PHONES, ".task", ".choices .main") == {}


def test_a_replay_opens_with_its_controls_in_view(browser, tmp_path):
    (tmp_path / "replay.html").write_text(
        replay_page(replay_excerpt(play_on(Game(5, seed=1), 80))), encoding="utf-8"
    )
    tab = Tab(browser, Screen(PHONES[0], reduced_motion=True))
    tab.page.goto((tmp_path / "replay.html").as_uri())
    board = tab.page.locator(".istanbul")
    at_step(board, 0)
    assert faults_at(board, PHONES + LAPTOPS, ".track") == {}
    assert tab.page.evaluate("scrollY") == 0
    expect(button(board, "past.return")).to_have_count(0)
    tab.close()


def test_the_places_grow_with_the_window_and_a_phone_in_jupyterlab_is_offered_full_screen(
    notebook, open_file_browser
):
    cell = IMPORT + "table = play(['Ayşe', *['bot:easy'] * 4], seed=1, autosave=False)\ntable"
    nb = notebook(cell, reduced_motion=True)
    board = nb.board()
    resize(board, PHONES[0])
    assert faults_at(board, PHONES[:1], ".ask", is_legible=False) == {}
    button(board, "fullscreen").click()
    expect(board).to_have_js_property("offsetWidth", PHONES[0][0])
    assert faults_at(board, PHONES[:1], ".ask") == {}
    nb.page.evaluate("document.exitFullscreen()")

    open_file_browser(nb)
    resize(board, LAPTOPS[2])
    board.locator('[data-place="2"]').hover()
    tooltip, log = (board.locator(each).bounding_box() for each in (".tooltip", ".drawer"))
    assert tooltip["x"] + tooltip["width"] <= log["x"], "the room under the board takes a place's tooltip"
    resize(board, LAPTOPS[0])
    assert board.locator(".board").bounding_box()["width"] >= 950
    nb.run("table.game.apply('move 2, leave, fill, end'); table.game.play_bots()")
    button(board, "menu").click()
    button(board, "fullscreen").click()
    expect(board.locator(".log .line")).to_have_count(5)
    assert faults_at(board, LAPTOPS, ".log .line") == {}

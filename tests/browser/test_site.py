"""The static site, under a sub-path of a stock nginx. A request beyond loopback fails a test."""

import json
from pathlib import Path

import pytest
from platformdirs import user_cache_path
from playwright.sync_api import expect

from istanbul_widget.hosts.site import downloads, packages
from istanbul_widget.locales import say
from tests.browser.boards import at_step, resume
from tests.browser.harness.chromium import TIMEOUT_MS, Screen, Tab
from tests.browser.publishing import publish
from tests.browser.test_fit import PHONES, faults_at

HARNESS = Path(__file__).parent / "harness" / "jupyter.js"
SAVE = """async ([path, added]) => {
    const { contents } = jupyterapp.serviceManager, file = await contents.get(path, { content: true });
    file.content.cells[0].source += added;
    file.content.cells[0].execution_count = 1;
    await contents.save(path, { type: "notebook", format: "json", content: file.content });
}"""
RUN_BEFORE_A_FAILURE = """async (index) => {
    harness.runCell(index);
    await new Promise((resolve) => setTimeout(resolve, 300));
    await harness.kernel.requestExecute({ code: "import time; time.sleep(2); 1 / 0" }).done;
}"""
FIRST_CELL = """async (path) =>
    (await jupyterapp.serviceManager.contents.get(path, { content: true })).content.cells[0].source"""


@pytest.fixture
def visit(browser, site_address):
    """`visit(**screen)` returns a tab and the address of the test's own copy of the site."""
    tabs = []

    def open_tab(**screen):
        tabs.append(tab := Tab(browser, Screen(**screen)))
        return tab, site_address

    yield open_tab
    problems = [problem for tab in tabs for problem in tab.take_problems()]
    for tab in tabs:
        tab.close()
    assert problems == []


def solve_the_lesson(board):
    for action in ("move 11, leave", "sell fabric spice spice", "end", "move 16, leave", "buy"):
        board.locator(f'[data-action="{action}"]').click()
    expect(board.locator(".verdict .won")).to_have_count(3)


def start_a_game(page):
    """Makes the first move, and returns the board."""
    board = page.locator(".istanbul").first
    board.get_by_role("button", name=say("en", "ui.setup.start")).click()
    board.locator('[data-action="move 2, leave"]').click()
    at_step(board, 2)
    return board


def open_lite(page, site):
    page.goto(f"{site}lite/lab/index.html")
    expect(page.locator(".jp-DirListing-itemText", has_text="homework.ipynb")).to_have_count(1)


def open_homework(page, site):
    page.goto(f"{site}lite/lab/index.html?path=homework.ipynb")
    expect(page.locator(".jp-CodeCell").first).to_be_visible()
    expect(page.locator(".jp-Toolbar-kernelName", has_text="Python (Pyodide)")).to_be_visible()
    page.evaluate(f"() => {{ {HARNESS.read_text(encoding='utf-8')} }}")
    page.evaluate("() => { harness.panel = jupyterapp.shell.currentWidget }")
    page.wait_for_function("harness.kernel?.status === 'idle'", polling=200, timeout=5 * TIMEOUT_MS)


def output_of(page, call, argument):
    start = f"argument => {{ window.output = null; harness.{call}(argument).then(done => output = done) }}"
    page.evaluate(start, argument)
    return json.dumps(
        page.wait_for_function("output", polling=200, timeout=3 * TIMEOUT_MS).json_value(), ensure_ascii=False
    )


def test_a_game_on_a_phone_goes_on_after_a_reload(visit):
    tab, site = visit(viewport=PHONES[0], reduced_motion=True)
    page = tab.page
    page.goto(f"{site}#play")
    expect(page.locator("progress[value]")).to_be_visible()
    board = start_a_game(page)
    page.reload()
    at_step(board, 2)
    assert faults_at(board, [(1366, 768), *PHONES], ".choices .button") == {}
    board.locator('[data-action="fill"]').click()
    at_step(board, 3)
    board.locator('[data-action$="end"]').last.click()  # the governor may be here
    expect(board).to_contain_text(say("en", "ui.round", round=2))


def test_back_leaves_a_board_for_its_section_and_a_wrong_link_says_so(visit):
    tab, site = visit(viewport=PHONES[0], reduced_motion=True)
    page = tab.page
    page.goto(f"{site}#week-2")
    expect(page.get_by_role("alert")).to_have_text(say("en", "site.no_such_section"))
    page.get_by_role("link", name="Markets").click()
    for leave in (page.go_back, page.get_by_role("button", name=say("en", "school.lessons")).click):
        page.locator('[data-lesson="sell"]').click()
        page.wait_for_function("history.state")
        leave()
        expect(page.locator(".course .banner")).to_contain_text("Markets")
        page.wait_for_function("!history.state")
    page.get_by_role("link", name="Play").click()
    start_a_game(page)
    page.go_back()
    expect(page.get_by_role("button", name=say("en", "ui.setup.start"))).to_be_visible()
    page.go_back()
    expect(page.locator(".course .banner")).to_contain_text("Markets")


def test_notebooks_share_games_and_progress_with_the_first_page(visit):
    tab, site = visit(reduced_motion=True)
    first, lite = tab.page, tab.page.context.new_page()
    first.goto(site)
    expect(first.locator(".course .banner")).to_contain_text("Markets")
    expect(first.get_by_role("link", name="Notebooks")).to_have_attribute("href", "lite/lab/index.html")
    first.get_by_role("link", name="Play").click()
    start_a_game(first)

    open_homework(lite, site)
    expect(lite.locator(".jp-DirListing-itemText", has_text="learn.ipynb")).to_have_count(1)
    lite.evaluate(RUN_BEFORE_A_FAILURE, 1)
    expect(lite.locator(".istanbul")).to_be_visible()
    lite.wait_for_timeout(4000)  # longer than the page waits for an answer to its arrival
    expect(lite.locator(".istanbul .notice")).to_have_count(0)
    resume(lite.locator(".istanbul"))
    at_step(lite.locator(".istanbul"), 2)
    reviewed = output_of(lite, "runCell", 2)
    assert say("en", "review.no_plot") in reviewed
    assert "stderr" not in reviewed
    assert say("en", "ui.review.luck") in reviewed
    assert "needs pandas, which a site" in output_of(lite, "run", "from istanbul_widget import simulate")
    assert "Save a picture as .svg" in output_of(lite, "run", "game.picture().save('a.png')")
    output_of(lite, "runCell", 3)
    solve_the_lesson(lite.locator(".istanbul").last)

    first.get_by_role("link", name="Markets").click()
    first.locator('[data-lesson="sell"]').click()
    first.get_by_role("button", name=say("en", "school.lessons")).click()
    expect(first.locator(".number.solved")).to_have_count(1)
    first.reload()
    expect(first.locator(".number.solved")).to_have_count(1)

    lite.evaluate("jupyterapp.commands.execute('docmanager:save')")
    lite.goto(f"{site}lite/lab/index.html?path=learn.ipynb")
    lite.evaluate("async () => { while (!window.jupyterapp) await new Promise(requestAnimationFrame) }")
    lite.evaluate("async () => { await jupyterapp.restored }")
    expect(lite.locator(".jp-NotebookPanel")).to_have_count(1)
    expect(lite.locator(".jp-NotebookPanel")).to_contain_text("learn()")


def test_publishing_again_arrives_and_the_progress_stays(visit, nginx, tmp_path):
    """The second site is a default one, for which a server on loopback stands in for Pyodide's CDN."""
    tab, site = visit(reduced_motion=True)
    page = tab.page
    page.goto(site)
    page.locator('[data-lesson="sell"]').click()
    solve_the_lesson(page.locator(".istanbul"))
    open_lite(page, site)
    page.evaluate(SAVE, ["homework.ipynb", ""])
    page.evaluate(SAVE, ["essay.ipynb", " # my answer"])

    (tmp_path / "public" / "CNAME").write_text("kept")
    publish(tmp_path, "Bazaars")
    assert (tmp_path / "public" / "CNAME").read_text() == "kept"
    assert not list((tmp_path / "public").rglob("*.asm.wasm"))
    runtime = downloads.runtime(user_cache_path("istanbul-widget", appauthor=False))
    cdn = nginx(f"""location / {{
        root "{runtime}"; add_header Access-Control-Allow-Origin *;
        types {{ text/javascript mjs; application/wasm wasm; }}
    }}""")
    description = tmp_path / "public" / "site.json"
    text = description.read_text(encoding="utf-8")
    assert packages.PYODIDE_CDN in text
    description.write_text(text.replace(packages.PYODIDE_CDN, cdn), encoding="utf-8")

    open_lite(page, site)
    assert [page.evaluate(FIRST_CELL, f"{name}.ipynb") for name in ("homework", "essay", "essay (2)")] == [
        "print('Bazaars')",
        "print('Markets') # my answer",
        "print('Bazaars')",
    ]
    page.evaluate("sessionStorage.clear()")  # as on another day
    page.goto(site)
    expect(page.locator(".course .banner")).to_contain_text("Bazaars")
    expect(page.locator(".number.solved")).to_have_count(1)


def test_a_file_that_is_missing_is_named_in_the_readers_language(visit, tmp_path):
    tab, site = visit()
    (tmp_path / "public" / "istanbul" / "numpy.zip").unlink()
    tab.page.goto(f"{site}?lang=ja")
    expect(tab.page.get_by_role("alert")).to_contain_text(say("ja", "site.failed"))
    expect(tab.page.get_by_role("alert")).to_contain_text("numpy.zip")
    assert all("404" in problem for problem in tab.take_problems())

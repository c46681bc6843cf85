"""The command, started as a user starts it, leads to a board."""

import contextlib
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from istanbul_widget.locales import say
from tests.browser.boards import resume
from tests.browser.harness.chromium import Screen, Tab, wait_until
from tests.browser.harness.server import Server


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def visit(browser, server):
    """Run the command with these arguments, and open the address that it prints."""
    with contextlib.closing(Tab(browser, Screen())) as tab:

        def start(*arguments):
            server.start("istanbul_widget", *arguments, "--no-browser", f"--port={server.port}")
            address = server.wait_for_log(r"http://(?:localhost|127\.0\.0\.1):\d+/\S*\?token=\w{32,}\s")
            assert server.addresses() <= {"127.0.0.1", "::1"}
            assert tab.page.request.get(f"{server.url}/api/kernels/0-0-0-0-0", max_redirects=0).status == 403
            tab.page.goto(address.strip())
            return tab.page

        yield start
        assert tab.take_problems() == []


def test_jupyterlab_opens_on_the_cell_that_plays(visit, server):
    page = visit("--allow-root")
    expect(page.locator(".jp-Cell").first).to_contain_text("play()")
    server.wait_for_log("Connecting to kernel")
    expect(page.locator(".jp-Toolbar-kernelName")).to_contain_text("Python 3")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".istanbul")).to_be_visible()
    expect(page.locator("#filebrowser")).to_be_hidden()
    expect(page.locator(".jp-toast-message")).to_have_count(0)


def test_the_app_shows_the_game_alone_and_a_reload_offers_it_again(visit, server):
    page = visit("app", "--lang=ja")
    expect(page.locator(".istanbul")).to_contain_text(re.compile("[ぁ-ん]"))
    expect(page).to_have_title("Istanbul")
    expect(page.get_by_text("import play")).to_have_count(0)
    board = page.locator(".istanbul")
    board.get_by_role("button", name=say("ja", "ui.setup.start")).click()
    board.locator(".place[data-action]").first.click()
    expect(board).not_to_have_attribute("data-step", "0")
    step = board.get_attribute("data-step")
    wait_until(page, lambda: list(Path(server.environment["ISTANBUL_WIDGET_DATA"]).glob("games/*.json")))

    page.reload()
    resume(board)
    expect(board).to_have_attribute("data-step", step)
    server.wait_for_log("Kernel shutdown")

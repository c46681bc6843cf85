"""A board as VS Code and Colab show it: in a sandboxed frame that is as high as its content.

This frame is denied full screen, downloads and the clipboard. Its kernel is real, and as may happen in Colab,
only what the kernel sends while it handles a message arrives.
"""

import contextlib
from html import escape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from istanbul_widget.locales import say
from istanbul_widget.record import loads
from tests.browser.boards import at_step, button
from tests.browser.harness.chromium import Screen, Tab
from tests.browser.test_fit import FAULTS
from tests.hosts.conftest import kernel  # noqa: F401  a fixture

FRAME = (Path(__file__).parent / "harness" / "frame.html").read_text(encoding="utf-8")
PAGE = f"""<body style="margin: 0 40px; color-scheme: dark; background: #1e1e1e">
<iframe sandbox="allow-scripts allow-forms" style="width: 100%; border: 0" srcdoc="{escape(FRAME)}"></iframe>
<script>
var heights = [], keys = [];
onmessage = async ({{ data: {{ call, argument, height, key }}, ports }}) => {{
    if (call) return ports[0].postMessage(await window[call](argument));
    if (key) return keys.push(key);
    heights.push(height);
    document.querySelector("iframe").style.height = `${{height}}px`;
}};
</script>"""


@pytest.fixture
def framed(browser, kernel):  # noqa: F811
    """`framed(code)` shows the widget that the code makes, and returns the page and the board."""
    with contextlib.closing(Tab(browser, Screen(theme="dark", reduced_motion=True))) as tab:

        def show(code):
            kernel.run(f"widget = {code}")
            state, comm = kernel.value("widget.get_state()"), kernel.value("widget.model_id")

            def tell_kernel(content):
                request = kernel.send(
                    "comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": content}}
                )
                return [
                    each["content"]["data"]
                    for each in kernel.published_for(request)
                    if each["msg_type"] == "comm_msg"
                ]

            tab.page.expose_function("widgetState", lambda _: state)
            tab.page.expose_function("tellKernel", tell_kernel)
            tab.page.set_content(PAGE)
            return tab.page, tab.page.frame_locator("iframe").locator(".istanbul")

        yield show
        denied = ("Download is disallowed", "ermissions policy")
        assert [each for each in tab.take_problems() if not any(words in each for words in denied)] == []


def test_the_board_fits_takes_keys_and_asks_for_the_bots_moves(framed):
    page, board = framed("play(['Ayşe', 'bot:easy'], seed=1, pace='fast')")
    at_step(board, 0)
    page.wait_for_function("heights.at(-1) > 480")
    assert board.evaluate(FAULTS, [[], True]) == []
    expect(board.locator(".choices")).to_have_css("color", "rgb(51, 34, 17)")  # ink, though the host is dark

    for step, action in enumerate(("move 2, leave", "fill"), 2):
        board.locator(f'[data-action="{action}"]').press("Enter")
        at_step(board, step)
    page.keyboard.press("d")
    page.keyboard.press("F2")
    page.wait_for_function("keys.length")
    assert page.evaluate("keys") == ["F2"]

    board.locator('[data-action="end"]').press("Enter")
    expect(board).to_contain_text(say("en", "ui.round", round=2))
    board.get_by_role("button", name=say("en", "ui.hint")).click()
    expect(board.locator(".advice b")).to_be_visible()
    heights = page.evaluate("heights")
    assert max(heights) < 768 - 200
    assert len(heights) < 6  # it does not chase its own frame


def test_there_is_a_way_on_without_full_screen_downloads_or_the_clipboard(framed):
    _, board = framed("play(['Ayşe', 'Ken'], seed=1)")
    board.locator('[data-action="move 2, leave"]').click()
    at_step(board, 2)
    button(board, "menu").click()
    button(board, "file.download").click()
    expect(board.locator(".other-way")).to_contain_text(".json")
    expect(button(board, "fullscreen")).to_have_count(0)
    button(board, "copy").click()
    expect(button(board, "copy.by_hand")).to_be_visible()
    field = board.locator(".other-way textarea")
    selected = field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)")
    assert loads(selected).names == ("Ayşe", "Ken")
    assert board.locator(".menu").evaluate("menu => menu.getBoundingClientRect().top >= 0")

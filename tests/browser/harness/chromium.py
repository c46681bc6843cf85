"""The system's Chromium, and pages in it that notice what went wrong."""

import contextlib
import os
import re
import shutil
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

TIMEOUT_MS = 60_000
# It leads to loopback, but a browser withholds from it what it does from any plain HTTP.
INSECURE_HOST = "table.test"
_NOTHING_ELSE = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, {_NOTHING_ELSE}",
]


@contextlib.contextmanager
def launch_chromium():
    """Yield the browser that CHROMIUM names, or else the Chromium on PATH."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        raise RuntimeError("No Chromium on PATH: run `python scripts/test.py`, or set CHROMIUM to a browser.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


def wait_until(page, condition):
    """Wait for something that is not in the page, such as a file or a value in the kernel."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        page.wait_for_timeout(100)


@dataclass(frozen=True)
class Screen:
    """The device that a notebook is seen on."""

    viewport: tuple[int, int] = (1366, 768)
    theme: str = "light"
    touch: bool = False
    reduced_motion: bool = False


# anywidget gives up on a widget that takes two seconds to load, which would make each test a timed one.
PATIENT_SIGNALS = f"""{{
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(Math.max(ms, {TIMEOUT_MS}));
}}"""


class Tab:
    """A page in a browser profile of its own, with its errors and its requests beyond loopback."""

    def __init__(self, browser, screen, noise=()):
        self.problems = []
        self._noise = noise
        self._context = browser.new_context(has_touch=screen.touch, locale="en-US")
        self._context.set_default_timeout(TIMEOUT_MS)
        self._context.add_init_script(PATIENT_SIGNALS)
        self._context.on("console", self._on_console)
        self._context.on("weberror", lambda event: self._report(f"{event.error}\n{event.error.stack}"))
        self._context.on("request", lambda request: self._on_request(request.url))
        self.page = self._context.new_page()
        self.page.on("websocket", lambda socket: self._on_request(socket.url))
        self.show_on(screen)

    def show_on(self, screen):
        self.screen = screen
        width, height = screen.viewport
        self.page.set_viewport_size({"width": width, "height": height})
        motion = "reduce" if screen.reduced_motion else "no-preference"
        self.page.emulate_media(color_scheme=screen.theme, reduced_motion=motion)

    def take_problems(self):
        """Return what has gone wrong so far, and forget it."""
        if not self.page.is_closed():
            self.page.evaluate("0")  # events are delivered only while Playwright is being called
        problems, self.problems = self.problems, []
        return problems

    def close(self):
        self._context.close()

    def _on_console(self, message):
        if message.type == "error":
            self._report(f"{message.text} (at {message.location.get('url')})")

    def _on_request(self, url):
        parts = urlsplit(url)
        if parts.scheme in {"http", "https", "ws", "wss"} and parts.hostname not in {
            "127.0.0.1",
            "localhost",
            INSECURE_HOST,
        }:
            self._report(f"A request left loopback: {url}")

    def _report(self, problem):
        if not any(re.search(pattern, problem) for pattern in self._noise):
            self.problems.append(problem)

"""Real notebook hosts on loopback, driven through the system's Chromium.

Tests ask for the fixtures `notebook` (JupyterLab), `notebook7`, `voila` and `marimo`. A script, run from
the root of the checkout, does the same with a context manager:

    from tests.browser.harness import open_notebook

    with open_notebook("from istanbul_widget import play\\ntable = play(2)\\ntable", theme="dark") as nb:
        nb.board().locator("[data-action]").first.click()
        nb.screenshot("board.png")

An error in the page's console, or a request that leaves loopback, fails the test or the `with` block.
"""

import contextlib

from playwright.sync_api import expect

from tests.browser.harness.chromium import TIMEOUT_MS, launch_chromium
from tests.browser.harness.jupyter import JupyterLab, Notebook7
from tests.browser.harness.marimo import Marimo
from tests.browser.harness.voila import Voila

HOSTS = {"lab": JupyterLab, "notebook7": Notebook7, "voila": Voila, "marimo": Marimo}

expect.set_options(timeout=TIMEOUT_MS)


@contextlib.contextmanager
def open_notebook(*cells, host="lab", **options):
    """Start a browser and a host, and run the cells in a new notebook. The options are those of `Screen`."""
    with launch_chromium() as browser, HOSTS[host](browser) as running:
        yield running.open(*cells, **options)
        running.finish()

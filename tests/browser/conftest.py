"""Fixtures that open notebooks in real hosts. See `harness` for what they return."""

import contextlib
import functools
import re

import pytest
from playwright.sync_api import Error as BrowserError

from tests.browser.harness import HOSTS, launch_chromium

FAILED = pytest.StashKey[bool]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    item.stash[FAILED] = report.failed
    return report


@pytest.fixture(scope="package")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def running_host(browser):
    """A function from a host's name to the host, which is started on first use and then shared."""
    with contextlib.ExitStack() as stack:
        yield functools.cache(lambda name: stack.enter_context(HOSTS[name](browser)))


@pytest.fixture
def open_in(running_host, request):
    """`open_in(host, *cells, viewport=(1366, 768), theme="light", touch=False, reduced_motion=False)`."""
    used = set()

    def open_notebook(name, *cells, **options):
        host = running_host(name)
        used.add(host)
        return host.open(*cells, **options)

    yield open_notebook
    with contextlib.ExitStack() as stack:
        for host in used:
            stack.callback(host.finish)
            if request.node.stash.get(FAILED, False):
                keep_evidence(host, request)


def keep_evidence(host, request):
    """Save a picture of each page of a failed test, and close it so that no other test inherits it."""
    name = re.sub(r"\W+", "-", request.node.name)
    for number, opened in enumerate(host.notebooks):
        with contextlib.suppress(BrowserError):
            opened.screenshot(request.config.rootpath / "test-results" / f"{name}-{number}.png")
        opened.page.close()


@pytest.fixture
def notebook(open_in):
    """`notebook(*cells, **options)` runs the cells in a new notebook in JupyterLab."""
    return functools.partial(open_in, "lab")


@pytest.fixture
def notebook7(open_in):
    return functools.partial(open_in, "notebook7")


@pytest.fixture
def voila(open_in):
    return functools.partial(open_in, "voila")


@pytest.fixture
def marimo(open_in):
    return functools.partial(open_in, "marimo")

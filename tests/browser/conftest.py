"""Fixtures that open notebooks in real hosts, and serve the site. See `harness` for what they return."""

import contextlib
import functools
import os
import re
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import Error as BrowserError

from tests.browser.harness import HOSTS, launch_chromium
from tests.browser.harness.webdriver import BROWSERS, open_window
from tests.browser.publishing import publish

FAILED = pytest.StashKey[bool]()
LAST_YEAR = 365 * 24 * 3600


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


def evidence_path(request, number=0):
    name = re.sub(r"\W+", "-", request.node.name)
    (folder := request.config.rootpath / "test-results").mkdir(exist_ok=True)
    return folder / f"{name}-{number}.png"


def keep_evidence(host, request):
    """Save a picture of each page of a failed test, and close it so that no other test inherits it."""
    for number, opened in enumerate(host.notebooks):
        with contextlib.suppress(BrowserError):
            opened.screenshot(evidence_path(request, number))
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


@pytest.fixture(params=BROWSERS)
def window(request):
    """Runs the test once in Firefox and once in WebKit. An error in the page fails it."""
    with open_window(request.param) as opened:
        yield opened
        if request.node.stash.get(FAILED, False):
            opened.save_screenshot(evidence_path(request))
        assert opened.problems() == []


@pytest.fixture(scope="package")
def published(tmp_path_factory, worker_id):
    """One site for all of pytest's processes. It is a year old, so that a browser would keep its files."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "site"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "public" / "index.html").exists():
            publish(folder, "Markets", "--offline")
            for file in (folder / "public").rglob("*"):
                os.utime(file, (then := file.stat().st_mtime - LAST_YEAR, then))
    return folder / "public"


@pytest.fixture
def site_address(nginx, published, tmp_path):
    """The test's own copy of the site, `tmp_path/public`, under a sub-path of a stock nginx."""
    shutil.copytree(published, tmp_path / "public", copy_function=os.link)
    return nginx(f"location /~teacher/games/ {{ alias {tmp_path}/public/; }}") + "/~teacher/games/"

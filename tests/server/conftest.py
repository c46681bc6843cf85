import contextlib
import warnings

import pytest

import istanbul_widget
from istanbul_widget.hosts.server import limits
from tests.hosts.conftest import kernel  # noqa: F401
from tests.server.pages import Page


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """These pages answer a ping only while the test listens to them."""
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_PINGS", 1000)


@pytest.fixture
def invite():
    """`istanbul_widget.invite`, without its warnings, and closed after the test."""

    def open_one(*arguments, **options):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return stack.enter_context(istanbul_widget.invite(*arguments, **options))

    with contextlib.ExitStack() as stack:
        yield open_one


@pytest.fixture
def join():
    def open_page(*arguments, **hello):
        page = Page(*arguments, **hello)
        stack.callback(page.cut)
        return page

    with contextlib.ExitStack() as stack:
        yield open_page


@pytest.fixture
def no_rate_limit(monkeypatch):
    """For a test that plays faster than any person."""
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10**9)

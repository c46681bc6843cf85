"""Keeps every test, and every process that it starts, away from the user's own files."""

import contextlib
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.isolation import isolated_environment
from tests.nginx import run_nginx

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    # Not a fixture: collection already imports libraries that read these variables.
    home = tempfile.TemporaryDirectory(prefix="istanbul-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ.update(isolated_environment(Path(home.name)))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """The user's data folder, empty for each test."""
    folder = Path(tempfile.mkdtemp(prefix="data-", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("ISTANBUL_WIDGET_DATA", str(folder))
    return folder


@pytest.fixture
def nginx():
    """`nginx("location /a/ { ... }")` starts a server until the test ends, and returns its address."""
    with contextlib.ExitStack() as stack:
        yield lambda locations: stack.enter_context(run_nginx(locations))

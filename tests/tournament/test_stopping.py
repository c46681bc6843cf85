"""A run that is stopped keeps its games, and leaves no process behind."""

import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

BOT = """
import pathlib

def choose(state):
    if pathlib.Path("late").exists():
        pathlib.Path("stuck").touch()
        while True:
            pass
    return state.legal_actions()[-1]
"""


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("command", "stop", "status"),
    [
        ("tournament . --level random --seconds 600", signal.SIGINT, 130),
        ("tournament . --level random --seconds 600", signal.SIGTERM, 143),
        ("tournament . --level random --seconds 600", signal.SIGKILL, -9),
        ("simulate aki.py random", signal.SIGTERM, 143),
    ],
)
def test_stopping_in_the_middle_of_a_loop(command, stop, status, tmp_path):
    (tmp_path / "aki.py").write_text(BOT)
    options = ["--games", "1000", "--max-rounds", "2", "--jobs", "2", "--csv", "rows.csv"]
    with subprocess.Popen(
        [sys.executable, "-m", "istanbul_widget", *command.split(), *options],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        next(line for line in process.stderr if "/1000" in line and " 0/" not in line)
        (tmp_path / "late").touch()
        while process.poll() is None and not (tmp_path / "stuck").exists():
            time.sleep(0.05)
        family = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        output, errors = process.communicate(timeout=120)
    assert process.returncode == status
    assert len(family) >= 2
    deadline = time.monotonic() + 50
    while any(map(is_running, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, family))
    if stop != signal.SIGKILL:
        rows = pd.read_csv(tmp_path / "rows.csv")
        assert errors.endswith(f"Interrupted: the rows hold {len(rows) // 2} of the 1,000 games.\n")
        assert f"Games: {len(rows) // 2}." in output
        assert "forfeit" not in rows or not rows.forfeit.any()

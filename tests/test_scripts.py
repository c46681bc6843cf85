"""The test command cannot pass while a stage fails, and an environment is installed only when it must be."""

import importlib
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("_environment")


def test_a_stage_that_fails_in_a_thread_fails_the_run_and_shows_why(environment, capsys):
    stages = runpy.run_path(str(SCRIPTS / "test.py"))["Stages"]()
    with ThreadPoolExecutor() as pool:
        pool.submit(stages.run, "sound", lambda: environment.run(sys.executable, "-c", "pass"))
        pool.submit(stages.run, "broken", lambda: environment.run(sys.executable, "-c", "exit(f'{6 * 7}!')"))
    assert stages.failed == ["broken"]
    assert "Failed: broken" in stages.summary()
    assert "42!" in capsys.readouterr().out


def test_installing_is_repeated_only_when_the_requirements_change(environment, monkeypatch, tmp_path):
    commands = []
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "uv", lambda: "uv")
    monkeypatch.setattr(environment, "run", lambda *command: commands.append(command) or "")
    venv = environment.Environment(tmp_path)
    venv.programs.mkdir()
    venv.python.touch()

    for project, requirement in [("old", "."), ("old", "."), ("old", ".[app]"), ("new", ".")]:
        (tmp_path / "pyproject.toml").write_text(project)
        venv.install(requirement)
    assert [command[-1] for command in commands if command[0] == "uv"] == [".", ".[app]", "."]

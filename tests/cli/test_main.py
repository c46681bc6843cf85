import subprocess
import sys
from importlib.metadata import version

import pytest

from istanbul_widget import cli


class Failing:
    """A subcommand that takes no options."""

    def __init__(self, error):
        self.error = error

    def configure(self, parser):
        pass

    def run(self, arguments):
        raise self.error


def exit_status(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main(arguments)
    return stop.value.code


def test_help_lists_every_command_with_its_summary(capsys):
    assert exit_status("--help") == 0
    text = " ".join(capsys.readouterr().out.split())
    for name, module in cli.COMMANDS.items():
        assert f"{name} {module.__doc__.splitlines()[0]}" in text


def test_a_mistyped_command_is_refused_with_the_choices(capsys):
    assert exit_status("ap") == 2
    complaint = capsys.readouterr().err.splitlines()[-1]
    assert "invalid choice: 'ap'" in complaint
    assert "app" in complaint


def test_only_commands_that_start_a_server_take_unknown_options(monkeypatch, capsys):
    monkeypatch.setitem(cli.COMMANDS, "fail", Failing(ValueError()))
    assert exit_status("fail", "--port=1") == 2
    assert "unrecognized arguments: --port=1" in capsys.readouterr().err


@pytest.mark.parametrize("kind", [ValueError, OSError])
def test_what_the_user_can_mend_is_one_line(kind, monkeypatch, capsys):
    monkeypatch.setitem(cli.COMMANDS, "fail", Failing(kind("No such game.\nTry another.")))
    assert cli.main(["fail"]) == 1
    assert capsys.readouterr() == ("", "istanbul-widget: No such game. Try another.\n")


def test_an_interruption_is_quiet(monkeypatch, capsys):
    monkeypatch.setitem(cli.COMMANDS, "fail", Failing(KeyboardInterrupt()))
    assert cli.main(["fail"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_bug_keeps_its_traceback(monkeypatch):
    monkeypatch.setitem(cli.COMMANDS, "fail", Failing(KeyError("bug")))
    with pytest.raises(KeyError):
        cli.main(["fail"])


def test_the_module_is_the_command_and_starts_without_slow_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "istanbul_widget", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"istanbul-widget {version('istanbul-widget')}\n"
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "istanbul_widget.cli" in imported
    assert imported.isdisjoint({"ipywidgets", "jupyterlab", "matplotlib", "pandas", "voila"})

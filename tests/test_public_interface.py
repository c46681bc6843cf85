"""Programs keep working: what is pinned in `public-interface.txt` is there as pinned, and is documented."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import istanbul_widget
from istanbul_widget import bots, cli

HERE = Path(__file__).parent
LINES = (HERE / "public-interface.txt").read_text(encoding="utf-8").splitlines()
PINNED = [line for line in LINES if not line.startswith("istanbul-widget")]
COMMANDS = [line.split()[1:] for line in LINES if line.startswith("istanbul-widget")]


def path_of(line):
    return line.partition("(")[0]


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


@pytest.mark.parametrize("line", PINNED, ids=path_of)
def test_a_name_is_there_with_its_signature(line):
    module, _, name = path_of(line).partition(":")
    found = resolve_name(f"istanbul_widget{module}:{name}")
    if "(" in line:
        assert path_of(line) + signature(found) == line


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_command_has_its_options(words, capsys):
    with pytest.raises(SystemExit):
        cli.main([words[0], "--help"])
    assert set(re.findall(r"--[\w.-]+", capsys.readouterr().out)) >= set(words[1:])


def test_what_is_exported_is_pinned_and_what_is_pinned_is_documented():
    paths = set(map(path_of, PINNED))
    assert {f":{name}" for name in istanbul_widget.__all__} | {
        f".bots:{name}" for name in bots.__all__
    } <= paths
    documented = set(re.findall(r"`(?:\w+\.)*(\w+)`", (HERE.parent / "docs" / "api.md").read_text("utf-8")))
    assert {re.split(r"[:.]", path)[-1] for path in paths} - documented == set()

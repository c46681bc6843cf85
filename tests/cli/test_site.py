"""What `istanbul-widget site` refuses, before any slow work. The site itself is in `browser/test_site.py`."""

import json
from pathlib import Path

import nbformat
import pytest

from istanbul_widget import cli
from istanbul_widget.hosts.site import building, contents
from tests.teaching.samples import lesson

NOTEBOOK = nbformat.writes(nbformat.v4.new_notebook())


@pytest.fixture(autouse=True)
def empty_folder_and_cache(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(building, "user_cache_path", lambda *_, **__: cache)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("files", "options", "told"),
    [
        ({"public": "a file"}, [], "is not a folder"),
        ({"public/index.html": "<h1>My page</h1>"}, [], "index.html, which is not its own"),
        ({"public/lite/mine.txt": ""}, [], "lite, which is not its own"),
        ({}, ["--course", "gone.json"], "gone.json"),
        ({"a.json": json.dumps(lesson(solution="move 11"))}, ["--course", "a.json"], "Sell, then buy"),
        (
            dict.fromkeys(("a b.json", "a-b.json"), json.dumps(lesson())),
            ["--course", "a b.json", "--course", "a-b.json"],
            "both be called a-b",
        ),
        ({}, ["--notebooks", "gone.ipynb"], "gone.ipynb"),
        ({"a.ipynb": NOTEBOOK[:20]}, ["--notebooks", "a.ipynb"], "a.ipynb is not a notebook"),
        ({"a.ipynb": "[]"}, ["--notebooks", "a.ipynb"], "a.ipynb is not a notebook"),
        (dict.fromkeys(("x/a.ipynb", "y/a.ipynb"), NOTEBOOK), ["--notebooks", "x", "y"], "both be a.ipynb"),
    ],
)
def test_bad_input_is_named_and_nothing_is_changed(files, options, told, capsys):
    write(files)
    before = everything()
    assert cli.main(["site", "public", *options]) == 1
    assert told in capsys.readouterr().err
    assert everything() == before


def test_a_build_that_fails_leaves_the_earlier_site(monkeypatch, capsys):
    write({"public/index.html": building._first_page(), "public/lite/old.txt": "old"})
    before = everything()
    monkeypatch.setenv("PATH", "")
    assert cli.main(["site", "public", "--offline"]) == 1
    assert "there is no npm. Install Node.js" in capsys.readouterr().err
    assert everything() == before


def test_without_the_extra_the_command_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(cli.site, "find_spec", lambda _: None)
    assert cli.main(["site", "public"]) == 1
    assert 'pip install ".[site]"' in capsys.readouterr().err


def test_a_folder_gives_its_files_but_not_what_is_hidden_nor_the_site():
    wanted = {"a.ipynb": "\ufeff" + NOTEBOOK, "data/games.csv": ""}
    write(wanted | dict.fromkeys((".env", ".git/x", "venv/pyvenv.cfg", "public/index.html"), ""))
    assert set(contents.notebook_files([Path()], Path("public").resolve())) == set(wanted)

"""What `lab` and `app` do before they hand over. tests/browser/test_command.py starts them for real."""

import os
import sys
from pathlib import Path

import nbformat
import pytest

from istanbul_widget.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        monkeypatch.setenv(name, "")  # so that what the command adds is undone


@pytest.fixture
def launched(monkeypatch):
    options = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", options.extend)
    return options


def notebooks(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_with_no_arguments_jupyterlab_opens_on_copies_of_the_examples(launched, tmp_path):
    assert main([]) == 0
    assert notebooks(tmp_path / "istanbul-notebooks") == notebooks(EXAMPLES)
    assert launched == [f"--ServerApp.root_dir={tmp_path / 'istanbul-notebooks'}"]


@pytest.mark.parametrize("option", ["--folder", "--notebook-dir", "--ServerApp.root_dir"])
def test_the_folder_can_be_chosen_and_other_options_are_passed_on(option, launched, tmp_path):
    assert main(["--port", "8890", option, "my games/バザール", "--no-browser"]) == 0
    folder = tmp_path / "my games" / "バザール"
    assert (folder / "play.ipynb").exists()
    assert launched == [f"--ServerApp.root_dir={folder}", "--port", "8890", "--no-browser"]


def test_the_users_changes_are_kept(launched, tmp_path):
    (tmp_path / "play.ipynb").write_text("mine")
    assert main(["--folder=."]) == 0
    assert notebooks(tmp_path) == notebooks(EXAMPLES) | {"play.ipynb": b"mine"}


def test_a_copy_that_broke_off_is_made_again(launched, monkeypatch, tmp_path, capsys):
    def fill_the_disk(descriptor):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_the_disk)
        assert main(["--folder=."]) == 1
    assert "No space left" in capsys.readouterr().err
    assert main(["--folder=."]) == 0
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == notebooks(EXAMPLES)


def test_a_file_in_place_of_the_folder_is_named(launched, tmp_path, capsys):
    (tmp_path / "games").write_text("mine")
    assert main(["--folder=games"]) == 1
    assert "games is not a folder" in capsys.readouterr().err
    assert launched == []


def test_the_app_is_a_notebook_that_plays_in_the_chosen_language(monkeypatch):
    served = []

    def serve(options):
        served.extend([nbformat.read(options[0], as_version=4), *options[1:]])

    monkeypatch.setattr("voila.app.Voila.launch_instance", serve)
    assert main(["app", "--lang=ja", "--port=8890"]) == 0
    notebook, option = served
    nbformat.validate(notebook)
    assert notebook.cells[0].source.endswith("play(lang='ja')")
    assert option == "--port=8890"


def test_the_app_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "voila", None)
    assert main(["app"]) == 1
    assert "pip install voila" in capsys.readouterr().err

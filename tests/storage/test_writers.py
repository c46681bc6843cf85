"""Everything that writes a user's file reads its path alike, and destroys nothing."""

import errno
import os
import subprocess
import sys
import time

import pandas as pd
import pytest

from istanbul_widget import Game, cli, load
from istanbul_widget.analysis.tables import write_csv
from istanbul_widget.teaching import read_course

GAME = Game(["Ayşe", "花子"], seed=7)
WRITERS = {
    ".json": GAME.save,
    ".csv": lambda path: write_csv(GAME.holdings(), path),
    ".svg": lambda path: GAME.picture().save(path),
}
each_writer = pytest.mark.parametrize(("suffix", "write"), WRITERS.items(), ids=list(WRITERS))


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@each_writer
def test_a_tilde_is_the_home_folder_only_before_a_slash(tmp_path, suffix, write):
    write(f"~/a{suffix}")
    write(f"~draft{suffix}")
    assert (tmp_path / "home" / f"a{suffix}").read_bytes() == (tmp_path / f"~draft{suffix}").read_bytes()


def test_readers_and_subcommands_take_the_same_paths(tmp_path):
    for path in ("~/a.json", "~draft.json"):
        GAME.save(path)
        assert load(path).state == GAME.state
        with pytest.raises(ValueError, match="unknown field `format`"):
            read_course(path)
    assert cli.main(["export", "~draft.json", "-o", "~/a.html"]) == 0
    assert cli.main(["simulate", "random", "random", "--games=1", "--max-rounds=1", "--csv=~/a.csv"]) == 0
    assert {file.name for file in (tmp_path / "home").iterdir()} == {"a.json", "a.html", "a.csv"}


@each_writer
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch, suffix, write):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file = tmp_path / f"old{suffix}"
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="the disk is full"):
        write(file)
    assert (file.read_text(), list(tmp_path.glob(".*"))) == ("old", [])


def test_a_table_that_cannot_be_encoded_leaves_the_old_file_whole(tmp_path):
    (tmp_path / "old.csv").write_text("old")
    with pytest.raises(UnicodeError):
        write_csv(pd.DataFrame({"name": ["a", "\ud800"]}, dtype=object), "old.csv")
    assert (tmp_path / "old.csv").read_text() == "old"


def test_a_table_is_compressed_by_its_name():
    write_csv(GAME.holdings(), "a.csv.gz")
    assert pd.read_csv("a.csv.gz").player.tolist() == ["Ayşe", "花子"]


@each_writer
def test_a_path_that_is_no_file_is_refused(suffix, write):
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        write(f"missing/a{suffix}")
    with pytest.raises(IsADirectoryError):
        write(f"new{suffix}/")
    for path in ("", None, 3, f"a\0{suffix}"):
        with pytest.raises(ValueError, match="path: expected the name of a file"):
            write(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_is_not_replaced_by_something_else(tmp_path, capsys, encoding):
    for name in ("a.json", "b.json"):
        GAME.save(name)
    file = tmp_path / "b.json"
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding)
    with pytest.raises(ValueError, match="would replace a saved game"):
        WRITERS[".csv"](file)
    assert cli.main(["export", "a.json", "-o", "b.json"]) == 1
    assert cli.main(["simulate", "expert", "expert", "--games=1000000", "--csv=b.json"]) == 1
    assert capsys.readouterr().err.count("would replace a saved game") == 2
    assert load(file).state == GAME.state


def test_a_notebook_is_not_replaced_by_a_game(tmp_path):
    (tmp_path / "play.ipynb").write_text("{}")
    with pytest.raises(ValueError, match="would replace a notebook"):
        GAME.save("play.ipynb")
    assert (tmp_path / "play.ipynb").read_text() == "{}"


def test_export_refuses_a_bad_output_before_it_reads_the_game(tmp_path, capsys):
    (tmp_path / "a.json").write_text("damaged")
    assert cli.main(["export", "a.json", "-o", "missing/a.html"]) == 1
    assert capsys.readouterr().err.endswith("a.html: its folder does not exist.\n")


def hold_files(monkeypatch, times):
    """Denies renaming, as Windows does while a virus scanner has the file open."""
    denials, replace = iter(range(times)), os.replace

    def held(source, target):
        if next(denials, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_file_that_is_held_briefly_is_saved(monkeypatch):
    hold_files(monkeypatch, 5)
    GAME.save("a.json")
    assert load("a.json").state == GAME.state


def test_a_file_that_stays_held_is_not_called_read_only(tmp_path, monkeypatch):
    GAME.save("a.json")
    hold_files(monkeypatch, 100)
    with pytest.raises(OSError, match=r"another program holds it open.* is unchanged"):
        Game().save("a.json")
    assert (load("a.json").state, list(tmp_path.glob(".*"))) == (GAME.state, [])


def test_a_console_that_cannot_show_the_name_fails_no_export(tmp_path):
    GAME.save("Ayşe.json")
    command = [sys.executable, "-m", "istanbul_widget", "export", "Ayşe.json"]
    subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert (tmp_path / "Ayşe.html").exists()

"""A board saves its game."""

import subprocess
import sys

import pytest

from istanbul_widget import Game, load, play
from istanbul_widget.live import autosave as autosaver
from istanbul_widget.record.library import Library
from tests.live.support import click, send, view
from tests.live.waiting import in_a_loop, settle, until


@pytest.fixture
def saved(data_folder, monkeypatch):
    """The lengths of the saved games."""
    monkeypatch.setattr(autosaver, "_SOON", 0.01)
    return lambda: sorted(len(load(file).history) for file in data_folder.glob("games/*.json"))


@in_a_loop
async def test_every_change_reaches_one_file_and_an_untouched_game_none(saved):
    table = play(2, seed=1)
    play(table.game, seat="spectator")
    await settle()
    assert saved() == []
    click(table, "move 2, leave")
    await until(lambda: saved() == [2])
    table.game.apply("fill, end")
    await until(lambda: saved() == [4])
    table.game.undo()
    await until(lambda: saved() == [3])


@in_a_loop
async def test_a_flood_beyond_the_time_allowed_for_saving_is_saved_once(saved, monkeypatch):
    monkeypatch.setattr(autosaver, "_BURST", 0)
    saves = []
    monkeypatch.setattr(Library, "save", lambda _, game: saves.append(game))
    table = play(2, seed=1)
    for _ in range(100):
        table.game.apply(table.game.state.legal_actions()[0])
    await settle()
    assert saves == [table.game]


@in_a_loop
async def test_a_game_is_saved_though_the_board_has_gone_on_to_another(saved):
    table = play(2, seed=1)
    table.game.apply("move 2")
    table.game = Game(2, seed=1)
    table.game.apply("move 2, leave")
    await until(lambda: saved() == [1, 2])


def test_a_board_that_is_closed_or_told_not_to_saves_nothing(saved):
    unsaving, closed = play(2, autosave=False), play(2)
    closed.close()
    for table in (unsaving, closed):
        table.game.apply("move 2, end")
    assert saved() == []


def test_a_failure_is_told_once_and_the_game_goes_on(data_folder):
    (data_folder / "games").touch()
    table = play(2, seed=1)
    click(table, "move 2, leave")
    assert "could not be saved" in view(table)["notice"]
    send(table, "dismiss")
    click(table, "fill")
    assert (table.step, view(table)["notice"]) == (3, "")


@in_a_loop
async def test_turns_played_from_a_cell_are_saved_while_it_keeps_the_loop_busy(saved):
    table = play(2, seed=1)
    for turns, place in enumerate((2, 3, 5), 1):
        table.game.apply(f"move {place}, end")
        assert saved() == [2 * turns]


@pytest.mark.parametrize(
    "leave", [lambda table: None, lambda table: table.close(), lambda table: setattr(table, "game", None)]
)
@in_a_loop
async def test_a_save_that_failed_is_made_once_it_can_be_even_if_the_board_is_gone(
    leave, saved, data_folder, monkeypatch
):
    monkeypatch.setattr(autosaver, "_AGAIN", 0.01)
    (data_folder / "games").touch()
    table = play(2, seed=1)
    table.game.apply("move 2, end")
    assert "could not be saved" in view(table)["notice"]
    leave(table)
    await settle()
    (data_folder / "games").unlink()
    await until(lambda: saved() == [2])
    assert table.comm is None or table.game is None or view(table)["notice"] == ""


def test_a_save_that_failed_is_tried_again_when_python_ends(saved, data_folder):
    program = f"""
import pathlib, istanbul_widget
blocker = pathlib.Path({str(data_folder / "games")!r})
blocker.touch()
table = istanbul_widget.play(2, seed=1)
table.game.apply("move 2, end")
table.game = None
blocker.unlink()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert saved() == [2]


def test_turning_autosave_on_saves_the_game_on_the_board(saved):
    table = play(2, seed=1, autosave=False)
    table.game.apply("move 2, end")
    table.autosave = True
    assert saved() == [2]


@in_a_loop
async def test_a_comment_from_a_cell_is_saved_while_it_keeps_the_loop_busy(data_folder):
    table = play(2, seed=1)
    table.game.apply("move 2, end")
    table.game.comment(1, "why here?")
    (file,) = data_folder.glob("games/*.json")
    assert load(file).history[0].comment == "why here?"

import os

import pytest

from istanbul_widget import load
from istanbul_widget.record.autosave import autosave, recent, resume
from tests.record.games import short_game, stored, wander


def aged(file, seconds):
    os.utime(file, (1_000_000 - seconds,) * 2)
    return file


def test_each_game_has_one_file_and_the_newest_comes_first(data_folder):
    running = short_game(5)
    assert autosave(running) == autosave(wander(running, 20))
    file = aged(autosave(stored()), 10)
    assert file.parent == data_folder / "games"
    assert [(saved.names, saved.round, saved.is_over) for saved in recent()] == [
        (("Ayşe", "花子"), running.state.round, False),
        (("Ayşe", "花子", "Easy bot"), 21, True),
    ]
    assert recent("ja")[1].names[2] == "初級ボット"
    assert recent()[1].modified.timestamp() == 999_990
    assert len(recent(most=1)) == 1


def test_a_resumed_game_goes_on_in_its_file():
    file = autosave(short_game())
    game = wander(resume(recent()[0].id), 10)
    assert autosave(game) == file
    assert load(file).history == game.history


def test_a_game_that_is_resumed_twice_loses_neither_line():
    file = autosave(short_game())
    one, other = wander(resume(file.stem), 10, seed=1), wander(resume(file.stem), 10, seed=2)
    files = autosave(one), autosave(other)
    assert [load(each).history for each in files] == [one.history, other.history]


def test_damaged_files_are_left_out():
    good, cut, odd = (autosave(short_game()) for _ in range(3))
    cut.write_bytes(cut.read_bytes()[:500])
    odd.write_bytes(odd.read_bytes().replace('"name": "花子"'.encode(), b'"bot": "genius"'))
    assert [saved.id for saved in recent()] == [good.stem]
    with pytest.raises(ValueError, match="truncated"):
        resume(cut.stem)


@pytest.mark.parametrize("saved_id", ["../evening", "", None, "20260101-000000-00000000"])
def test_only_the_id_of_a_saved_game_resumes(saved_id, data_folder):
    autosave(short_game())
    short_game().save(data_folder / "evening.json")
    with pytest.raises(ValueError, match=r"not the id|Cannot open"):
        resume(saved_id)


def test_it_can_be_turned_off(monkeypatch, data_folder):
    monkeypatch.setenv("ISTANBUL_WIDGET_AUTOSAVE", "0")
    assert autosave(short_game()) is None
    assert (list(data_folder.iterdir()), recent()) == ([], [])


def test_a_folder_that_cannot_be_made_is_reported(data_folder):
    (data_folder / "games").write_text("in the way")
    with pytest.raises(OSError, match=r"Cannot save in .*games"):
        autosave(short_game())
    assert recent() == []

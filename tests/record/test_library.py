"""The library of games, without a board."""

import os
import shutil
import sys
from contextlib import ExitStack
from subprocess import PIPE, Popen

import pytest

from istanbul_widget import Game, library, load
from istanbul_widget.analysis import tables
from istanbul_widget.record import dumps
from istanbul_widget.record.library import Library, user_library
from istanbul_widget.record.library_entry import Notes
from istanbul_widget.storage.store import Folder
from istanbul_widget.storage.store import data_folder as find_data_folder
from tests.record.games import STORED, edited, short_game, stored, wander


@pytest.fixture
def folder(data_folder):
    return data_folder / "games"


@pytest.fixture
def kept():
    return user_library()


def titles(kept):
    return [entry.title("en") for entry in kept.page(0, 1000).entries]


def first(kept):
    return kept.page(0, 1).entries[0]


def played(name):
    return short_game(3, players=[name, "Ken"])


def test_the_table_has_a_row_for_each_game_and_its_paths_open(kept):
    running = short_game(5)
    kept.save(running), kept.save(stored()), kept.save(wander(running, 20))
    os.utime(kept.page(1, 1).entries[0].location, (999_990, 999_990))
    table = library()
    assert table[["players", "round", "finished"]].to_numpy().tolist() == [
        ["Ayşe, 花子", running.state.round, False],
        ["Ayşe, 花子, Easy bot", 21, True],
    ]
    assert table.winners[1] == stored().names[stored().state.winners[0]]
    assert table.date[1].timestamp() == 999_990
    assert load(table.path[0]).history == running.history
    assert len(tables.steps(table.path)) == len(running.history) + len(stored().history)
    assert library(lang="ja").title[1] == "Ayşe、花子、初級ボット"


def test_an_empty_library_has_the_same_columns_and_leaves_no_file(kept, data_folder):
    empty = library()
    assert list(data_folder.iterdir()) == []
    kept.save(short_game())
    assert empty.dtypes.equals(library().dtypes)


def test_nothing_is_pruned_and_a_page_reads_only_its_own_files(kept, folder):
    for number in range(120):
        kept.save(played(str(number)))
    touched = set()

    class Watched(Folder):
        def read(self, name, limit):
            touched.add(name)
            return super().read(name, limit)

        def modified(self, name):
            touched.add(name)
            return super().modified(name)

    entries, total = Library(Watched(folder)).page(10, 2)
    assert ([entry.title("en") for entry in entries], total) == (["109, Ken", "108, Ken"], 120)
    assert {name for name in touched if name.endswith(".json")} == {entry.name for entry in entries}


def test_files_of_the_last_release_and_files_copied_in_are_listed_by_date(kept, folder):
    kept.save(played("New"))
    for name, age in (("20260101-120000-0123abcd.json", 200), ("Evening.json", 100)):
        shutil.copy(STORED, folder / name)
        os.utime(folder / name, (age, age))
    assert [entry.name for entry in kept.page(1, 5).entries] == [
        "20260101-120000-0123abcd.json",
        "Evening.json",
    ]
    game = kept.open("Evening.json")
    kept.put_first(game)
    assert (first(kept).name, first(kept).date.timestamp()) == ("Evening.json", 100)
    assert game.history == stored().history


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (STORED.read_bytes()[:500], "truncated"),
        (b"", "empty"),
        (b'{"cells": []}', "not a saved game"),
        (edited(version=99).encode(), "newer format version"),
        (edited(players=[{}, {}, {"bot": "genius"}]).encode(), "genius"),
        (edited(standing=None, turns=["buy"]).encode(), "step 1: Cannot buy"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_listed_with_the_reason(kept, folder, content, reason):
    kept.save(played("Good"))
    (folder / "bad.json").write_bytes(content)
    problems = library().set_index("title").problem
    assert reason in problems["bad.json"]
    assert problems.isna()["Good, Ken"]
    kept.delete("bad.json")
    assert titles(kept) == ["Good, Ken"]


def test_games_without_a_person_share_one_place_and_the_latest_comes_first(kept, folder):
    kept.save(played("Real"))
    for seed in range(20):
        game = Game(["bot:random", "You"], seed=seed)
        game.play_bots()
        kept.put_first(game)
    assert (titles(kept), list(library().title)) == (["Random bot, You", "Real, Ken"], ["Real, Ken"])
    resumed = kept.open(first(kept).name)
    assert dumps(resumed) == dumps(game)
    kept.save(wander(resumed, 1))
    assert titles(kept) == list(library().title) == ["Random bot, You", "Real, Ken"]
    assert len([file for file in folder.iterdir() if not file.name.startswith(".")]) == 2


@pytest.mark.parametrize(
    "work",
    [
        lambda game, kept: game.comment(2, "Odd."),
        lambda game, kept: game.apply(
            next(a for a in game.at(0).legal_actions() if a != game.history[0].action), at=0
        ),
        lambda game, kept: kept.keep_from_editor(game, is_position=True),
        lambda game, kept: (kept.save(game), kept.rename(first(kept).name, "A fine start")),
    ],
    ids=["comment", "line", "position", "title"],
)
def test_a_game_of_bots_is_kept_once_a_person_has_worked_on_it(kept, work):
    game = Game(["bot:random", "bot:random"], seed=1)
    game.play_bots(max_rounds=1)
    work(game, kept)
    game.play_bots(max_rounds=2)
    kept.save(game)
    [path] = library().path
    assert (dumps(load(path)), kept.page(0, 5).total) == (dumps(game), 1)


def test_a_title_and_own_bots_lie_beside_the_file_and_outlive_play(kept, folder):
    class Mine:
        def choose(self, state):
            return state.legal_actions()[0]

    game = short_game(3, players=["Ann", Mine()])
    kept.save(game)
    Library(Folder(folder)).rename(first(kept).name, " =Friday\nnight ")
    kept.save(wander(game, 5))
    assert first(kept).notes == Notes(title="=Friday night", own_bots=(1,))
    assert (folder / first(kept).name).read_text(encoding="utf-8") == dumps(game)
    with pytest.raises(ValueError, match="at most 200"):
        kept.rename(first(kept).name, "x" * 201)
    kept.delete(first(kept).name)
    assert [file for file in folder.iterdir() if not file.name.startswith(".")] == []


def test_a_deleted_game_comes_back_only_if_it_is_played_on(kept):
    game = played("Ann")
    kept.save(game), kept.delete(first(kept).name), kept.save(game)
    assert titles(kept) == []
    kept.save(wander(game, 1))
    assert titles(kept) == ["Ann, Ken"]


@pytest.mark.parametrize("name", ["../evening.json", "", ".order", "missing.json"])
def test_only_listed_games_can_be_opened_renamed_or_deleted(kept, data_folder, name):
    kept.save(short_game())
    short_game().save(data_folder / "evening.json")
    for use in (kept.open, kept.delete, lambda name: kept.rename(name, "Mine")):
        with pytest.raises(FileNotFoundError, match="not in the library"):
            use(name)


def test_a_path_in_the_library_goes_on_in_its_file_and_another_is_never_written(kept, tmp_path):
    short_game().save(tmp_path / "evening.json")
    for _ in range(3):
        game = kept.open_path(tmp_path / "evening.json")
        kept.put_first(game), kept.save(game)
    assert library().empty
    kept.save(wander(game, 2))
    again = wander(kept.open_path(library().path[0]), 2)
    kept.save(again)
    assert [load(path).history for path in library().path] == [again.history]
    assert load(tmp_path / "evening.json").history == short_game().history


def test_processes_that_resume_one_game_lose_no_save(kept):
    kept.save(short_game())
    program = (
        "import sys\n"
        "from istanbul_widget.record.library import user_library\n"
        "kept = user_library(); game = kept.open(sys.argv[1]); kept.put_first(game)\n"
        "print(flush=True); sys.stdin.read()\n"
        "for step in range(5): game.comment(step + 1, sys.argv[2]); kept.save(game)"
    )
    command = [sys.executable, "-c", program, first(kept).name]
    with ExitStack() as stack:
        others = [stack.enter_context(Popen([*command, who], stdin=PIPE, stdout=PIPE)) for who in "abc"]
        for other in others:
            other.stdout.readline()
        for other in others:
            other.stdin.close()
    comments = ["".join(step.comment for step in load(path).history) for path in library().path]
    assert sorted(comments) == ["aaaaa", "bbbbb", "ccccc"]


def test_a_folder_that_cannot_be_made_is_reported(kept, folder):
    folder.write_text("in the way")
    with pytest.raises(OSError, match=r"Cannot save in .*games"):
        kept.save(short_game())
    assert titles(kept) == []


def test_the_usual_folder_is_named_after_the_project(monkeypatch):
    monkeypatch.delenv("ISTANBUL_WIDGET_DATA")
    assert find_data_folder().name == "istanbul-widget"


def test_notes_that_could_not_be_written_again_keep_no_game_from_being_saved(kept, folder):
    kept.save(played("Ann"))
    name = first(kept).name
    (folder / f"{name}.notes").write_text(r'{"learner": "\ud800", "own_bots": [1]}')
    game = wander(kept.open(name), 3)
    kept.save(game)
    assert load(folder / name).history == game.history

"""The line that was really played, deleting lines, and repeating a move of the game."""

import copy
import json

import pytest

from istanbul_widget import Game, play
from istanbul_widget.record import dumps, loads
from tests.live.support import click, send, view
from tests.support import finished_game

PLAYED = "move 2, leave, fill, end, move 3, leave, fill, end"


def with_a_nested_variation_promoted():
    game = Game(2, seed=1)
    game.apply(PLAYED)
    game.apply("move 5, leave, collect, end", at=0)
    game.comment(3, "a try")
    game.apply("skip", at=2)
    game.variations[2].promote()
    return game


def listed(table):
    return send(table, "lines")["lines"]


@pytest.mark.parametrize("carried", [lambda game: game, copy.copy, lambda game: loads(dumps(game))])
def test_the_played_line_stays_marked_when_another_is_promoted(carried):
    game = carried(with_a_nested_variation_promoted())
    marks = [line.get("isPlayed", False) for line in listed(play(game, autosave=False))]
    assert [
        ", ".join(map(str, each.actions)) for each, mark in zip(game.variations, marks, strict=True) if mark
    ] == [PLAYED]
    assert json.loads(dumps(game))["version"] == 1


def test_each_line_counts_what_its_deletion_would_remove():
    game = with_a_nested_variation_promoted()
    game.variations[1].promote()
    table = play(game, autosave=False)
    _, tried, _ = listed(table)
    assert (tried["branches"], tried["comments"], tried.get("holdsPlayed")) == (1, 1, None)
    send(table, "change_line", line=tried["id"], how="delete")
    assert (len(game.variations), any(step.comment for step in game.tree.root.descendants())) == (1, False)


def test_a_deletion_can_be_undone_with_its_comments_and_its_mark():
    game = with_a_nested_variation_promoted()
    table, before = play(game, autosave=False), dumps(game)
    (played,) = (line for line in listed(table) if line.get("holdsPlayed") and line.get("isPlayed"))
    send(table, "change_line", line=played["id"], how="delete")
    assert not any(line.get("isPlayed") for line in listed(table))
    assert send(table, "lines")["canRestore"]
    send(table, "restore_line")
    assert (dumps(game), send(table, "lines")["canRestore"]) == (before, False)


def test_a_deleted_line_does_not_come_back_over_a_new_one_with_its_move():
    game = Game(2, seed=1)
    game.apply(PLAYED)
    game.apply("move 5, leave", at=0)
    table = play(game, autosave=False)
    send(table, "change_line", line=listed(table)[1]["id"], how="delete")
    game.apply("move 5, end", at=0)
    before = dumps(game)
    send(table, "restore_line")
    assert dumps(game) == before


def test_playing_a_finished_games_own_moves_only_steps_through_it():
    game = finished_game(2, seed=3)
    table, before = play(game, autosave=False), dumps(game)
    table.step = 0
    for step in game.history[:60]:
        if not step.is_chance:
            assert table.step == step.number - 1
            click(table, str(step.action))
    assert (dumps(game), view(table)["review"]) == (before, {"canStart": True})


def test_two_people_of_one_name_are_told_apart_and_keep_their_name_in_a_file():
    game = Game(["Ali", "Zoe", "Ali"])
    shown = view(play(game, autosave=False))["game"]["players"]
    assert [player["name"] for player in shown] == ["Ali 1", "Zoe", "Ali 3"]
    assert game.names == loads(dumps(game)).names == ("Ali", "Zoe", "Ali")
    assert [seat["name"] for seat in json.loads(dumps(game))["players"]] == ["Ali", "Zoe", "Ali"]

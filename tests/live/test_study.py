"""Looking back, variations, comments, the inspector, and files on the board."""

from base64 import b64encode

import pytest

from istanbul_widget import Game, library, load, play
from istanbul_widget.record import dumps, loads
from tests.live.support import click, send, send_about_game, table_at, view
from tests.live.waiting import in_a_loop, settle
from tests.support import finished_game, position

TWO_TURNS = "move 2, leave, fill, end, move 3, leave, fill, end"


def friends(actions=TWO_TURNS, **options):
    return table_at(position(), actions, ["Ayşe", "Kenji"], **options)


def lines(table):
    return [", ".join(map(str, variation.actions)) for variation in table.game.variations]


def leaves(branches):
    for branch in branches:
        yield from leaves(branch["children"]) if "children" in branch else [branch]


def test_looking_back_changes_nothing():
    table = friends()
    text = dumps(table.game)
    send(table, "seek", step=3)
    assert (table.step, table.state, dumps(table.game)) == (3, table.game.at(3), text)
    assert (view(table)["timeline"]["previousTurn"], view(table)["timeline"]["nextTurn"]) == (0, 4)
    send(table, "seek")
    assert table.state == table.game.state


def test_the_timeline_marks_each_round_and_ruby():
    game = finished_game(3, seed=2)
    timeline = view(play(game, autosave=False))["timeline"]
    for step, round_ in timeline["rounds"]:
        assert (game.at(step - 1).round, game.at(step).round) == (round_ - 1, round_)
    for step, seat in timeline["rubies"]:
        assert game.at(step).players[seat].rubies > game.at(step - 1).players[seat].rubies
    assert len(timeline["rubies"]) == sum(player.rubies for player in game.state.players)


def test_a_move_from_the_past_is_a_variation_to_switch_promote_and_delete():
    table = friends()
    table.step = 4
    click(table, "move 5, leave")
    assert lines(table) == [TWO_TURNS, "move 5, leave"]
    listed = send(table, "lines")["lines"]
    assert [(line["fork"], line.get("isCurrent", False)) for line in listed] == [(0, False), (4, True)]
    assert listed[1]["text"] == "Kenji went to the Post Office."

    played, tried = (line["id"] for line in listed)
    send(table, "change_line", line=played, how="switch")
    assert table.step == 8
    send(table, "change_line", line=tried, how="promote")
    assert [line["id"] for line in send(table, "lines")["lines"]] == [tried, played]
    send(table, "change_line", line=played, how="delete")
    assert lines(table) == ["move 2, leave, fill, end, move 5, leave"]


def test_the_old_line_is_kept_when_the_new_one_first_repeats_it():
    table = friends()
    table.game.apply("move 2, leave", at=0)
    table.game.apply("skip")
    send_about_game(table, "undo")
    send_about_game(table, "undo")
    click(table, "move 5")
    assert lines(table) == [TWO_TURNS, "move 5", "skip"]


def test_a_click_after_undo_replaces_what_was_taken_back():
    table = friends("move 2, leave")
    send_about_game(table, "undo")
    click(table, "move 3, leave")
    assert lines(table) == ["move 3, leave"]


def test_a_comment_goes_to_the_step_on_which_it_was_typed():
    table = friends()
    table.step = 3
    field = send(table, "lines")["comment"]["id"]
    table.step = 8
    send(table, "comment", id=field, text="</q> & co")
    assert [step.comment for step in table.game.history if step.comment] == [table.game.history[2].comment]
    assert view(table)["game"]["log"][0]["comments"] == ["</q> & co"]


def test_the_inspector_marks_what_the_step_changed_and_nothing_else():
    table = friends()
    table.step = 3
    found = send(table, "inspect")
    changed = {
        leaf["field"]: (leaf["before"], leaf["value"]) for leaf in leaves(found["tree"]) if "before" in leaf
    }
    assert set(changed) == {change.field for change in table.game.at(2).diff(table.game.at(3))}
    assert changed["players[0].goods.fabric"] == ([("", "0")], [("", "2")])
    assert found["places"] == {"2": [("emblem-0", ""), ("good-fabric", "+2")]}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_inspectors_python_gives_the_state_at_every_step(lang):
    table = play(finished_game(2, seed=3), lang=lang, autosave=False)
    for step in range(0, len(table.game.history), 9):
        table.step = step
        assert eval(send(table, "inspect")["position"], {}) == table.state


def test_the_inspector_shows_a_rivals_hand_only_in_study_mode():
    table = table_at(position(rivals=[{"cards": ["gem", "gem"]}]))
    assert "card-gem" not in str(send(table, "inspect"))
    assert send(table, "inspect")["hides"]
    table.study = True
    assert "card-gem" in str(send(table, "inspect"))


def test_a_download_opens_again_in_any_encoding():
    file = send(friends(), "download")
    table = play(autosave=False)
    send(table, "open", name=file["name"], data=b64encode(file["text"].encode("utf-16")).decode())
    assert ", ".join(map(str, table.game.history)) == TWO_TURNS


def test_a_bad_file_is_named_and_the_game_stays():
    table = friends()
    game = table.game
    send(table, "open", name="notes.json", data=b64encode(b"[1, 2]").decode())
    assert table.game is game
    assert view(table)["notice"].startswith("Cannot open notes.json: not a saved game")


def test_opening_a_file_first_saves_the_game_that_it_replaces():
    table = friends("")
    click(table, "move 2")
    table.autosave = True
    send(table, "open", name="new.json", data=b64encode(dumps(Game(5)).encode()).decode())
    assert len(table.game.players) == 5
    assert len(load(library().path[0]).history) == 1


def test_a_seats_board_gets_no_file_until_the_end_and_changes_no_line():
    table = friends(seat=0)
    before = dumps(table.game)
    assert send(table, "download") is None
    send(table, "comment", id=send(table, "lines")["comment"]["id"], text="mine")
    send(table, "open", name="new.json", data=b64encode(dumps(Game(5)).encode()).decode())
    send(table, "open_editor")
    assert (dumps(table.game), view(table).get("editor")) == (before, None)
    over = play(finished_game(2), seat=0, autosave=False)
    assert loads(send(over, "download")["text"]).history == over.game.history


def test_a_line_keeps_its_id_while_the_game_moves_on_and_lines_come_before_it():
    table = friends()
    table.game.apply("move 5, leave", at=4)
    _, tried = send(table, "lines")["lines"]
    table.game.apply("collect, end")
    table.game.apply("move 3", at=0)
    assert send(table, "lines")["lines"][2]["id"] == tried["id"]
    table.game.apply("move 5", at=0)
    send(table, "change_line", line=tried["id"], how="delete")
    assert lines(table) == [TWO_TURNS, "move 3", "move 5"]
    send(table, "change_line", line=tried["id"], how="delete")
    assert (len(lines(table)), view(table)["notice"]) == (3, "That line is no longer part of the game.")
    click(table, "leave")
    assert view(table)["notice"] == ""


def test_a_comment_does_not_make_the_next_click_stale():
    table = friends()
    revision = view(table)["revision"]
    send(table, "comment", id=send(table, "lines")["comment"]["id"], text="hmm")
    send(table, "act", revision=revision, action="move 5, leave")
    assert table.step == 10


@in_a_loop
async def test_trying_a_line_in_a_bots_game_pauses_the_bots_and_the_line_can_be_played_on():
    game = Game(["bot:random"] * 2, seed=1)
    game.play_bots(max_rounds=2)
    table = play(game, study=True, pace="instant", autosave=False)
    table.step = 0
    click(table, "move 2, leave")
    await settle()
    click(table, "fill")
    click(table, "end")
    send_about_game(table, "undo")
    assert (table.paused, [str(step) for step in game.history]) == (True, ["move 2", "leave", "fill"])

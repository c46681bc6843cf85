"""Getting a game onto a board: `play`, the set-up screen, a rematch."""

import pytest

from istanbul_widget import Game, Rules, State, play
from tests.live.support import send, send_about_game, view
from tests.support import finished_game


def start(table, **changes):
    setup = view(table)["setup"]
    form = {"seats": setup["seats"], "layout": setup["layouts"]["short"][1], "rules": setup["rules"]}
    send(table, "start", **{**form, "dice": "auto", **changes})


def test_play_without_players_shows_the_set_up_screen():
    table = play(layout="long", rules="guide", lang="ja")
    setup = view(table)["setup"]
    assert table.game is None
    assert (setup["layout"], setup["rules"]["max_steps"]) == ("long", 1)
    assert setup["layouts"]["long"][0] == "長い小道"


def test_the_screen_starts_the_game_that_was_chosen():
    table = play(seed=7, autosave=False)
    seats = [{"name": '<b>&"'}, {"name": "bot:easy"}, {"name": "", "level": "hard"}]
    start(table, seats=seats, rules={"max_steps": 1})
    assert table.game.names == ('<b>&"', "bot:easy", "Hard bot")
    assert [seat.bot is None for seat in table.game.players] == [True, True, False]
    assert (table.game.seed, table.state.rules) == (7, Rules(max_steps=1))
    assert view(table)["game"]["step"] == 0


def test_a_start_that_is_sent_twice_makes_one_game():
    table = play(autosave=False)
    setup = view(table)["setup"]
    start(table)
    game = table.game
    send(table, "start", seats=setup["seats"], layout=setup["layouts"]["long"][1], rules={}, dice="auto")
    assert table.game is game


def test_a_bad_form_is_explained_and_starts_nothing():
    table = play()
    start(table, seats=[{}])
    assert table.game is None
    assert "2 to 5 players" in view(table)["notice"]


def test_the_game_waits_behind_the_set_up_screen():
    table = play(["Ayşe", "bot:hard"], layout="long", autosave=False)
    game = table.game
    send(table, "show_setup", show=True)
    assert view(table)["setup"]["seats"] == [{"name": "Ayşe", "level": None}, {"name": "", "level": "hard"}]
    send(table, "show_setup", show=False)
    assert table.game is game
    assert "game" in view(table)


@pytest.mark.parametrize(("layout", "is_same"), [("same", True), ("random", False)])
def test_a_rematch_keeps_the_players_and_the_rules(layout, is_same):
    old = finished_game(["Ayşe", "Kenji"], layout="long", rules="guide")
    table = play(old, autosave=False)
    send_about_game(table, "rematch", layout=layout)
    assert (table.game.names, table.state.rules, table.step) == (old.names, old.state.rules, 0)
    assert (table.state.layout == old.state.layout) == is_same


def test_play_takes_a_game_or_a_state():
    game = Game(3)
    assert play(game).game is game
    state = State.from_dict({"players": [{"lira": 30}, {}]})
    assert play(state).state == state


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((6,), {}, "players"),
        ((["Ayşe", "bot:clever"],), {}, "random, easy, normal, hard, expert, master"),
        ((), {"layout": "round"}, "layout"),
        ((), {"lang": "tr"}, "lang: 'tr' is not one of en, ja"),
        ((2,), {"pace": "brisk"}, "pace"),
        ((2,), {"seat": 2}, "seat"),
        ((2,), {"dice": "loaded"}, "dice"),
        ((Game(),), {"seed": 3}, "seed: a Game already has its own"),
    ],
)
def test_bad_arguments_name_their_field(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        play(*arguments, **options)

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from istanbul_widget import Game
from istanbul_widget.bots.environment import env
from istanbul_widget.engine.rules import HOUSE_RULES

ONE_RUBY_SHORT = {"players": [{}, {}, {"rubies": 4, "lira": 30, "merchant": 9}], "current": 2}


def started(**options):
    game = env(**options)
    game.reset(seed=7)
    return game


@pytest.mark.filterwarnings(
    "ignore::UserWarning"
)  # it advises against masks in a dict, as its own games have
@pytest.mark.parametrize(
    "options",
    [
        {"max_rounds": 5},
        {"players": ["bot:easy", "me", "you"], "max_rounds": 3},
        {"players": 5, "layout": "random", "rules": "guide"},
    ],
)
def test_pettingzoo_accepts_it(options):
    api_test(env(**options), num_cycles=60)
    seed_test(lambda: env(**options), num_cycles=60)


def test_house_rules_change_neither_the_spaces_nor_the_numbers():
    printed, own = started(), started(rules={name: most for name, (_, most) in HOUSE_RULES.items()})
    assert own.observation_space("player_0") == printed.observation_space("player_0")
    seen, usual = own.observe("player_0"), printed.observe("player_0")
    assert (seen["observation"].shape, seen["action_mask"].shape) == ((333,), (466,))
    assert own.observation_space("player_0").contains(seen)
    more = [
        str(own.action_of(number)) for number in np.flatnonzero(seen["action_mask"] != usual["action_mask"])
    ]
    layout = own.game.state.layout
    assert more == [f"move {place}" for place in range(1, 17) if layout.distance(7, place) == 3]


def test_the_end_is_rewarded_once():
    game = started(start=ONE_RUBY_SHORT)
    for text in ("move 16", "leave", "buy", "end"):
        assert game.last()[1:4] == (0, False, False)
        game.step(next(game.number_of(each) for each in game.game.state.legal_actions() if str(each) == text))
    rewards = {}
    for agent in game.agent_iter():
        rewards[agent] = game.last()[1]
        game.step(None)
    assert rewards == {"player_0": -0.5, "player_1": -0.5, "player_2": 1}


def test_a_long_game_is_truncated():
    game = started(max_rounds=2)
    while not game.last()[3]:
        game.step(game.last()[0]["action_mask"].argmax())
    assert (game.game.state.round, game.game.state.current, game.last()[1]) == (3, 0, 0)


@pytest.mark.parametrize("number", [-1, 466, 465, 12, None])
def test_an_action_outside_the_mask_changes_nothing(number):
    game = started()
    with pytest.raises(ValueError, match=r"action: |Cannot move 13"):
        game.step(number)
    assert game.game.history == ()
    assert not game.observe("player_1")["action_mask"].any()


def test_it_renders_our_board(capsys):
    assert started(render_mode="svg").render().svg == Game(2, seed=7).picture().svg
    assert started(render_mode="ansi").render() == Game(2, seed=7).to_text()
    assert started(render_mode="human").render() is None
    assert "<Game seed 7" in capsys.readouterr().out


def test_a_bot_keeps_its_seat_and_has_no_agent():
    table = started(players=["bot:easy", "me"], rules={"rubies_to_end": 1})
    for agent in table.agent_iter():
        seen, reward, is_over, *_ = table.last()
        assert agent == "player_1"
        table.step(None if is_over else seen["action_mask"].argmax())
    assert (table.game.names, table.game.winners, reward) == (("Easy bot", "me"), (0,), -1)
    with pytest.raises(ValueError, match="no seat is left"):
        env(["bot:easy"] * 2)


def test_it_follows_moves_that_are_made_on_its_game():
    table = started(start=ONE_RUBY_SHORT)
    table.game.apply("move 16, leave, buy, end")
    assert table.last()[1:3] == (1, True)
    table.game.undo()
    assert table.last()[1:3] == (0, False)
    table = started(players=["a", "bot:easy", "c"])
    table.game.apply("move 2, end")
    assert table.agent_selection == "player_2"
    assert table.last()[0]["action_mask"].sum() == len(table.game.legal_actions())

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from istanbul_widget import Game
from istanbul_widget.bots.environment import choices, env
from istanbul_widget.bots.environment.features import features
from istanbul_widget.engine.rules import HOUSE_RULES
from tests.record.games import stored

ONE_RUBY_SHORT = {"players": [{}, {}, {"rubies": 4, "lira": 30, "merchant": 9}], "current": 2}


def started(**options):
    game = env(**options)
    game.reset(seed=7)
    return game


@pytest.mark.filterwarnings(
    "ignore::UserWarning"
)  # it advises against masks in a dict, as its own games have
@pytest.mark.parametrize("options", [{"max_rounds": 5}, {"players": 5, "layout": "random", "rules": "guide"}])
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


def test_every_legal_action_has_a_number_of_its_own():
    rich = {
        "capacity": 5,
        "goods": dict.fromkeys(["fabric", "spice", "fruit", "jewelry"], 5),
        "cards": ["market"],
    }
    busy = {"merchant": 2, "tiles": ["blue"], "assistants": [1, 2, 3, 9, 16]}
    states = [step.state for step in stored().history if not step.state.is_chance]
    for me, turn in [(rich, "move 11, leave"), (rich, "move 12, leave, send 13"), (busy, "move 7")]:
        states.append(Game(start={"players": [me, {}], "sultan": 10}).state.apply(turn))
    for state in states:
        legal = state.legal_actions()
        assert [choices.action_of(state, choices.number_of(state, action)) for action in legal] == legal
    assert [len(state.legal_actions()) for state in states[-3:]] == [149, 11, 32]


def test_an_observation_shows_ones_own_hand_and_no_other():
    seen_changes = 0
    for step in stored().history[::5]:
        state = step.state
        other = state.seen_by(0, seed=step.number)
        assert np.array_equal(features(other, 0), features(state, 0))
        changed = other.players[1].cards != state.players[1].cards
        assert np.array_equal(features(other, 1), features(state, 1)) != changed
        seen_changes += changed
    assert seen_changes > 10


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


@pytest.mark.parametrize("number", [-1, choices.COUNT, choices.COUNT - 1, 12, None])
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

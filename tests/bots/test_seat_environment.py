"""One seat against bots, in Gymnasium."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from istanbul_widget import Game, bots
from istanbul_widget.bots import encoding
from istanbul_widget.bots.environment import SeatEnv
from tests.support import at

SHORT = {"rubies_to_end": 1}


def episode(table, policy, seed=0):
    (seen, info), steps, is_done = table.reset(seed=seed), [], False
    while not is_done:
        assert table.game.state.current == table.seat
        seen, reward, is_over, is_cut, info = table.step(policy(seen, info["action_mask"]))
        steps.append((reward, info["is_illegal"]))
        is_done = is_over or is_cut
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"opponents": ["random", "Bot: Easy"], "progress_reward": 1}])
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make("Istanbul-v0", **options).unwrapped)


def test_a_random_policy_finishes_every_game_from_either_seat_and_is_paid_on_the_way():
    table, rng, seats = (
        SeatEnv(rules={"rubies_to_end": 3}, progress_reward=1),
        np.random.default_rng(0),
        set(),
    )
    gains = 0
    for seed in range(6):
        steps = episode(table, lambda _, mask: rng.choice(np.flatnonzero(mask)), seed)
        assert table.game.is_over
        gains += sum(reward > 0 for reward, _ in steps[:-1])
        seats.add(table.seat)
    assert seats == {0, 1}
    assert gains >= 6


def test_without_progress_only_the_result_is_paid():
    table, teacher = SeatEnv("random", rules=SHORT), bots.create("normal")
    steps = episode(table, lambda *_: encoding.number_of(table.game.state, teacher.choose(table.game.state)))
    assert [reward for reward, _ in steps] == [0] * (len(steps) - 1) + [1]


@pytest.mark.parametrize(
    ("start", "action"),
    [
        (at(16, lira=40, gem=23), "buy"),
        (at(13, capacity=3, fabric=3, spice=3, fruit=2, jewelry=2, sultan=10), "deliver fabric spice"),
        (at(1, lira=7), "extend"),
        (at(14, fabric=2), "tile red"),
    ],
)
def test_paying_for_what_wins_is_progress(start, action):
    table = SeatEnv(start=start, seat=0, progress_reward=1)
    table.reset()
    assert table.step(encoding.number_of(start, action))[1] > 0


def test_an_illegal_action_is_replaced_and_costs_a_little():
    table = SeatEnv("random", max_rounds=2)
    steps = episode(table, lambda _, mask: mask.argmin())
    assert (set(steps), table.game.state.round) == ({(-0.01, True)}, 3)


def test_a_policy_plays_the_same_at_the_board_as_in_the_environment():
    weights = np.random.default_rng(1).normal(
        size=(len(encoding.ACTION_NAMES), len(encoding.feature_names()))
    )

    def policy(seen, mask):
        return np.where(mask, weights @ seen, -np.inf).argmax()

    class Seated:
        def choose(self, state):
            return encoding.action_of(state, policy(encoding.observation(state), encoding.action_mask(state)))

    table, game = SeatEnv(seat=1, max_rounds=4), Game(["bot:easy", Seated()], seed=5)
    episode(table, policy, seed=5)
    game.play_bots(4)
    assert game.state == table.game.state


@pytest.mark.parametrize(
    "options", [{"opponents": []}, {"opponents": "Ken"}, {"seat": 2}, {"progress_reward": "yes"}], ids=str
)
def test_a_bad_argument_is_refused(options):
    with pytest.raises(ValueError, match=r"opponents|level|seat|progress_reward"):
        SeatEnv(**options)

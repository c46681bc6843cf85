"""Playing turns out."""

import subprocess
import sys
from collections import Counter
from random import Random

import pandas as pd
import pytest

from istanbul_widget import Game, IllegalAction, bots
from istanbul_widget.bots import rollout_table
from istanbul_widget.bots.rollouts import Tally, difference, plan_rollout
from istanbul_widget.game.thinking import run_to_end
from tests.support import at, position

RACE = position(merchant=9, lira=30, rubies=5, neutrals=[2, 3, 4], rivals=[{"merchant": 11, "rubies": 3}])
WIN, WASTE = "move 16, leave, buy, end", "move 7, skip, end"


def play_out(state, turns, **options):
    return bots.rollout(state, turns, progress=False, **options)


def last_bet(**mover):
    """The last turn of a game: the mover wins with 9 lira or more."""
    start = at(9, rubies=6, lira=0, **mover, rivals=[{"rubies": 6, "lira": 8}]).to_dict()
    start |= {"players": start["players"][::-1], "current": 1, "governor": 2, "smuggler": 2}
    return Game(start=start).state


def test_the_shares_and_their_difference_hold_the_exact_odds():
    nine, eleven = play_out(last_bet(), ["call 9", "call 11"], games=400).itertuples()
    assert nine.low < 10 / 36 < nine.high < nine.low + 0.1
    assert eleven.low < 3 / 36 < eleven.high
    assert eleven.difference_low < -7 / 36 < eleven.difference_high < 0
    assert eleven.difference == pytest.approx(eleven.win_rate - nine.win_rate)
    assert (nine.games, nine.difference, nine.difference_low, nine.difference_high) == (400, 0, 0, 0)


def test_each_turn_meets_the_same_dice():
    plan = plan_rollout(last_bet(), ["call 9", "call 11"])
    assert {run_to_end(plan.playing(number)) for number in range(100)} == {(0, 0), (1, 0), (1, 1)}


def test_hidden_cards_are_dealt_anew_and_never_looked_at():
    def race(hand):
        rival = {"merchant": 11, "rubies": 5, "lira": 12, "cards": hand}
        return position(merchant=9, lira=9, rubies=5, neutrals=[2, 3, 4], rivals=[rival])

    one, other = (play_out(race([card] * 2), ["move 7"], games=12) for card in ("lira", "stay"))
    pd.testing.assert_frame_equal(one, other)


def test_a_turn_may_be_given_in_any_form_and_the_bots_finish_it():
    best = bots.rank_turns(RACE, 0, include=[WIN])[0]
    rows = play_out(RACE, [best, str(best), best.actions, best.actions[0]], games=3)
    assert rows["turn"].tolist() == [str(best)] * 3 + [str(best.actions[0])]
    assert rows["win_rate"].tolist() == [1] * 4
    assert len(play_out(RACE, best, games=1)) == len(play_out(RACE, WIN, games=1)) == 1


def test_slices_and_workers_give_the_same_results():
    options = {"games": 6, "seed": 3, "level": "easy"}
    reports = list(plan_rollout(RACE, [WASTE, WIN], **options).running())
    results = [each for each in reports if each]
    assert [each[0].games for each in results] == [1, 2, 3, 4, 5, 6]
    assert len(reports) > len(results)
    rows = play_out(RACE, [WASTE, WIN], n_jobs=2, **options)
    assert rows[["win_rate", "low", "high"]].values.tolist() == [list(each.share) for each in results[-1]]


def test_an_interrupt_returns_the_games_that_are_done(monkeypatch):
    def play(plan, number):
        if number == 3:
            raise KeyboardInterrupt
        return (1.0,)

    monkeypatch.setattr(rollout_table, "_play", play)
    with pytest.warns(UserWarning, match="3 of the 200 games"):
        assert play_out(RACE, [WIN])["games"].tolist() == [3]


@pytest.mark.parametrize("odds", [(0.02, 0.96, 0.02), (0.1, 0.6, 0.3), (0.0, 0.9, 0.1)])
def test_the_interval_of_a_difference_holds_the_truth_19_times_in_20(odds):
    rng, truth = Random(0), odds[2] - odds[0]
    found = [difference(Counter(rng.choices([-1.0, 0.0, 1.0], odds, k=40))) for _ in range(1000)]
    assert sum(each.low <= truth <= each.high for each in found) >= 930


def test_games_that_all_end_alike_do_not_look_certain():
    tally = Tally(plan_rollout(RACE, [WIN, WASTE]).lines)
    tally.add((1.0, 1.0))
    _, second = tally.results()
    assert second.share.low < 0.5
    assert second.difference.low < -0.5 < 0.5 < second.difference.high


@pytest.mark.parametrize(
    "options",
    [
        {"turns": []},
        {"turns": 3},
        {"turns": [[]]},
        {"games": 0},
        {"seed": "x"},
        {"n_jobs": 0},
        {"level": "x"},
    ],
    ids=str,
)
def test_bad_arguments_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}"):
        play_out(RACE, **{"turns": [WIN], **options})


def test_an_illegal_turn_is_refused_before_any_game():
    with pytest.raises(IllegalAction, match="buy"):
        plan_rollout(RACE, [WIN, "buy"])


def test_the_sliced_form_needs_neither_pandas_nor_joblib():
    code = "import sys, istanbul_widget.bots.rollouts; assert not {'pandas', 'joblib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)

"""Pairings, and ratings against strengths that are known."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest

from istanbul_widget import bots
from istanbul_widget.analysis.tournament.ratings import ELO, LADDER, fit
from istanbul_widget.bots.schedule import read_settings
from istanbul_widget.bots.tournament.pairings import Pairings


def pairings(entrants, seats, games):
    return Pairings(entrants, seats, games, read_settings(seats, None, None, None), 0)


@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (25, 2), (3, 3), (7, 3), (25, 4), (6, 5), (25, 5)])
def test_every_two_meet_and_each_deal_is_played_from_every_seat(entrants, seats):
    plan = pairings(entrants, seats, 6)
    fixtures, deals = list(plan), defaultdict(list)
    assert [each.number for each in fixtures] == list(range(plan.games))
    met = Counter(pair for each in fixtures for pair in combinations(sorted(each.seated), 2))
    assert len(met) == entrants * (entrants - 1) // 2
    assert set(met.values()) == {6} if seats in (2, 3) and entrants != 7 else min(met.values()) >= 6
    for each in fixtures:
        deals[each.deal, each.seed].append(each.seated)
    assert len({seed for _, seed in deals}) == len(deals) == plan.games // seats
    for tables in deals.values():
        assert [sorted(seat) for seat in zip(*tables, strict=True)] == [sorted(set(tables[0]))] * seats
    assert list(pairings(entrants, seats, 12))[: plan.games] == fixtures


@pytest.mark.parametrize("seats", [2, 4])
def test_the_intervals_hold_the_true_ratings_19_times_in_20(seats):
    rng, truth = np.random.default_rng(0), np.linspace(-300, 300, 8)
    tables = np.array([each.seated for each in pairings(8, seats, 20)])
    held = []
    for _ in range(200):
        winners = (truth[tables] / ELO + rng.gumbel(size=tables.shape)).argmax(axis=1)
        ratings, margins = fit(8, tables, np.eye(seats)[winners])
        held += list(abs(ratings - truth) <= margins)
    assert 0.93 <= np.mean(held) <= 0.97


def test_winning_three_games_in_four_is_191_points():
    ratings, _ = fit(2, np.tile([0, 1], (4000, 1)), np.eye(2)[[0, 0, 0, 1] * 1000])
    assert ratings[0] - ratings[1] == pytest.approx(191, abs=0.5)


def test_a_strict_order_gives_finite_ratings_in_that_order():
    tables = np.array(list(combinations(range(30), 2)) * 50)
    ratings, margins = fit(30, tables, np.tile([1.0, 0], (len(tables), 1)))
    assert np.isfinite([ratings, margins]).all()
    assert (np.diff(ratings) < 0).all()


def test_every_level_has_its_step_on_the_ladder():
    assert tuple(sorted(LADDER, key=LADDER.get)) == bots.LEVELS

"""Winning chances, and the ranking of turns."""

from itertools import pairwise

import numpy as np
import pytest

from istanbul_widget import Game, IllegalAction, State, bots
from istanbul_widget.bots.graph import THOROUGH, Graph, assign_costs
from istanbul_widget.bots.judgement import deepening, ranking
from istanbul_widget.bots.network import shipped_network
from istanbul_widget.game.thinking import run_to_end
from tests.support import at, play_on, position


def last_turn(place, *, leader=None, **facts):
    """Seat 0 has six rubies, and seat 1 is about to take its last action."""
    players = [{"rubies": 6, "lira": 0, **(leader or {})}, {"merchant": place, **facts}]
    return State.from_dict({"current": 1, "neutrals": [], "players": players, "turn": {"phase": "action"}})


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "guide"), (5, "standard")])
def test_every_state_of_a_game_has_chances_and_every_legal_action_a_value(players, rules):
    game = play_on(Game(players, layout="random", rules=rules, seed=players), decisions=400)
    for step in range(0, len(game.history), 11):
        state = game.at(step)
        chances = bots.evaluate(state)
        assert len(chances) == players
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)
        if not state.is_chance and step % 3 == 0:
            assert set(bots.action_values(state, budget=0)) == set(state.legal_actions())


def test_a_finished_game_is_certain_and_a_shared_win_is_shared():
    passing = "move 2, end, move 3, end"
    assert bots.evaluate(position(rubies=6).apply(passing)) == (1, 0)
    assert bots.evaluate(position(rubies=6, lira=3, rivals=[{"rubies": 6}]).apply(passing)) == (0.5, 0.5)


def test_a_ruby_lira_and_a_card_each_raise_the_chance():
    plain = bots.evaluate(position())[0]
    assert 0.35 < plain < 0.65
    for more in ({"rubies": 1}, {"lira": 12}, {"cards": ["lira", "good"]}):
        assert bots.evaluate(position(**more))[0] > plain + 0.03
    assert bots.evaluate(position(rubies=5, lira=20, merchant=9))[0] > 0.99


def test_a_bet_on_the_game_is_worth_exactly_its_odds():
    state = last_turn(9, rubies=6, lira=0, leader={"lira": 8})
    values = {str(action): value for action, value in bots.action_values(state).items()}
    assert values["call 9"] == pytest.approx(10 / 36)
    assert values["call 12"] == pytest.approx(1 / 36)
    assert values["call 8"] == pytest.approx(15 / 36 / 2)  # a full tie
    assert values["call 7"] == values["skip"] == 0
    assert str(bots.rank_turns(state)[0]) == "call 9"
    assert bots.evaluate(state) == pytest.approx((26 / 36, 10 / 36))


@pytest.mark.parametrize(
    "state",
    [
        at(9, lira=7).apply("call 8"),
        at(9, lira=7, tiles=["red"]).apply("call 10"),
        at(8, tiles=["red"]).apply("gamble"),
    ],
    ids=["tea house", "red tile", "black market"],
)
def test_the_turns_needed_before_a_roll_are_the_mean_of_those_after_it(state):
    def needed(state):
        graph = Graph(state, THOROUGH)
        node = run_to_end(graph.node(state))
        run_to_end(assign_costs([graph], shipped_network().judge))
        return node.cost

    mean = sum(chance * needed(state.apply(roll)) for roll, chance in state.chance_outcomes())
    assert needed(state) == pytest.approx(mean, abs=1e-3)


def test_a_lost_bet_that_ends_the_turn_forgoes_the_catch_that_waits():
    def may_stay_free(ends):
        state = at(9, rules={"lost_bet_ends_turn": ends}, rivals=[{"family": 9}]).apply("call 12")
        graph = Graph(state, THOROUGH)
        run_to_end(graph.node(state))
        return any(node.state.players[1].family == 9 for node in graph.positions.values())

    assert may_stay_free(True)
    assert not may_stay_free(False)


@pytest.mark.parametrize("step", ["call 8", "gamble", "take discard, take deck"])
@pytest.mark.parametrize("tiles", [[], ["red"]])
def test_the_chances_before_a_roll_or_a_draw_are_the_mean_of_those_after_it(step, tiles):
    place = {"call": 9, "gamble": 8, "take": 6}[step.split()[0]]
    state = at(place, lira=7, tiles=tiles, discard=["far"], governor=2, smuggler=2).apply(step)
    outcomes = [np.multiply(bots.evaluate(state.apply(each)), odds) for each, odds in state.chance_outcomes()]
    assert bots.evaluate(state) == pytest.approx(sum(outcomes), abs=2e-3)


def test_turns_are_legal_best_first_and_reach_the_end_or_a_chance_step():
    state = play_on(Game(3, seed=4), decisions=60).state
    turns = bots.rank_turns(state, budget=500)
    assert all(first.value >= second.value for first, second in pairwise(turns))
    assert len({turn.actions for turn in turns}) == len(turns)
    for turn in turns:
        after = state.apply(str(turn))
        assert after.is_chance or after.current != state.current
        assert (turn.chances[state.current], sum(turn.chances)) == (turn.value, pytest.approx(1))
    assert run_to_end(ranking(state, budget=500)) == turns


def test_deepening_gives_the_ranking_of_each_budget_in_turn():
    state, budgets = position(lira=9), (0, 300, 900)
    found = [turns for turns in deepening(state, budgets) if turns is not None]
    assert found == [bots.rank_turns(state, budget) for budget in budgets]
    assert found[0] != found[1] != found[2]


def test_a_winning_turn_comes_first():
    best = bots.rank_turns(position(merchant=5, rubies=4, lira=26, cards=["gem", "lira"]), budget=300)[0]
    assert "send 16, buy, card lira, card gem" in str(best)
    assert best.value > 0.99
    assert best.turns_left == 0


def test_a_turn_that_was_played_is_ranked_on_the_same_scale_however_bad():
    state = position(cards=["lira"])
    wasted, bet = "move 14, leave, skip, card lira, end", "move 9, leave, call 12, roll 6 6, end"
    turns = {str(turn): turn.value for turn in bots.rank_turns(state, budget=1000, include=[wasted, bet])}
    assert turns[wasted] < max(turns.values()) - 0.05
    assert turns["move 9, leave, call 12"] < max(turns.values())


def test_the_ranking_does_not_depend_on_the_rivals_hands():
    first, second = (position(rivals=[{"cards": hand}]) for hand in (["lira"] * 4, ["far"] * 4))
    assert bots.rank_turns(first, budget=500) == bots.rank_turns(second, budget=500)
    assert bots.evaluate(first) != bots.evaluate(second)


def test_bad_input_says_what_is_wrong():
    with pytest.raises(ValueError, match="budget: expected a whole number"):
        bots.rank_turns(position(), budget=-1)
    with pytest.raises(IllegalAction, match="move 13"):
        bots.rank_turns(position(), include=["move 13"])
    with pytest.raises(ValueError, match="at least one action"):
        bots.rank_turns(position(), include=[[]])
    with pytest.raises(ValueError, match="chance is to act"):
        bots.action_values(at(8).apply("gamble"))
    with pytest.raises(ValueError, match="state: expected a State"):
        bots.evaluate(Game())

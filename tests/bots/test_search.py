"""The parts of the expert's search: its view of chance, the rivals' forecast, and the network."""

from functools import partial
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from istanbul_widget import Game
from istanbul_widget.bots import expert, features, network, odds
from istanbul_widget.bots.forecast import forecast_rivals
from istanbul_widget.bots.graph import Batch, Graph
from istanbul_widget.bots.options import sensible
from istanbul_widget.engine.hands import concealed
from istanbul_widget.game.thinking import run_to_end
from tests.support import at, play_on, position


@pytest.fixture(scope="module")
def states():
    game = play_on(Game(4, layout="random", seed=8), decisions=1500)
    return [game.at(step) for step in range(len(game.history))]


def test_the_sensible_choices_are_some_of_the_legal_ones(states):
    for state in states:
        if not state.is_chance:
            assert set() < set(sensible(state)) <= set(state.legal_actions())


def test_a_card_in_a_rivals_hand_may_be_drawn_unless_all_saw_it_taken():
    state = at(6, rivals=[{"cards": ["gem", "gem", "lira"]}]).apply("take deck")
    rival = replace(state.players[1], known=("lira",))
    seen = concealed(replace(state, players=(state.players[0], rival)), [0])
    chances = {str(draw): chance for draw, chance in seen.chance_outcomes()}
    assert (chances["draw gem"], chances["draw lira"]) == (2 / 25, 3 / 25)


def test_sampled_draws_favour_no_card():
    state = at(6).apply("take deck")
    draws = [str(draw) for n in range(1, 261) for draw, _ in odds.sample_outcomes(replace(state, round=n), 2)]
    for draw, chance in state.chance_outcomes():
        assert draws.count(str(draw)) / len(draws) == pytest.approx(chance, abs=0.02)


def test_the_forecast_has_a_rich_rival_raise_the_price():
    state = position(rivals=[{"merchant": 9, "lira": 20, "rubies": 5}])
    play = partial(expert.likely_turn, network.shipped_network())
    start = run_to_end(forecast_rivals(play, state, rounds=2)).next_turn(state, turns_ahead=0)
    assert (start.current, start.gem, start.players[0]) == (0, 16, state.players[0])
    assert not start.is_last_round


def test_the_budget_is_counted_in_positions(monkeypatch):
    judged, encode = [], features.encode

    def counting(batches):
        judged.extend(state for batch in batches for state in batch.states)
        return encode(batches)

    monkeypatch.setattr(features, "encode", counting)
    run_to_end(expert.best_line(position(), 3000))
    assert 3000 < len(judged) < 5000


def test_a_position_is_judged_alike_alone_and_in_any_batch(states):
    graph = Graph(states[0])
    run_to_end(graph.node(states[0]))
    ends = [node.state for node in graph.positions.values()]
    judge = network.shipped_network().judge
    together = judge([Batch(states[300], 2, states[300:303]), Batch(states[0], 0, ends)])
    assert together[3:] == [judge([Batch(states[0], 0, [end])])[0] for end in ends]


def test_another_machines_rounding_changes_no_choice(monkeypatch, states):
    sample = Random(0).sample([state for state in states if state.phase == "move"], 4)
    before = [run_to_end(expert.best_line(state, 500)) for state in sample]
    shipped, rng = network.shipped_network(), np.random.default_rng(0)
    layers = [layer * (1 + rng.normal(0, 1e-14, layer.shape)) for layer in shipped.layers]
    monkeypatch.setattr(expert, "shipped_network", lambda: network.Network(layers, shipped.odds))
    assert [run_to_end(expert.best_line(state, 500)) for state in sample] == before


def test_the_weights_are_small():
    assert network.WEIGHTS.stat().st_size < 1_000_000

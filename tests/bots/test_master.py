"""Master's judgement: what it sees of the table, how it agrees with itself, and that any machine agrees."""

import numpy as np
import pytest
from msgspec.structs import replace

from istanbul_widget import Game, State, bots
from istanbul_widget.bots.graph import THOROUGH
from istanbul_widget.bots.master import fields, glance, network, search, turn
from istanbul_widget.bots.master.turn import TableGraph
from istanbul_widget.engine.components import UNKNOWN
from istanbul_widget.engine.hands import at_real_table, concealed
from istanbul_widget.game.thinking import run_to_end
from tests.engine.test_properties import rich_position
from tests.support import position


def values(ends):
    return run_to_end(
        glance.judge_ends(network.shipped_network(), [(glance.shared_part(end), end) for end in ends])
    )


def with_unknown(state, seat, count):
    players = [*state.players]
    players[seat] = replace(players[seat], cards=(UNKNOWN,) * count)
    return replace(state, players=tuple(players))


def test_every_field_keeps_to_its_range_under_any_house_rules():
    for state in map(rich_position, range(60)):
        for seen in (state, concealed(state, ())):
            for seat, player in enumerate(seen.players):
                row = fields.row(player, fields.surroundings(seen, seen.current, seat))
                assert all(value <= top for value, top in zip(row, fields.TOPS, strict=True))


@pytest.mark.parametrize(
    "facts", [{}, {"rubies": 4, "lira": 14, "rivals": [{"merchant": 9}, {"family": 11}]}]
)
def test_a_position_is_judged_exactly_alike_alone_and_among_all_others_of_its_turn(facts):
    graph = TableGraph(position(cards=["lira", "far"], **facts), THOROUGH)
    run_to_end(graph.node(graph.origin))
    ends = [node.state for node in graph.positions.values()]
    assert values(ends)[::7] == [values([end])[0] for end in ends[::7]]


def test_the_order_of_a_machines_sums_changes_nothing(monkeypatch):
    before, product = bots.rank_turns(position(), budget=300), network._product
    monkeypatch.setattr(network, "_product", lambda signal, weights: product(signal[:, ::-1], weights[::-1]))
    assert bots.rank_turns(position(), budget=300) == before


def test_the_weights_are_small_and_survive_saving(tmp_path):
    network.shipped_network().save(tmp_path / "weights.npz")
    layers = network.TableNetwork.load(tmp_path / "weights.npz").layers
    assert all(map(np.array_equal, layers, network.shipped_network().layers))
    assert network.WEIGHTS.stat().st_size < 2_000_000


def test_it_stands_in_the_way_of_a_rival_who_could_not_pay_the_toll():
    players = [
        {"merchant": 3, "rubies": 5, "capacity": 4, "lira": 9, "family": 15},
        {"merchant": 11, "rubies": 5, "lira": 15, "family": 13},
    ]
    state = State.from_dict({"players": players, "neutrals": [], "governor": 2, "smuggler": 2})
    best, *others = bots.rank_turns(state, budget=500)
    assert str(best).startswith("move 16")
    assert max(turn.value for turn in others if not str(turn).startswith("move 16")) < best.value / 4


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_looks_at_its_next_turn_only_after_every_rival_has_replied(players):
    state = Game(players, seed=players).state
    looking = search.Search(network.shipped_network(), state)
    run_to_end(looking.begin())
    at_first = {line: node.value for line, node in looking.lines.items()}
    run_to_end(looking.deepen(1))
    assert looking._later
    for end, later in looking._later.items():
        start = later.graph.origin
        assert (start.current, start.round) == (0, 2)
        assert all(new != old for new, old in zip(start.players[1:], end.state.players[1:], strict=True))
        assert sum(turn.chances_of(end.value)) == pytest.approx(1)
    assert at_first != {line: node.value for line, node in looking.lines.items()}


def test_it_sees_that_the_rivals_reply_to_its_last_ruby_wins_the_tie():
    players = [
        {"merchant": 9, "rubies": 5, "lira": 15},
        {"merchant": 10, "rubies": 5, "lira": 12, "capacity": 4},
    ]
    state = State.from_dict({"players": players, "neutrals": [], "governor": 2, "smuggler": 2})
    turns = {str(turn): turn.value for turn in bots.rank_turns(state, 500, ["move 16, leave, buy, end"])}
    assert turns["move 16, leave, buy, end"] == 0


def test_a_rivals_unseen_cards_may_decide_a_tie():
    players = [{"rubies": 6, "lira": 3}, {"merchant": 7, "rubies": 6, "lira": 5}]
    state = State.from_dict({"current": 1, "players": players, "turn": {"phase": "encounters"}})
    assert bots.evaluate(state) == (0, 1)
    assert 0.02 < bots.evaluate(with_unknown(state, 0, 3))[0] < 0.9


def test_at_a_real_table_an_unknown_card_is_judged_as_whatever_it_is_played_for():
    state = at_real_table(with_unknown(position(merchant=14, lira=15, rubies=5, family=2, neutrals=[]), 0, 1))
    found = {str(action): value for action, value in bots.action_values(state, budget=0).items()}
    assert set(found) == set(map(str, state.legal_actions()))
    assert max(found, key=found.get) == "card far 16"
    lines = ["card far 16", "card stay"]
    assert set(lines) <= set(map(str, bots.rank_turns(state, 200, lines)))


def test_the_chance_that_a_turn_is_given_is_the_chance_found_at_the_start_of_the_next():
    gaps = []
    for levels in (["easy", "normal"], ["hard", "easy", "normal"]):
        game = Game([f"bot:{level}" for level in levels], seed=11)
        game.play_bots()
        for step in game.history:
            if str(step.action) == "end" and not step.state.is_over:
                given = bots.evaluate(step.before)
                gaps.append(np.abs(np.subtract(given, bots.evaluate(step.state))).max())
    assert np.mean(np.array(gaps) < 0.05) > 0.85


@pytest.mark.parametrize(("players", "is_sharper"), [(2, False), (4, True)])
def test_the_chances_shown_are_calibrated_and_the_bot_plays_as_before(players, is_sharper, monkeypatch):
    state = position(rubies=1, rivals=[{}] * (players - 1))
    shown, choice = bots.evaluate(state)[0], run_to_end(search.best_line(state, 100))
    monkeypatch.setitem(network.CALIBRATION, players, 0)
    assert (shown > bots.evaluate(state)[0]) == is_sharper
    monkeypatch.setitem(network.CALIBRATION, players, -1)  # which turns the odds round
    assert run_to_end(search.best_line(state, 100)) == choice

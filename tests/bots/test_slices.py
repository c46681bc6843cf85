"""No thought holds the kernel for long, however many ways there are to play. Work is counted, not timed."""

import gc
from itertools import pairwise, product

import pytest

from benchmarks.slices import ALL_CARDS, POSITIONS, SEARCHES
from istanbul_widget import State, bots
from istanbul_widget.bots import chances, features, graph, judgement, options, rule_of_thumb
from istanbul_widget.bots.master import glance
from istanbul_widget.bots.master.turn import TableGraph
from istanbul_widget.teaching.coach import hints, payoffs
from tests.support import at, position

FULL = {"capacity": 5, "fabric": 4, "spice": 4, "fruit": 4, "jewelry": 4}
CROWD = {"governor": 11, "smuggler": 11, "rivals": [{"family": 11}] * 2}
HARD = {
    "four good cards": State.from_dict(POSITIONS["7 cards"]),
    "all cards": position(cards=ALL_CARDS),
    "all cards in the last round": at(12, cards=ALL_CARDS, lira=3, rivals=[{"rubies": 6}]),
    "a crowd": at(11, "encounters", cards=["good"], **FULL, **CROWD),
}


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    monkeypatch.setattr(judgement, "BUDGET", 300)
    monkeypatch.setattr(hints, "BUDGET", 300)
    monkeypatch.setattr(payoffs, "TURNS_AHEAD", 1)


@pytest.fixture
def most_work(monkeypatch):
    """Runs a search, and returns the most actions played and positions judged between two yields."""
    done = [0]

    def count_calls(owner, name):
        function = getattr(owner, name)

        def counted(*arguments):
            done[0] += 1
            return function(*arguments)

        monkeypatch.setattr(owner, name, counted)

    count_calls(State, "seating")
    count_calls(features, "_raw")
    count_calls(rule_of_thumb.Preferences, "turns_needed")
    count_calls(rule_of_thumb, "finishing_cost")
    count_calls(chances, "end_game")
    count_calls(glance, "row")

    def run(search, state):
        marks = [done[0], *(done[0] for _ in SEARCHES[search](state)), done[0]]
        return max(after - before for before, after in pairwise(marks))

    return run


@pytest.mark.parametrize(
    ("name", "search"),
    [
        *product(["four good cards", "all cards"], ["hard", "expert", "master"]),
        *product(["all cards in the last round", "a crowd"], ["easy", "hint", "warnings", "review"]),
    ],
)
def test_no_slice_does_more_than_twice_the_usual_work(name, search, most_work):
    assert most_work(search, HARD[name]) <= 2 * most_work("expert", position())


def test_cards_are_played_in_one_order_and_no_way_to_end_the_turn_is_lost(monkeypatch):
    state = at(11, cards=[*["good"] * 4, "market"], capacity=3)

    def ends():
        return [state.apply(", ".join(map(str, line))) for line in options.lines(state)]

    kept = ends()
    monkeypatch.setattr(options.CardOrders, "is_repeat", lambda *_: False)
    every = ends()
    assert set(kept) == set(every)
    assert len(kept) < len(every) / 3


def test_a_graph_that_grows_too_large_draws_fewer_cards_and_judges_much_the_same(monkeypatch):
    thorough = bots.rank_turns(HARD["a crowd"], budget=0)
    monkeypatch.setattr(graph, "_MOST_INNER", 0)
    hasty = bots.rank_turns(HARD["a crowd"], budget=0)
    assert {turn.actions for turn in hasty} == {turn.actions for turn in thorough}
    assert hasty != thorough
    assert hasty[0].turns_left == pytest.approx(thorough[0].turns_left, abs=1)


@pytest.mark.parametrize("kind", [graph.Graph, TableGraph])
def test_a_large_graph_gives_the_garbage_collector_little_to_pause_for(kind):
    def tracked():
        for _ in range(3):  # each pass lets go of one more level of nested tuples
            gc.collect()
        return len(gc.get_objects())

    def grown():
        large = kind(HARD["all cards"])
        list(large.node(HARD["all cards"]))
        return large

    grown()  # fills the caches
    before, large = tracked(), grown()
    assert tracked() - before < len(large.positions)

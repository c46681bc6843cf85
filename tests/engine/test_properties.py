"""What holds throughout random play, from set-ups and from positions that play seldom reaches."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from istanbul_widget import State
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.actions.base import every
from istanbul_widget.engine.actions.errands import Gather
from istanbul_widget.engine.components import COLORS, SETUPS
from istanbul_widget.engine.goods import GOODS, Goods
from istanbul_widget.engine.notation import parse
from istanbul_widget.engine.words import explain
from istanbul_widget.locales import languages
from scripts import soak
from tests.support import all_cards_but, at

SEEDS = st.integers(0, 2**32)
EXPRESSIBLE = [action for kind in KINDS.values() if kind is not Gather for action in every(kind)]


def rich_position(seed):
    """Big hands, tiles and loads, and everybody in each other's way."""
    rng = Random(seed)
    deck, count = all_cards_but(), rng.choice(list(SETUPS))
    rng.shuffle(deck)
    near = rng.sample(range(1, 17), 5)

    def player(seat):
        capacity = rng.randint(2, 5)
        return {
            "merchant": rng.choice(near),
            "family": rng.choice([12, *near]),
            "assistants": rng.sample(range(1, 17), rng.randint(0, 4)),
            "lira": rng.choice([0, 1, 3, 20, 60]),
            "capacity": capacity,
            "goods": {good: rng.choice([0, 1, capacity, capacity]) for good in GOODS},
            "tiles": [color for color in COLORS if seat < 4 and rng.random() < 0.5],
            "cards": [deck.pop() for _ in range(rng.randint(0, 26 // count))],
        }

    table = {"players": [player(seat) for seat in range(count)], "rules": rng.choice(soak.OPTIONS)}
    if rng.random() < 0.5:
        table["rules"] = soak.with_house_rules(table["rules"], rng)
    table |= {"governor": near[0], "smuggler": rng.choice(near), "discard": deck[rng.choice([0, 1, 9]) :]}
    return State.from_dict({**table, "sultan": rng.randint(4, 11), "gem": rng.randint(12, 24)})


def wander(seed, steps):
    state, rng = rich_position(seed), Random(seed)
    for _ in range(steps):
        if state.is_over:
            return
        action = rng.choice(state.legal_actions())
        yield state, action, (state := state.apply(action))


@settings(max_examples=25)
@given(SEEDS)
def test_a_whole_game_keeps_the_invariants_and_has_a_legal_action_until_the_end(number):
    assert soak.soak(number, saving=False)["steps"] > 10


@settings(max_examples=60)
@given(SEEDS)
def test_every_legal_action_keeps_the_invariants(seed):
    for state, _, _ in wander(seed, 60):
        for action in state.legal_actions():
            soak.check_step(state, action, state.apply(action))


@settings(max_examples=30)
@given(SEEDS)
def test_every_state_and_action_comes_back_equal_from_data_pickle_and_text(seed):
    for _, _, state in wander(seed, 60):
        soak.check_round_trips(state)


@settings(max_examples=30)
@given(SEEDS)
def test_an_action_is_listed_exactly_when_nothing_refuses_it(seed):
    for state, _, _ in wander(seed, 40):
        places = sorted({*state.players[state.current].assistants, 3})
        gatherings = [Gather(tuple(p for bit, p in enumerate(places) if n >> bit & 1)) for n in range(32)]
        unrefused = {action for action in (*EXPRESSIBLE, *gatherings) if state.refusal(action) is None}
        assert set(state.legal_actions()) == unrefused


@settings(max_examples=30)
@given(SEEDS)
def test_the_outcomes_of_chance_are_the_legal_actions_and_their_odds_follow_their_weights(seed):
    for state, _, _ in wander(seed, 100):
        weights = {action: action.weight(state) for action in state.legal_actions() if state.is_chance}
        assert dict(state.chance_outcomes()) == {a: w / sum(weights.values()) for a, w in weights.items()}


@settings(max_examples=8)
@given(SEEDS)
def test_every_refusal_that_play_gives_reads_as_a_sentence_in_each_language(seed):
    reasons = {state.refusal(action) for state, _, _ in wander(seed, 30) for action in EXPRESSIBLE} - {None}
    for reason in reasons:
        sentences = {explain(reason, lang, "Ayşe") for lang in languages()}
        assert len(sentences) == len(languages())
        assert not any(mark in sentence for sentence in sentences for mark in "{}()_")


def count_lines(state, depth):
    if depth == 0:
        return 1
    return sum(count_lines(state.apply(action), depth - 1) for action in state.legal_actions())


@pytest.mark.parametrize(
    ("start", "counts"),
    [
        ({"players": [{}, {}]}, [10, 20, 141, 503, 2721]),
        ({"players": [{}] * 5, "layout": "long"}, [10, 20, 144, 558, 3147]),
        ({"players": [{}] * 3, "layout": "in-order", "rules": "guide"}, [4, 8, 26, 132, 331, 1622]),
        (
            {"players": [{"cards": ["far", "good", "lira"], "tiles": COLORS, "assistants": [9]}, {}]},
            [21, 236, 1766, 10167],
        ),
    ],
)
def test_the_number_of_lines_of_each_length(start, counts):
    assert [count_lines(State.from_dict(start), depth + 1) for depth in range(len(counts))] == counts


def test_a_short_soak_reaches_every_kind_of_step():
    total = sum((soak.soak(number, saving=number % 40 == 0) for number in range(120)), Counter())
    assert [word for word in KINDS if not total[word]] == []
    assert (total["saved"], total["with house rules"], total["with unknown cards"]) == (3, 24, 18)


@pytest.mark.parametrize(
    ("table", "player", "complaint"),
    [
        ({}, {"lira": -1}, "negative lira"),
        ({}, {"goods": Goods(3)}, "over capacity"),
        ({}, {"assistants": (2, 2)}, "two assistants"),
        ({}, {"cards": ("far",)}, "cards came or went"),
        ({}, {"rubies": 1}, "from nowhere"),
        ({"gem": 16}, {}, "was not given"),
        ({"discard": ("far",)}, {}, "cards came or went"),
        ({"neutrals": (2,)}, {}, "neutral merchant"),
        ({"small_market": ()}, {}, "demand tile"),
        ({"round": 2}, {}, "passed over"),
        ({"phase": "over"}, {}, "wrong time"),
    ],
)
def test_the_invariants_notice_a_broken_step(table, player, complaint):
    state = at(2)
    broken = replace(state, players=state.seating(replace(state.players[0], **player)), **table)
    with pytest.raises(AssertionError, match=complaint):
        soak.check_step(state, *parse("skip"), broken)


def test_the_soak_gets_out_of_a_rut_between_two_tolls():
    assert soak.RUT < soak.soak(98940, saving=False)["rounds"] < soak.MOST_ROUNDS


def test_the_soak_names_the_game_that_fails_and_goes_on(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["soak.py", "--first", "5", "--games", "2"])
    assert soak.main() == 0
    monkeypatch.setattr(soak, "MOST_ROUNDS", 2)
    assert soak.main() == 1
    assert re.findall(r"Game (\d), step \d+: .*does not end", capsys.readouterr().out) == ["5", "6"]

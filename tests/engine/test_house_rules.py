"""The numbers that a table may change, and everything in the engine that follows them."""

import json
import pickle

import numpy as np
import pytest

from istanbul_widget import Game, Rules, State
from istanbul_widget.engine.refusals import NotEnoughLira
from istanbul_widget.engine.rules import read_rules
from tests.support import at, legal, me, position, refusal

RANGES = {
    "toll": 10,
    "fee": 10,
    "catch_reward": 10,
    "extension_price": 20,
    "rubies_to_end": 7,
    "max_steps": 3,
}


@pytest.mark.parametrize(("name", "most"), RANGES.items())
def test_a_number_is_taken_within_its_range_and_refused_naming_it(name, most):
    assert [getattr(Rules(**{name: n}), name) for n in (1, most)] == [1, most]
    for wrong in (0, -1, most + 1, 2.0, "2", True, [2]):
        with pytest.raises(ValueError, match=rf"^rules\.{name}: expected a whole number from 1 to {most}, "):
            read_rules({name: wrong})


@pytest.mark.parametrize("name", sorted(RANGES.keys() - {"rubies_to_end"}))
def test_only_the_rubies_can_be_left_to_the_number_of_players(name):
    with pytest.raises(ValueError, match=name):
        read_rules({name: None})


def test_a_position_leaves_out_what_is_as_printed():
    printed = {"toll": 2, "fee": 2, "catch_reward": 3, "extension_price": 7, "rubies_to_end": None}
    assert position(rules=printed).to_dict()["rules"] == "standard"
    assert (printed | {"fee": 4}).items() & position(rules=printed | {"fee": 4}).to_dict()[
        "rules"
    ].items() == {("fee", 4)}


@pytest.mark.parametrize(("name", "most"), RANGES.items())
def test_a_house_rule_comes_back_from_json_and_pickle_even_if_numpy_gave_it(name, most):
    state = position(rules={name: np.int64(most)})
    assert State.from_dict(json.loads(json.dumps(state.to_dict()))) == state != position()
    assert pickle.loads(pickle.dumps(state)) == state


def test_the_toll_goes_to_each_rival_and_is_due_for_a_neutral_merchant_too():
    table = {"rules": {"toll": 5}, "rivals": [{"merchant": 2, "lira": 0}], "neutrals": [2]}
    assert [player.lira for player in at(2, "toll", lira=11, **table).apply("pay").players] == [1, 5]
    assert refusal(at(2, "toll", lira=9, **table), "pay") == NotEnoughLira("toll", 10, 9)


@pytest.mark.parametrize(
    ("before", "paying"),
    [
        ("fill, governor, draw far", "pay"),
        ("fill, smuggler fruit", "pay"),
        ("fill", "extra fruit"),
        ("fill", "recall 5"),
    ],
)
def test_all_four_ask_the_fee(before, paying):
    table = {
        "rules": {"fee": 6},
        "governor": 2,
        "smuggler": 2,
        "tiles": ["green", "yellow"],
        "assistants": [5],
    }
    assert me(at(2, lira=7, **table).apply(before), paying).lira == 1
    poor = at(2, lira=5, **table).apply(before)
    assert refusal(poor, paying) == NotEnoughLira("fee", 6, 5)
    assert paying not in legal(poor)


@pytest.mark.parametrize("action", ["catch 1 lira", "card family lira"])
def test_the_reward_for_a_catch(action):
    table = {"rules": {"catch_reward": 9}, "rivals": [{"family": 2}], "family": 3, "cards": ["family"]}
    assert me(at(2, "encounters", lira=0, **table), action).lira == 9


def test_the_price_of_an_extension():
    assert me(at(1, lira=13, rules={"extension_price": 12}), "extend").lira == 1
    assert refusal(at(1, lira=11, rules={"extension_price": 12}), "extend") == NotEnoughLira(
        "extension", 12, 11
    )


@pytest.mark.parametrize("goal", range(1, 8))
def test_the_rubies_that_start_the_last_round(goal):
    assert {Game(players, rules={"rubies_to_end": goal}).state.rubies_to_end for players in (2, 5)} == {goal}
    for rubies in (goal - 1, goal):
        state = position(rubies=rubies, rules={"rubies_to_end": goal}).apply("move 2, end, move 3, end")
        assert state.is_over == (rubies == goal)


def test_three_steps_leave_the_far_card_as_it_is():
    state = position(merchant=15, cards=["far"], rules={"max_steps": 3})

    def distances(word):
        return {state.layout.distance(15, each.place) for each in state.legal_actions() if each.word == word}

    assert (distances("move"), distances("card far")) == ({1, 2, 3}, {3, 4})

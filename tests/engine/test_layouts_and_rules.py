"""Layouts, rule options and the numbers of the set-up."""

import pickle
from random import Random

import pytest

from istanbul_widget import Rules, State
from istanbul_widget.engine.layout import NAMED, layout_of, random_layout, read_layout
from tests.support import position

BY_HAND = [[16, 15, 14, 13], [12, 11, 10, 9], [8, 7, 6, 5], [4, 3, 2, 1]]


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("short", "15 5 2 14 / 4 12 7 3 / 8 6 11 9 / 13 10 1 16"),
        ("long", "16 2 8 11 / 15 7 6 4 / 3 5 12 1 / 10 9 14 13"),
        ("in-order", "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 16"),
    ],
)
def test_the_named_layouts(name, places):
    rows = [[int(place) for place in row.split()] for row in places.split("/")]
    assert position(layout=rows) == position(layout=name)
    assert position(layout=rows).to_dict()["layout"] == name


def test_any_arrangement_may_be_given_by_hand():
    layout = position(layout=BY_HAND).layout
    assert position(layout=BY_HAND).to_dict()["layout"] == BY_HAND
    assert (layout.name, repr(layout)) == (None, f"Layout({BY_HAND})")
    assert layout == pickle.loads(pickle.dumps(layout)) != read_layout("short")
    assert layout != BY_HAND


def test_distance_is_rows_plus_columns_apart():
    layout = read_layout("in-order")
    assert [layout.distance(1, place) for place in (1, 2, 5, 6, 4, 16)] == [0, 1, 1, 2, 3, 6]


def test_a_random_layout_has_the_fountain_in_the_middle_and_the_gambling_apart():
    layouts = [random_layout(Random(seed).randrange) for seed in range(40)]
    assert {layout.squares[7] for layout in layouts} == {(1, 1), (1, 2), (2, 1), (2, 2)}
    assert min(layout.distance(8, 9) for layout in layouts) == 3
    assert len(set(layouts)) == 40


@pytest.mark.parametrize(
    ("players", "gem", "sultan", "neutrals"),
    [(2, 15, 5, (14, 15, 16)), (3, 14, 5, ()), (4, 12, 4, ()), (5, 12, 4, ())],
)
def test_the_set_up_for_each_number_of_players(players, gem, sultan, neutrals):
    state = State.from_dict({"players": [{}] * players})
    assert (state.gem, state.sultan, state.neutrals) == (gem, sultan, neutrals)
    assert [player.lira for player in state.players] == [2, 3, 4, 5, 6][:players]


def test_the_option_neutral_merchants():
    assert State.from_dict({"players": [{}, {}], "rules": {"neutral_merchants": False}}).neutrals == ()


def test_the_presets_set_all_four_options():
    standard = Rules(max_steps=2, mosque_price="one", lost_bet_ends_turn=False, neutral_merchants=True)
    guide = Rules(max_steps=1, mosque_price="all", lost_bet_ends_turn=True, neutral_merchants=False)
    assert position(rules="standard").rules == position().rules == Rules() == standard
    assert position(rules="guide").rules == guide
    assert position(rules=guide).to_dict()["rules"] == "guide"


def test_other_rules_are_written_in_full():
    written = {"max_steps": 1, "mosque_price": "one", "lost_bet_ends_turn": False, "neutral_merchants": True}
    assert position(rules={"max_steps": 1}).to_dict()["rules"] == written


@pytest.mark.parametrize(
    ("option", "value", "choices"),
    [
        ("max_steps", 4, "1 to 3"),
        ("max_steps", True, "1 to 3"),
        ("max_steps", 2.0, "1 to 3"),
        ("mosque_price", "two", "one, all"),
        ("lost_bet_ends_turn", 2, "True or False"),
        ("neutral_merchants", "no", "True or False"),
    ],
)
def test_a_wrong_option_names_itself_and_the_choices(option, value, choices):
    with pytest.raises(ValueError, match=rf"^rules\.{option}: .*{choices}"):
        Rules(**{option: value})


def test_a_layout_works_out_its_distances_and_hashes_by_its_rows():
    short = layout_of(NAMED["short"])
    assert [short.steps[15][place] for place in (15, 5, 7, 16)] == [0, 1, 3, 6]
    assert hash(short) == hash(read_layout("short")) != hash(layout_of(NAMED["long"]))

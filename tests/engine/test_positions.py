"""Positions: their defaults, and what is not possible on the table."""

import copy
import re

import numpy as np
import pytest

from istanbul_widget import State
from tests.support import after, all_cards_but, at, position

SMALL = ["fabric", "spice", "spice", "fruit", "jewelry"]
LARGE = ["fabric", "spice", "fruit", "jewelry", "jewelry"]


def test_only_players_are_required_and_every_key_is_written():
    player = {"merchant": 7, "stack": 4, "assistants": [], "family": 12, "capacity": 2, "rubies": 0}
    player |= {"goods": {"fabric": 0, "spice": 0, "fruit": 0, "jewelry": 0}, "tiles": [], "cards": []}
    assert State.from_dict({"players": [{}, {}]}).to_dict() == {
        "layout": "short",
        "rules": "standard",
        "round": 1,
        "current": 0,
        "players": [{**player, "lira": 2}, {**player, "lira": 3}],
        "governor": 8,
        "smuggler": 9,
        "neutrals": [14, 15, 16],
        "post": 0,
        "sultan": 5,
        "gem": 15,
        "discard": [],
        "small_market": [SMALL],
        "large_market": [LARGE],
    }


def test_a_turn_under_way_and_known_cards_add_keys():
    state = after(at(9, tiles=["red"], cards=["far"], known=[["far"]]), "call 8, roll 1 2")
    assert state.to_dict()["turn"] == {"phase": "red_tile", "then": ["encounters"], "call": 8, "dice": [1, 2]}
    assert state.to_dict()["known"] == [["far"], []]


def test_order_matters_only_in_the_discards_and_the_markets():
    a = position(assistants=[5, 2], tiles=["red", "blue"], cards=["gem", "far"], neutrals=[3, 2])
    b = position(assistants=[2, 5], tiles=["blue", "red"], cards=["far", "gem"], neutrals=[2, 3])
    assert (a, hash(a)) == (b, hash(b))
    assert position(discard=["gem", "far"]) != position(discard=["far", "gem"])


def test_numbers_from_numpy_become_plain_ones():
    assert type(position(lira=np.int64(7)).players[0].lira) is int


def test_a_state_is_immutable_and_shares_nothing_with_its_data():
    data = position(cards=["far"]).to_dict()
    untouched = copy.deepcopy(data)
    state = State.from_dict(data)
    assert data == untouched
    data["players"][0]["cards"].clear()
    state.legal_actions().clear()
    after(at(9), "call 3").chance_outcomes().clear()
    with pytest.raises(AttributeError):
        state.round = 2
    with pytest.raises(AttributeError):
        state.players[0].lira = 99
    assert state.to_dict() == untouched
    assert state.legal_actions()
    assert after(at(9), "call 3").chance_outcomes()


def test_states_and_players_say_briefly_what_they_are():
    state = position(rubies=6, lira=9, fruit=1, tiles=["blue", "red"], cards=["far"], current=1)
    assert repr(state) == "<State round 1, seat 1, move: rubies [6, 0]>"
    assert repr(after(state, "move 2, end")) == "<State round 1, won by [0]: rubies [6, 0]>"
    assert [repr(player) for player in state.players] == [
        "<Player at 7: rubies=6 lira=9 goods=0/0/1/0 of 2 stack=5 tiles=blue,red cards=1>",
        "<Player at 7: rubies=0 lira=3 goods=0/0/0/0 of 2 stack=4 cards=0>",
    ]


def refused(data, message):
    with pytest.raises(ValueError, match=f"^{re.escape(message)}"):
        State.from_dict(data)


@pytest.mark.parametrize("data", [None, [], "short", 3])
def test_a_position_is_a_dict(data):
    refused(data, f"position: expected a dict, not {data!r}")


@pytest.mark.parametrize("data", [{}, *({"players": each} for each in (None, 3, "ab", [], [{}], [{}] * 6))])
def test_there_are_two_to_five_players(data):
    refused(data, "players: expected a list of 2 to 5 players")


@pytest.mark.parametrize(
    ("field", "low", "high"),
    [
        ("round", 1, 1_000_000),
        ("current", 0, 1),
        ("governor", 1, 16),
        ("smuggler", 1, 16),
        ("post", 0, 4),
        ("sultan", 4, 11),
        ("gem", 12, 24),
        ("players[0].merchant", 1, 16),
        ("players[0].family", 1, 16),
        ("players[0].lira", 0, 1_000_000),
        ("players[0].rubies", 0, 1_000_000),
        ("players[0].capacity", 2, 5),
    ],
)
def test_a_number_is_whole_and_in_range(field, low, high):
    key = field.split(".")[-1]
    for value in (low, high):
        state = position(**{key: value})
        assert getattr(state.players[0] if "." in field else state, key) == value
    for value in (low - 1, high + 1, float(low), str(low), True, None):
        with pytest.raises(ValueError, match=re.escape(field)) as caught:
            position(**{key: value})
        assert str(caught.value) == f"{field}: expected a whole number from {low} to {high}, not {value!r}"


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("Ayşe", ": expected a dict"),
        ({"coins": 3}, ": unknown key 'coins'; the keys are merchant, stack, "),
        ({"goods": [1, 0, 0, 0]}, ".goods: expected a dict"),
        ({"goods": {"silk": 1}}, ".goods: unknown key 'silk'; the keys are fabric, spice, fruit, jewelry"),
        ({"goods": {"fruit": 3}}, ".goods.fruit: 3 is more than the wheelbarrow's capacity of 2"),
        ({"goods": {"fruit": -1}}, ".goods.fruit: expected a whole number"),
        ({"assistants": 2}, ".assistants: expected a list, not 2"),
        ({"assistants": [0]}, ".assistants: expected a whole number from 1 to 16"),
        ({"assistants": [2, 2]}, ".assistants: 2 is there twice"),
        ({"assistants": [1, 2, 3, 4, 5]}, ".assistants: 5 entries, but there can be at most 4"),
        ({"assistants": [1, 2, 3, 4, 5, 6], "tiles": ["blue"]}, ".assistants: 6 entries"),
        ({"assistants": [2], "stack": 4}, ".stack: 4 does not fit the assistants, which leave 3"),
        ({"assistants": [1, 2, 3], "stack": True}, ".stack: expected a whole number"),
        ({"tiles": "red"}, ".tiles: expected a list"),
        ({"tiles": ["pink"]}, ".tiles: 'pink' is not one of red, green, yellow, blue"),
        ({"tiles": ["red", "red"]}, ".tiles: red is there twice"),
        ({"cards": "far"}, ".cards: expected a list"),
        ({"cards": [["far"]]}, ".cards: ['far'] is not one of lira, good, "),
    ],
)
def test_an_impossible_player(player, message):
    refused({"players": [{}, player]}, f"players[1]{message}")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"dealer": 15}, "position: unknown key 'dealer'; the keys are layout, rules, "),
        (
            {"layout": "wide"},
            "layout: 'wide' is not one of short, long, in-order, random (for a new Game only) or 4 rows",
        ),
        ({"layout": "random"}, "layout: 'random' is not one of"),
        ({"layout": {}}, "layout: {} is not one of"),
        ({"layout": [[1, 2, 3, 4]] * 3}, "layout: expected 4 rows of 4 places, not [["),
        ({"layout": [[1, 2, 3]] * 4}, "layout: expected 4 rows of 4 places"),
        ({"layout": [1, 2, 3, 4]}, "layout: expected 4 rows of 4 places"),
        ({"layout": [[1, 2, 3, 4]] * 4}, "layout: 1 is there twice"),
        ({"layout": [[0, 2, 3, 4]] * 4}, "layout: expected a whole number from 1 to 16, not 0"),
        ({"rules": "house"}, "rules: 'house' is not one of standard, guide"),
        ({"rules": None}, "rules: None is not one of standard, guide"),
        ({"rules": {"steps": 1}}, "rules: unknown key 'steps'; the keys are max_steps, "),
        ({"rules": {"max_steps": 0}}, "rules.max_steps: expected a whole number from 1 to 3"),
        ({"neutrals": [2, 3, 4, 5]}, "neutrals: 4 entries, but there can be at most 3"),
        ({"neutrals": [2], "players": [{}] * 3}, "neutrals: only a game of 2 players has neutral merchants"),
        ({"discard": ["joker"]}, "discard: 'joker' is not one of"),
        (
            {"discard": ["gem"] * 2, "players": [{}, {"cards": ["gem"]}]},
            "cards: 3 'gem' cards are in hands and discard, but only 2",
        ),
        ({"players": [{"tiles": ["red"]}] * 5}, "tiles: 5 players hold a red tile, but only 4 exist"),
        ({"small_market": []}, "small_market: the top demand tile is missing"),
        ({"small_market": SMALL}, "small_market: no demand tile of this market shows ['fabric']"),
        ({"small_market": 1}, "small_market: expected a list, not 1"),
        ({"small_market": [["silk"]]}, "small_market: 'silk' is not one of"),
        ({"small_market": [LARGE]}, "small_market: no demand tile of this market shows ['fabric', "),
        ({"large_market": [LARGE, LARGE[::-1]]}, "large_market: the tile ['fabric', "),
        ({"known": [[], ["far"]]}, "known[1]: names a card that is not in that hand"),
        ({"known": [["joker"]]}, "known[0]: 'joker' is not one of"),
        ({"known": [[], [], []]}, "known: 3 entries"),
    ],
)
def test_an_impossible_table(table, message):
    refused({"players": [{}, {}], **table}, message)


BET = {"phase": "roll_bet", "then": ["encounters"]}
RED = {"phase": "red_tile", "then": ["encounters"]}


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ("action", "turn: expected a dict"),
        ({"step": 1}, "turn: unknown key 'step'"),
        ({"phase": "lunch"}, "turn.phase: 'lunch' is not one of move, "),
        ({"then": ["lunch"]}, "turn.then: 'lunch' is not one of move, "),
        ({"then": ["move"] * 5}, "turn.then: 5 entries"),
        ({"used": ["sultan"]}, "turn.used: 'sultan' is not one of governor, smuggler, recall"),
        ({"used": ["recall"] * 4}, "turn.used: 4 entries"),
        ({"follow_up": "far"}, "turn.follow_up: 'far' is not one of None, extra, "),
        ({**BET, "call": 2}, "turn.call: 2 is not one of 0, 3, "),
        ({**BET, "call": 13}, "turn.call: expected a whole number from 0 to 12"),
        ({**RED, "dice": [1, 7]}, "turn.dice: expected a whole number from 1 to 6"),
        ({**RED, "dice": [1, 1, 1]}, "turn.dice: 3 entries"),
        ({"phase": "draw"}, "turn: the phases ['draw'] cannot follow one another"),
        (RED, "turn: two dice lie on the table in the phase red_tile, and none otherwise"),
        ({"dice": [1, 2]}, "turn: two dice lie"),
        ({"call": 8}, "turn: a call stands only until its bet is paid"),
        (
            {"phase": "roll_neutral", "then": ["action"]},
            "turn: there is no neutral merchant here to send away",
        ),
        ({"phase": "assistant"}, "turn: an assistant already waits where one is to be left"),
        ({"phase": "family"}, "turn: the family member has not been sent"),
        ({"phase": "discard", "then": ["encounters"]}, "turn: nothing can be done in the phase discard"),
        (
            {"phase": "draw", "then": ["second_card", "discard", "encounters"]},
            "turn: there is no second card to take",
        ),
    ],
)
def test_an_impossible_turn(turn, message):
    refused(
        {"players": [{"merchant": 2, "assistants": [2]}, {"cards": all_cards_but("gem")}], "turn": turn},
        message,
    )


def test_the_caravansary_can_be_in_mid_draw_with_just_two_cards_left():
    state = after(at(6, cards=all_cards_but("gem", "far")), "take deck")
    assert State.from_dict(state.to_dict()) == state


@pytest.mark.parametrize(
    ("data", "ending"),
    [({"players": "two"}, "not 'two'"), ({"players": [{"lira": 10**5000}, {}]}, "a huge number")],
)
def test_an_error_shows_the_value_that_was_given(data, ending):
    with pytest.raises(ValueError, match=f" {ending}$"):
        State.from_dict(data)


def test_goods_cards_and_tiles_are_read_as_forgivingly_as_the_notation():
    typed = position(
        cards=["FAR"], tiles=[" Red "], large_market=[["Fabric", "ｓｐｉｃｅ", *["JEWELRY"] * 3]]
    )
    assert typed == position(
        cards=["far"], tiles=["red"], large_market=[["fabric", "spice", *["jewelry"] * 3]]
    )

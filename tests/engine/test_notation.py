"""Typed actions, and what is said when they cannot be taken."""

import pickle
from math import comb

import pytest

from istanbul_widget import Action, IllegalAction
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.actions.base import every
from istanbul_widget.engine.arguments import ARGUMENTS
from istanbul_widget.engine.goods import Goods
from istanbul_widget.engine.notation import MAX_LENGTH, parse
from tests.support import after, at, position

EXPECTED = "expected an Action or its notation, a Turn, or a sequence of them"


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_action_parses_back_from_its_text(kind):
    for action in every(kind):
        assert parse(str(action)) == [action]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MOVE 5", "move 5"),
        ("  move \t 5 ", "move 5"),
        ("ｍｏｖｅ　１２，ｌｅａｖｅ、end", "move 12, leave, end"),
        ("move 2; leave\nfill,, end,", "move 2, leave, fill, end"),
        ("sell jewelry Fabric spice", "sell fabric spice jewelry"),
        ("sell spice, fabric, end", "sell fabric spice, end"),
        ("gather 11, 2 5", "gather 2 5 11"),
        ("roll 5 2", "roll 2 5"),
        ("roll 5+2, roll 12", "roll 2 5, roll 6 6"),
        ("move tea house, move the TeaHouse, move 茶屋, move茶屋, move9", ", ".join(["move 9"] * 5)),
        (
            "send Sultan\u2019s Palace; send sultans palace; send Sultan\u00b4s Palace",
            "send 13, send 13, send 13",
        ),
        ("card far ｽﾙﾀﾝの宮殿。leave。", "card far 13, leave"),
        ("gather Tea House, Fabric Warehouse 5 大市場・噴水, end", "gather 2 5 7 9 10, end"),
        ("sell 2 fabric, 1 spice, 果物", "sell fabric fabric spice fruit"),
        ("draw Long Walk, discard 5 Lira, draw 遠出", "draw far, discard lira, draw far"),
        ("\ufeff# Friday\r\n1. move 2 # why, though; end\r\n\r\nend.\rmove 3", "move 2, end, move 3"),
        ("１．ｍｏｖｅ　２　＃　布、ｅｎｄ\n２。ｅｎｄ\n3)\nend 4.move 5", "move 2, end, end, move 5"),
        ("card good fruit, good fruit", "card good fruit, good fruit"),
    ],
)
def test_typing_is_forgiven(typed, meant):
    assert ", ".join(map(str, parse(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("", "it names no action"),
        (" , ", "it names no action"),
        ("mvoe 5", "no action starts with 'mvoe'; perhaps move"),
        ("5", "no action starts with '5'"),
        ("x" * 31, f"no action starts with '{'x' * 30}'"),
        ("move", "after 'move', expected a place (1 to 16, or its name)"),
        ("move 17", "after 'move', expected a place (1 to 16, or its name)"),
        ("move -1", "after 'move', expected a place (1 to 16, or its name)"),
        ("move Paris", "after 'move', expected a place (1 to 16, or its name)"),
        ("move 2 leave", "'leave' does not belong after 'move 2'; separate actions by commas"),
        ("take", "'take' is followed by one of deck, discard"),
        ("call 13", "after 'call', expected a number (3 to 12)"),
        ("catch 5 lira", "after 'catch', expected a seat (0 to 4)"),
        ("catch 1 ruby", "after 'catch', expected a reward (lira, card)"),
        ("sell silk", "after 'sell', expected a good (fabric, spice, fruit, jewelry)"),
        ("gather 2 2", "after 'gather', a place is named twice"),
        ("roll 13", "after 'roll', expected the faces of two dice, or their total (2 to 12)"),
        ("roll 1 2 3", "after 'roll', expected the faces of two dice"),
        ("sell fabric 2", "after 'sell', expected a good (fabric, spice, fruit, jewelry)"),
        ("discard unknown", "only a card that is drawn can be unknown; this one lies face up, so name it"),
        ("roll 3 7", "after 'roll', expected a die's face (1 to 6)"),
        pytest.param(
            "sell" + " spice" * 30, "no action has 31 words; separate actions by commas", id="wordy"
        ),
        pytest.param("end," * 250_001, "it is longer than 1,000,000 characters", id="huge"),
        (None, EXPECTED),
        ({"fill"}, EXPECTED),
        (b"fill", EXPECTED),
        pytest.param(10**5000, EXPECTED, id="huge number"),
    ],
)
def test_a_mistyped_action_says_what_was_expected_and_what_is_legal(typed, problem):
    with pytest.raises(IllegalAction, match=r"^Cannot read ") as caught:
        at(2).apply(typed)
    assert str(caught.value).endswith(f": {problem}. Legal now: skip, fill.")
    assert len(str(caught.value)) < 200
    assert (caught.value.refusal, caught.value.legal) == (None, tuple(at(2).legal_actions()))


def test_the_text_that_could_not_be_read_is_shown():
    with pytest.raises(IllegalAction, match=r"^Cannot read 'mvoe 5': "):
        position().apply("mvoe 5")


def test_a_bare_action_is_not_one():
    with pytest.raises(IllegalAction, match="expected an Action or its notation"):
        position().apply(Action())


def test_a_refusal_says_why_and_what_is_legal():
    with pytest.raises(IllegalAction) as caught:
        at(16, lira=12, cards=["lira"]).apply("buy")
    assert (
        str(caught.value) == "Cannot buy: a ruby costs 15 lira and seat 0 has 12. Legal now: skip, card lira."
    )
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.refusal, copy.legal) == (
        str(caught.value),
        caught.value.refusal,
        caught.value.legal,
    )


def test_a_long_list_of_legal_actions_is_cut_short():
    state = at(11, cards=["market"], capacity=5, fabric=5, spice=5, fruit=5, jewelry=5)
    with pytest.raises(
        IllegalAction, match=rf"[a-z] and {len(state.legal_actions()) - 40} more\.$"
    ) as caught:
        state.apply("end")
    assert str(caught.value).count(",") == 39


def test_nothing_is_legal_after_the_end():
    with pytest.raises(IllegalAction, match=r"the game is over\. Legal there: nothing\.$"):
        after(position(rubies=6, current=1), "move 2, end, move 3")


def test_actions_are_values():
    move, far = parse("move 5, card far 5")
    assert repr(move) == "<Action move 5>"
    assert move != far
    assert {move, far} == set(parse("card far 5, move 5"))


def test_an_error_names_what_was_given_and_the_goods_and_places_at_fault():
    for state, action, words in [
        (position(), 42, "Cannot read 42:"),
        (position(), "move 13", "the Sultan's Palace is"),
        (at(13), "deliver", "1 fabric, 1 spice, 1 fruit and 1 jewelry"),
    ]:
        with pytest.raises(IllegalAction, match=words):
            state.apply(action)


@pytest.mark.parametrize(
    ("most", "ending"), [(2, "Legal there: leave, end."), (1, "Legal there: leave and 1 more.")]
)
def test_a_long_list_of_legal_actions_is_cut(most, ending, monkeypatch):
    monkeypatch.setattr("istanbul_widget.engine.errors._MOST_LISTED", most)
    with pytest.raises(IllegalAction, match=f"{ending}$"):
        after(position(), "move 2, buy")


def test_text_is_read_up_to_its_limit():
    assert parse("end".ljust(MAX_LENGTH)) == parse("end")
    with pytest.raises(IllegalAction, match="longer than"):
        after(position(), "move 2".ljust(MAX_LENGTH + 1))


def test_every_gathering_and_every_selection_of_goods_can_be_listed():
    assert len(list(ARGUMENTS["origins"].values())) == sum(comb(16, size) for size in range(1, 6))
    assert list(Goods(1, 0, 2).parts()) == [Goods(a, 0, b) for a in (0, 1) for b in (0, 1, 2)]

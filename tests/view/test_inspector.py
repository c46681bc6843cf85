"""The inspector speaks the player's language, lists a card once, and marks the right place."""

import re
from typing import get_args

import pytest
from msgspec.structs import replace

from istanbul_widget.engine.phases import FollowUp, OnceATurn, Phase
from istanbul_widget.engine.rules import HOUSE_RULES
from istanbul_widget.game.tree import Node
from istanbul_widget.view.inspector import inspection
from istanbul_widget.view.viewpoint import Viewpoint
from tests.live.support import send, table_at
from tests.support import position


def texts(branches):
    for branch in branches:
        yield from (branch.label, *(text for _, text in branch.value), *texts(branch.children))


@pytest.mark.parametrize("rules", ["standard", "guide", dict.fromkeys(HOUSE_RULES, 3)])
def test_no_name_of_the_engines_is_shown(rules):
    start = position(rules=rules)
    states = [
        replace(start, phase=phase, then=(phase,), used=get_args(OnceATurn)) for phase in get_args(Phase)
    ]
    for state in states + [replace(start, follow_up=each) for each in get_args(FollowUp)]:
        tree = inspection(Viewpoint([Node(state, 0)], 0, ("甲", "乙"), "ja", frozenset({0, 1}))).tree
        assert [text for text in texts(tree) if re.search("[A-Za-z]", text)] == []


def test_a_card_taken_from_the_discards_is_listed_once():
    table = table_at(position(discard=["gem"]), "move 6, leave, take discard")
    table.step = len(table.game.history)
    players, *rest = send(table, "inspect")["tree"]
    assert str(players).count("card-gem") == 1
    assert [branch["field"] for branch in rest if "card-gem" in str(branch)] == ["discard"]


@pytest.mark.parametrize(
    ("actions", "place"),
    [
        ("send 5, collect, card post", "5"),
        ("send 5, collect, card family lira, card post", "5"),
        ("send 2, fill, extra spice", "2"),
    ],
)
def test_a_family_members_follow_up_is_drawn_where_it_acted(actions, place):
    table = table_at(position(cards=["family", "post"], tiles=["green"]), f"move 12, leave, {actions}")
    assert list(send(table, "inspect")["places"].keys() - {"6"}) == [place]

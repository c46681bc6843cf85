"""Letter case is forgiven alike in positions, saved games and lessons, and users' own text is kept."""

import json

import pytest

from istanbul_widget import Game, State
from istanbul_widget.record import dumps, loads
from istanbul_widget.teaching import read_course
from istanbul_widget.teaching.script import Script
from tests.record.games import STORED, wander
from tests.teaching.samples import lesson


def shouted(data, but=()):
    if isinstance(data, dict):
        return {key.upper(): each if key in but else shouted(each, but) for key, each in data.items()}
    if isinstance(data, list):
        return [shouted(each, but) for each in data]
    return data.upper() if isinstance(data, str) else data


def test_in_positions():
    game = wander(Game(3, "long", seed=1, rules={"mosque_price": "all"}), 300)
    for step in game.history:
        assert State.from_dict(shouted(step.state.to_dict())) == step.state


def test_in_a_saved_game():
    document = shouted(json.loads(STORED.read_bytes()), but=("name", "comments"))
    assert dumps(loads(json.dumps(document))) == STORED.read_text(encoding="utf-8")


def test_in_a_lesson():
    me = {"lira": 6, "goods": {"fabric": 2, "spice": 2}, "tiles": ["red"], "cards": ["far"]}
    goal = {"rubies": 1, "goods": {"fabric": 1}, "tiles": ["red"], "cards": ["far"]}
    data = {"lessons": [lesson(me, goal=goal, point=[11, "lira"], id="Week-1")]}
    [plain], [loud] = (read_course(each).lessons for each in (data, shouted(data, but=("title", "id"))))
    assert (loud.id, loud.title, loud.goal, loud.point) == ("Week-1", plain.title, plain.goal, plain.point)
    assert Script(loud).start == Script(plain).start


def test_a_key_in_two_cases_is_refused():
    with pytest.raises(ValueError, match=r"players\[0\].goods: the key 'Fruit' is there twice"):
        State.from_dict({"players": [{"goods": {"fruit": 1, "Fruit": 2}}, {}]})
    with pytest.raises(ValueError, match="the key 'Fruit' is there twice"):
        read_course(lesson(goal={"goods": {"fruit": 1, "Fruit": 2}}))

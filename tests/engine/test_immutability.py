"""A bot cannot change later games: nothing that a state holds, or shares with another, can be changed."""

from collections.abc import Mapping
from contextlib import suppress

import pytest
from msgspec import Struct

from istanbul_widget import Action
from tests.support import rule_case_steps

ATOMS = (int, float, str, bytes, type(None))
STATES = list({state.phase: state for state, _ in rule_case_steps()}.values())
ARGUMENTS = {"demand": (10,), "tile_price": ("red",), "distance": (1, 16), "of": ("fruit",)}


def members(value):
    """All public attributes, with what the methods return that need no argument but those above."""
    for name in dir(value):
        if not name.startswith("_") and name not in ("picture", "parts"):
            member = getattr(value, name)
            if not callable(member):
                yield member
                continue
            with suppress(TypeError):
                yield member(*ARGUMENTS.get(name, ()))


def changeable(value, depth):
    """Every object that can be changed, among those within so many steps of a value."""
    if isinstance(value, (*ATOMS, frozenset)) or not depth:
        return
    if not isinstance(value, tuple) and not (isinstance(value, Struct) and value.__struct_config__.frozen):
        yield value
    assert not hasattr(value, "__dict__"), value
    if isinstance(value, Mapping):
        parts = value.values()
    else:
        parts = value if isinstance(value, (tuple, list)) else members(value)
    for part in parts:
        yield from changeable(part, depth - 1)


@pytest.mark.parametrize("state", STATES[::3], ids=lambda state: state.phase)
def test_whatever_can_be_changed_is_a_copy_made_for_the_caller(state):
    def found():
        refusals = [state.refusal(action) for other in STATES for action in other.legal_actions()[:1]]
        return list(changeable((state, state.diff(STATES[0]), *refusals), 6))

    first, second = found(), found()
    assert first
    assert not set(map(id, first)) & set(map(id, second))


def test_no_attribute_can_be_assigned_or_deleted():
    state = STATES[0]
    me, action = state.players[0], state.legal_actions()[0]
    assert isinstance(action, Action)
    for value in (state, state.layout, state.rules, me, me.goods, action):
        for name in ("novel", *(name for name in dir(value) if not name.startswith("_"))):
            with pytest.raises(AttributeError):
                setattr(value, name, None)
            with pytest.raises(AttributeError):
                delattr(value, name)

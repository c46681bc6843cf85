"""A `State` as numbers, and numbers as actions, so that a trained policy can sit at the board."""

import numpy as np
from numpy.typing import NDArray

from ..._help import plain_signature
from ...engine import Action, State, checks
from ...engine.components import SETUPS
from ...engine.state import read_actions
from . import choices, features

__all__ = ["ACTION_NAMES", "action_mask", "action_of", "feature_names", "number_of", "observation"]

ACTION_NAMES = choices.NAMES


@plain_signature
def observation(state: State, seat: int | None = None) -> NDArray[np.float32]:
    """What a seat may see, as numbers from 0 to 1; by default, the player to act."""
    last = len(_checked(state).players) - 1
    return features.values(state, state.current if seat is None else checks.number("seat", seat, 0, last))


def feature_names(players: int = 2) -> tuple[str, ...]:
    """The name of each number of an `observation`, such as `me.lira` or `rival1.merchant.9`."""
    count = checks.number("players", players, min(SETUPS), max(SETUPS))
    return features.names(State.from_dict({"players": [{}] * count}))


@plain_signature
def action_mask(state: State) -> NDArray[np.int8]:
    """A 1 for the number of each legal decision. All are 0 while chance is to act, and after the end."""
    mask = np.zeros(len(ACTION_NAMES), np.int8)
    if not _checked(state).is_chance:
        mask[[choices.number_of(state, action) for action in state.legal_actions()]] = 1
    return mask


def action_of(state: State, number: object) -> Action:
    """The action that a number means in a state, legal or not."""
    return choices.action_of(_checked(state), checked_number(number))


def checked_number(number: object) -> int:
    """Reads an action's number, also from an array that holds just that."""
    if isinstance(number, np.ndarray) and number.size == 1:
        number = number.item()
    return checks.number("action", number, 0, len(ACTION_NAMES) - 1)


def number_of(state: State, action: Action | str) -> int:
    """The number of one legal decision, given as an `Action` or in notation."""
    actions = read_actions(_checked(state), action)
    if len(actions) != 1:
        raise ValueError(f"action: a number stands for one action, not for {len(actions)}")
    state.apply(actions[0])  # raises if it is not legal
    if state.is_chance:
        raise ValueError(f"action: {actions[0]} is up to chance, and only decisions have numbers")
    return choices.number_of(state, actions[0])


def _checked(state: State) -> State:
    if not isinstance(state, State):
        raise ValueError(f"state: expected a State, such as game.state, not {checks.brief(state)}")
    return state

"""Decisions as numbers."""

from itertools import combinations

from ...engine import Action, State
from ...engine.actions import KINDS
from ...engine.actions.base import every
from ...engine.actions.chance import Outcome
from ...engine.actions.errands import Gather
from ...engine.actions.markets import Sell
from ...engine.actions.rubies import Deliver
from ...engine.components import ASSISTANTS, SULTAN_TRACK

_MOST_ASSISTANTS = ASSISTANTS + 1


def _can_be_legal(action: Action) -> bool:
    if isinstance(action, Deliver):
        return action.goods.total <= SULTAN_TRACK.count("any")
    return not isinstance(action, Sell) or action.goods.total > 0


# Sets of places would take thousands of numbers, so a gathering names assistants by their order instead.
_Gathering = tuple[int, ...]
_CHOICES: tuple[Action | _Gathering, ...] = (
    *(
        action
        for kind in KINDS.values()
        if not issubclass(kind, (Outcome, Gather))
        for action in every(kind)
        if _can_be_legal(action)
    ),
    *(
        chosen
        for size in range(1, _MOST_ASSISTANTS + 1)
        for chosen in combinations(range(_MOST_ASSISTANTS), size)
    ),
)
_NUMBERS = {choice: number for number, choice in enumerate(_CHOICES)}
NAMES = tuple(
    str(choice)
    if isinstance(choice, Action)
    else " ".join([Gather.word, *(f"#{each + 1}" for each in choice)])
    for choice in _CHOICES
)


def number_of(state: State, action: Action) -> int:
    """The number of a legal decision."""
    if isinstance(action, Gather):
        return _NUMBERS[tuple(map(state.players[state.current].assistants.index, action.origins))]
    return _NUMBERS[action]


def action_of(state: State, number: int) -> Action:
    choice = _CHOICES[number]
    if isinstance(choice, Action):
        return choice
    waiting = state.players[state.current].assistants
    if choice[-1] >= len(waiting):
        raise ValueError(f"action: {number} gathers assistant {choice[-1] + 1}, but only {len(waiting)} wait")
    return Gather(tuple(waiting[index] for index in choice))

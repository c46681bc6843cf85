"""The error for an action that cannot be taken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import checks
from .words import explain

if TYPE_CHECKING:
    from .actions import Action
    from .refusals import Refusal
    from .state import State

_MOST_LISTED = 40


class IllegalAction(ValueError):
    """An action was mistyped or is not allowed now. Nothing was changed.

    `refusal` is the reason as data (`None` for a typing mistake), and `legal` holds what may be done instead.
    """

    refusal: Refusal | None = None
    legal: tuple[Action, ...] = ()


def refusal_error(state: State, action: Action, refusal: Refusal, name: str | None = None) -> IllegalAction:
    """Returns the error for an action that the rules refuse. `name` is the player's."""
    reason = explain(refusal, "en", name or f"seat {state.current}")
    error = _with_choices(state, f"Cannot {action}: {reason}.")
    error.refusal = refusal
    return error


def notation_error(state: State, text: object, problem: str) -> IllegalAction:
    """Returns the error for text that is not notation."""
    return _with_choices(state, f"Cannot read {checks.brief(text)}: {problem}.")


def _with_choices(state: State, message: str) -> IllegalAction:
    legal = tuple(state.legal_actions())
    shown = ", ".join(map(str, legal[:_MOST_LISTED])) or "nothing"
    more = f" and {len(legal) - _MOST_LISTED} more" if len(legal) > _MOST_LISTED else ""
    error = IllegalAction(f"{message} Legal now: {shown}{more}.")
    error.legal = legal
    return error

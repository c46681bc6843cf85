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

    `refusal` is the reason as data (`None` for a typing mistake), and `legal` holds what was legal there.
    """

    refusal: Refusal | None = None
    legal: tuple[Action, ...] = ()


def refusal_error(state: State, action: Action, refusal: Refusal) -> IllegalAction:
    """Returns the error for an action that the rules refuse."""
    reason = explain(refusal, "en", f"seat {state.current}")
    return illegal_action(state, f"Cannot {action}: {reason}.", refusal)


def notation_error(state: State, text: object, problem: str) -> IllegalAction:
    """Returns the error for text that is not notation."""
    return illegal_action(state, f"Cannot read {checks.brief(text)}: {problem}.")


def illegal_action(
    state: State, message: str, refusal: Refusal | None = None, *, is_now: bool = True
) -> IllegalAction:
    """Returns an error that lists the legal actions: of now, or of a point that earlier actions led to."""
    legal = tuple(state.legal_actions())
    shown = ", ".join(map(str, legal[:_MOST_LISTED])) or "nothing"
    more = f" and {len(legal) - _MOST_LISTED} more" if len(legal) > _MOST_LISTED else ""
    error = IllegalAction(f"{message} Legal {'now' if is_now else 'there'}: {shown}{more}.")
    error.legal, error.refusal = legal, refusal
    return error

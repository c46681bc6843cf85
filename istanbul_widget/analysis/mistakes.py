"""What kind of mistake a turn was, told from how it differs from the better one."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from ..engine import Action
from ..game import Step
from .plans import TurnPlan

Kind = Literal[
    "ruby", "idle", "tile", "extension", "assistants", "sale", "cards", "bet", "encounter", "route", "action"
]
KINDS: tuple[Kind, ...] = get_args(Kind)

_MISSED: dict[str, Kind] = {"tile": "tile", "extend": "extension"}
# What the choice of a place was about, if only one of two turns has such an action.
_ERRANDS: dict[str, Kind] = {
    "gather": "assistants",
    "sell": "sale",
    "card market": "sale",
    **dict.fromkeys(("card far", "card stay"), "cards"),
}
# What a difference at one and the same place is about. The first that applies counts.
_DETAILS: dict[str, Kind] = {
    **dict.fromkeys(("call", "keep", "four", "reroll"), "bet"),
    **dict.fromkeys(("sell", "card market"), "sale"),
    **dict.fromkeys(("gather", "recall", "card return"), "assistants"),
    **dict.fromkeys(("catch", "governor", "smuggler", "give"), "encounter"),
    **dict.fromkeys(("take deck", "take discard", "discard"), "cards"),
}


def kind_of(steps: Sequence[Step], better: TurnPlan) -> Kind:
    """Names the mistake in the steps from a decision to the turn's end, given a better way from there."""
    played = [step.action for step in steps if not step.is_chance]
    advised = [*better.actions, *better.if_lucky]
    mine, theirs = (each.players[steps[0].seat] for each in (steps[-1].state, better.end))
    if better.rubies > mine.rubies:
        return "ruby"
    if _acts(advised) and not _acts(played):
        return "idle"
    did, would = _words(played), _words(advised)
    if missed := _first(_MISSED, would - did):
        return missed
    if mine.merchant != theirs.merchant or _sendings(played) != _sendings(advised):
        return _first(_ERRANDS, did ^ would) or "route"
    differing = [*(Counter(played) - Counter(advised)), *(Counter(advised) - Counter(played))]
    has_cards = any(action.needs_card for action in differing)
    return _first(_DETAILS, _words(differing)) or ("cards" if has_cards else "action")


def _acts(actions: list[Action]) -> bool:
    """Whether a place's action is among these."""
    return any(action.places for action in actions)


def _words(actions: list[Action]) -> set[str]:
    return {action.word for action in actions}


def _sendings(actions: list[Action]) -> list[Action]:
    return [action for action in actions if action.word == "send"]


def _first(kinds: dict[str, Kind], words: set[str]) -> Kind | None:
    return next((kind for word, kind in kinds.items() if word in words), None)

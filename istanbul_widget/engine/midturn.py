"""The `turn` key of a position: what a state needs beyond the table when a turn is under way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from . import checks
from .components import CALLS, FACES, NEUTRAL_STARTS, POLICE_STATION, UNKNOWN
from .phases import STEPS, FollowUp, OnceATurn, Phase

if TYPE_CHECKING:
    from .state import State

_AT_START: dict[str, object] = {
    "phase": "move",
    "then": (),
    "used": (),
    "follow_up": None,
    "call": 0,
    "dice": (),
}
_BETS = ("roll_bet", "red_tile", "reroll_bet")

# Every order in which phases can wait for one another is the tail of one of these.
_LONGEST: list[tuple[str, ...]] = [
    ("over",),
    ("show",),
    ("family",),
    *(("draw", step) for step in STEPS),
    (*["roll_neutral"] * len(NEUTRAL_STARTS), "action"),
    ("draw", "second_card", "discard", "encounters"),
    ("draw", "discard", "encounters"),
    ("draw", "governor", "roll_governor", "encounters"),
    ("smuggler", "roll_smuggler", "encounters"),
    ("reveal_large", "encounters"),
    ("reveal_small", "encounters"),
    *((bet, "encounters") for bet in _BETS),
    *((bet, "black_market_good", "encounters") for bet in _BETS),
]
_AGENDAS = {agenda[start:] for agenda in _LONGEST for start in range(len(agenda))}


def write(state: State) -> dict[str, Any]:
    values = {key: getattr(state, key) for key, start in _AT_START.items() if getattr(state, key) != start}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def read(state: State, turn: object) -> State:
    data = {**_AT_START, **checks.record("turn", turn, _AT_START)}
    then, used = checks.items("turn.then", data["then"], 4), checks.items("turn.used", data["used"], 3)
    dice = checks.items("turn.dice", data["dice"], 2)
    state = replace(
        state,
        phase=checks.name("turn.phase", data["phase"], get_args(Phase)),
        then=tuple(checks.name("turn.then", phase, get_args(Phase)) for phase in then),
        used=tuple(sorted({checks.name("turn.used", each, get_args(OnceATurn)) for each in used})),
        follow_up=checks.name("turn.follow_up", data["follow_up"], (None, *get_args(FollowUp))),
        call=checks.choice("turn.call", checks.number("turn.call", data["call"], 0, CALLS[-1]), (0, *CALLS)),
        dice=tuple(sorted(checks.number("turn.dice", face, FACES[0], FACES[-1]) for face in dice)),
    )
    if problem := _contradiction(state):
        raise ValueError(f"turn: {problem}")
    return state


def _contradiction(state: State) -> str | None:
    me, agenda = state.players[state.current], (state.phase, *state.then)
    if agenda not in _AGENDAS:
        return f"the phases {list(agenda)} cannot follow one another"
    if len(state.dice) != (2 if state.phase == "red_tile" else 0):
        return "two dice lie on the table in the phase red_tile, and none otherwise"
    if state.call and state.phase not in _BETS:
        return "a call stands only until its bet is paid"
    if agenda.count("roll_neutral") > state.neutrals.count(me.merchant):
        return "there is no neutral merchant here to send away"
    if state.phase == "assistant" and me.merchant in me.assistants:
        return "an assistant already waits where one is to be left"
    if state.phase == "family" and me.family == POLICE_STATION:
        return "the family member has not been sent"
    if "second_card" in state.then and state.deck_size + len(state.discard) < 2:
        return "there is no second card to take"
    may_discard_unseen = state.phase in ("discard", "governor") and UNKNOWN in me.cards
    if not (state.is_over or may_discard_unseen or state.legal_actions()):
        return f"nothing can be done in the phase {state.phase}"
    return None

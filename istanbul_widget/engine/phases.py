"""Where in a turn a state can stand."""

from typing import Literal

Phase = Literal[
    # The five steps of a turn.
    "move",
    "assistant",
    "toll",
    "action",
    "encounters",
    # Decisions in the middle of an action or an encounter.
    "family",
    "second_card",
    "discard",
    "black_market_good",
    "red_tile",
    "governor",
    "smuggler",
    # Chance.
    "draw",
    "roll_bet",
    "reroll_bet",
    "roll_neutral",
    "roll_governor",
    "roll_smuggler",
    "reveal_large",
    "reveal_small",
    "over",
    # Chance at a real table, just before the end: leftover cards are shown.
    "show",
]

STEPS: frozenset[Phase] = frozenset({"move", "assistant", "toll", "action", "encounters"})
ACTING: frozenset[Phase] = frozenset({"action", "family"})
ROLLS: frozenset[Phase] = frozenset(
    {"roll_bet", "reroll_bet", "roll_neutral", "roll_governor", "roll_smuggler"}
)
REVEALS: frozenset[Phase] = frozenset({"reveal_large", "reveal_small"})
CHANCE: frozenset[Phase] = ROLLS | REVEALS | {"draw", "show"}

OnceATurn = Literal["governor", "smuggler", "recall"]
FollowUp = Literal["extra", "post", "sultan", "gem"]


def during(*phases: Phase) -> frozenset[Phase]:
    return frozenset(phases)

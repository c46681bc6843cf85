"""The four rule options and their presets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, structs

from . import checks

CHOICES: dict[str, tuple[object, ...]] = {
    "max_steps": (2, 1),
    "mosque_price": ("one", "all"),
    "lost_bet_ends_turn": (False, True),
    "neutral_merchants": (True, False),
}


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The readings of the rules in force. The defaults are the `standard` preset."""

    max_steps: int = 2
    mosque_price: Literal["one", "all"] = "one"
    lost_bet_ends_turn: bool = False
    neutral_merchants: bool = True

    def __post_init__(self) -> None:
        checks.number("rules.max_steps", self.max_steps, 1, 2)
        for option, choices in CHOICES.items():
            checks.choice(f"rules.{option}", getattr(self, option), choices)


PRESETS = {
    "standard": Rules(),
    "guide": Rules(max_steps=1, mosque_price="all", lost_bet_ends_turn=True, neutral_merchants=False),
}


def read_rules(value: object) -> Rules:
    """Rules from a preset's name, a dict of options, or `Rules` themselves."""
    if isinstance(value, Rules):
        return value
    if isinstance(value, Mapping):
        return Rules(**checks.record("rules", value, CHOICES))  # type: ignore[arg-type]
    return PRESETS[checks.choice("rules", value, PRESETS)]


def write_rules(rules: Rules) -> str | dict[str, object]:
    return next((name for name, preset in PRESETS.items() if preset == rules), structs.asdict(rules))

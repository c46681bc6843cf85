"""The rules that a table may choose: four options with their presets, and the house rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, structs

from . import checks
from .components import SETUPS

# The options, each with its value in the standard rules and in the guide's.
CHOICES: dict[str, tuple[object, ...]] = {
    "max_steps": (2, 1),
    "mosque_price": ("one", "all"),
    "lost_bet_ends_turn": (False, True),
    "neutral_merchants": (True, False),
}
# The numbers that a table may change, each with the least and the most allowed.
HOUSE_RULES: dict[str, tuple[int, int]] = {
    "toll": (1, 10),
    "fee": (1, 10),
    "catch_reward": (1, 10),
    "extension_price": (1, 20),
    "rubies_to_end": (1, 7),
    "max_steps": (1, 3),
}


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The rule options and house rules in force. The defaults are the `standard` preset, as printed.

    - `max_steps`: how far a merchant may move, 1 to 3
    - `mosque_price`: whether `"one"` or `"all"` of the goods that a tile shows are paid
    - `lost_bet_ends_turn`: whether a lost bet at the Tea House ends the turn before its encounters
    - `neutral_merchants`: whether a game of two has them
    - `toll`: the lira due to each other merchant at a place, 1 to 10
    - `fee`: what the governor, the smuggler and the green and yellow tiles each ask, 1 to 10
    - `catch_reward`: the lira for catching a family member, 1 to 10
    - `extension_price`: the Wainwright's price, 1 to 20
    - `rubies_to_end`: the rubies that start the last round, 1 to 7; with `None` the number of players decides

    Raises `ValueError`, naming what is allowed.
    """

    max_steps: int = 2
    mosque_price: Literal["one", "all"] = "one"
    lost_bet_ends_turn: bool = False
    neutral_merchants: bool = True
    toll: int = 2
    fee: int = 2
    catch_reward: int = 3
    extension_price: int = 7
    rubies_to_end: int | None = None

    def __post_init__(self) -> None:
        for name, value in structs.asdict(self).items():
            if not (name == "rubies_to_end" and value is None):
                structs.force_setattr(self, name, _read_rule(name, value))


def _read_rule(name: str, value: object) -> object:
    """Returns a rule's value as plain data, which can be saved. NumPy's numbers and booleans cannot."""
    field = f"rules.{name}"
    if name in HOUSE_RULES:
        return checks.number(field, value, *HOUSE_RULES[name])
    return checks.flag(field, value) if True in CHOICES[name] else checks.name(field, value, CHOICES[name])


PRESETS = {
    "standard": Rules(),
    "guide": Rules(max_steps=1, mosque_price="all", lost_bet_ends_turn=True, neutral_merchants=False),
}


def rubies_to_end(rules: Rules, players: int) -> int:
    """Returns the rubies that start the last round at a table of so many players."""
    return rules.rubies_to_end or SETUPS[players].rubies_to_end


def house_rules(rules: Rules) -> dict[str, int]:
    """Returns the numbers that are as in neither preset."""
    return {
        name: getattr(rules, name)
        for name in HOUSE_RULES
        if all(getattr(rules, name) != getattr(preset, name) for preset in PRESETS.values())
    }


def read_rules(value: object) -> Rules:
    """Returns rules from a preset's name, a dict of options and house rules, or `Rules` themselves."""
    if isinstance(value, Rules):
        return value
    if isinstance(value, Mapping):
        given = checks.record("rules", value, Rules.__struct_fields__)
        return Rules(**given)  # type: ignore[arg-type]
    return PRESETS[checks.name("rules", value, PRESETS)]


def write_rules(rules: Rules) -> str | dict[str, object]:
    """Returns a preset's name, or else the four options and the house rules that are not as printed."""
    options = {name: getattr(rules, name) for name in CHOICES} | house_rules(rules)
    return next((name for name, preset in PRESETS.items() if preset == rules), options)

"""What a saved game holds, and its limits. Files of every version must stay readable for ever."""

from typing import Any, Literal

from msgspec import Struct

from ..engine.rules import Rules, house_rules

FORMAT = "istanbul-widget game"
VERSION = 2  # the newest that can be read

MAX_BYTES = 20_000_000
MAX_STEPS = 200_000  # in all lines together


class Part(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A misspelt key is refused, since ignoring it would lose what it holds."""


class SavedSeat(Part, kw_only=True):
    name: str | None = None
    bot: str | None = None


class Standing(Part, kw_only=True):
    """Where the game stands, for whoever reads the file without replaying it."""

    round: int
    rubies: list[int]
    winners: list[int] = []


class SavedMarks(Part, kw_only=True):
    highlight: list[int] = []
    arrows: list[list[int]] = []


class SavedVariation(Part, kw_only=True):
    """Parts from line `parent` after `fork` steps. The main line is 0, and variations count from 1."""

    parent: int
    fork: int
    turns: list[str]
    comments: dict[str, str] = {}
    marks: dict[str, SavedMarks] = {}


class Current(Part, kw_only=True):
    line: int
    step: int


class SavedGame(Part, kw_only=True):
    format: str
    version: int
    players: list[SavedSeat]
    rules: str | dict[str, Any]
    seed: int
    dice: Literal["auto", "manual"]
    standing: Standing | None = None
    start: dict[str, Any]
    turns: list[str]
    comments: dict[str, str] = {}
    marks: dict[str, SavedMarks] = {}
    variations: list[SavedVariation] = []
    current: Current | None = None


def lowest_version(rules: Rules, *, has_marks: bool, has_unknown_cards: bool) -> int:
    """Returns the oldest version that can hold a game, so that older releases open all that they can."""
    return 2 if has_marks or has_unknown_cards or house_rules(rules) else 1


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"too large: a saved game may have at most {MAX_BYTES:,} bytes")


def check_steps(steps: int) -> None:
    if steps > MAX_STEPS:
        raise ValueError(f"too long: a saved game may have at most {MAX_STEPS:,} steps, variations included")

"""Which judge this is, and what it was trained for."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from ..engine.rules import Rules, house_rules
from .ladder import LEVELS


@cache
def judge_name() -> str:
    """Returns the strongest level and a digest of the weights, so that each training has its own name."""
    weights = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("master/*.npz")))
    return f"{LEVELS[-1]} {sha256(weights).hexdigest()[:8]}"


def untrained_rules(rules: Rules) -> list[str]:
    """Returns the names of the house rules in force that the training did not meet."""
    return list(house_rules(rules))

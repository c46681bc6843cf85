"""Opponents, and their judgement of positions and turns."""

from importlib import import_module
from typing import TYPE_CHECKING

from .judgement import Turn, action_values, evaluate, rank_turns
from .ladder import LEVELS, create

if TYPE_CHECKING:
    from .rollout_table import rollout

__all__ = ["LEVELS", "Turn", "action_values", "create", "evaluate", "rank_turns", "rollout"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads `rollout` when it is first used, since it brings in pandas and joblib."""
        if name != "rollout":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(".rollout_table", __name__).rollout

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

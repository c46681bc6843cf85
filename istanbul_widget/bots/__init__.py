"""Opponents, and their judgement of positions and turns."""

from .judgement import Turn, action_values, evaluate, rank_turns
from .ladder import LEVELS, create

__all__ = ["LEVELS", "Turn", "action_values", "create", "evaluate", "rank_turns"]

"""Opponents, and their judgement of positions and turns."""

from .ladder import LEVELS, create

__all__ = ["LEVELS", "create"]

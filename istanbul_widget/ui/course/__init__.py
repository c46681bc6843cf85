"""The course on the real board: a map of lessons, a card beside the board, and a coached game."""

from .learn import learn
from .school import School

__all__ = ["School", "learn"]

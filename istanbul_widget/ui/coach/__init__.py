"""The coach on a board: its hints, and the questions that it puts before a slip."""

from .adviser import Adviser, may_ask
from .watch import Watch

__all__ = ["Adviser", "Watch", "may_ask"]

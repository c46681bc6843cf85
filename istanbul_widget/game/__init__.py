"""One game in time: who plays, the dice, the history and its variations."""

from .game import Game
from .seats import Bot, BotError, Seat
from .tree import Step
from .variations import Variation

__all__ = ["Bot", "BotError", "Game", "Seat", "Step", "Variation"]

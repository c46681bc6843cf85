"""The rules of Istanbul. Nothing here knows about notebooks, time or random generators."""

from .actions import Action
from .errors import IllegalAction
from .player import Player
from .rules import Rules
from .state import State

__all__ = ["Action", "IllegalAction", "Player", "Rules", "State"]

"""The review on a board: its progress, its page, and going back to a key moment."""

from . import commands
from .reviewer import Reviewer

__all__ = ["Reviewer", "commands"]

"""The coach: hints on request, and a word before a costly slip. Both use only what the seat may see."""

from .hints import Hint, hinting
from .slips import Slip, watching

__all__ = ["Hint", "Slip", "hinting", "watching"]

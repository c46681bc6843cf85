"""The coach: hints on request, and a question before a costly slip. Both use only what the seat may see."""

from .hints import Hint, find_hint
from .slips import Slip, find_slips

__all__ = ["Hint", "Slip", "find_hint", "find_slips"]

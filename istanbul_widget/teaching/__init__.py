"""Lessons as data, the coach and the rules reference."""

from .authoring import lesson_from
from .reading import read_course

__all__ = ["lesson_from", "read_course"]

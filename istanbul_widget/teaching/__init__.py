"""Lessons as data, a class's results, the coach and the rules reference."""

from .authoring import lesson_from
from .classroom.gathering import gather
from .reading import read_course

__all__ = ["gather", "lesson_from", "read_course"]

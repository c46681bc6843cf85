"""Lessons as data, a class's results, the coach and the rules reference."""

from .authoring import lesson_from
from .classroom.gathering import gather
from .course import built_in_chapter
from .reading import read_course

__all__ = ["built_in_chapter", "gather", "lesson_from", "read_course"]

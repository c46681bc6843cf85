"""The messages of a course."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, cast

from ..commands import Short
from ..messages import Message

if TYPE_CHECKING:
    from ..table import Table
    from .school import School


def _school(table: Table) -> School | None:
    """Any table can be sent any message."""
    return cast("School", table) if hasattr(table, "studies") else None


class OpenLesson(Message, tag="open_lesson"):
    id: Short

    def handle(self, table: Table) -> None:
        if school := _school(table):
            school.open_lesson(self.id)


class Navigate(Message, tag="course"):
    to: Literal["map", "board", "game"]

    def handle(self, table: Table) -> None:
        school = _school(table)
        if school and self.to == "game":
            school.play_game()
        elif school:
            school.studies.progress.refresh()
            school.shows_map = self.to == "map" or school.game is None


class Help(Message, tag="lesson"):
    ask: Literal["hint", "take_back"]
    revision: str

    def handle(self, table: Table) -> None:
        school = _school(table)
        if school and school.attempt and self.revision == school.revision:
            (school.studies.ask_for_hint if self.ask == "hint" else school.attempt.take_back)()

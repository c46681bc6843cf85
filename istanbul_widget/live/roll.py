"""The teacher's screen for a class that joins by link."""

from time import monotonic
from typing import Protocol

from ..teaching.lesson import Course
from ..view.roll import Standing, roll_view
from .company import Door
from .inviting import Inviting
from .protocol import FreeName, View, WithdrawLink
from .screen import Handlers, Settings


class ClassDoor(Door, Protocol):
    course: Course
    is_open: bool
    link_changes: int

    def standings(self) -> list[Standing]: ...

    def withdraw(self) -> None:
        """Sends everybody away, and makes a new link."""

    def free(self, name: str) -> bool:
        """Lets another browser go on under a learner's name. Returns whether there is such a learner."""


class RollScreen:
    def __init__(self, door: ClassDoor, settings: Settings) -> None:
        self._door, self._settings = door, settings
        self._inviting = Inviting(settings, lambda: door if door.is_open else None, lambda: None)
        self._inviting.is_shown = True

    def handlers(self) -> Handlers:
        if not self._door.is_open:
            return {}
        return {
            **self._inviting.handlers(),
            WithdrawLink: lambda _: self._door.withdraw(),
            FreeName: lambda message: self._door.free(message.name),
        }

    def fill(self, view: View) -> None:
        door = self._door
        view.roll = roll_view(door.course, door.standings(), monotonic(), self._settings.lang)
        view.inviting = self._inviting.view(door.link_changes) if door.is_open else None

"""What the host's own code points at on one board, and the place that the page last pointed at in turn."""

from dataclasses import dataclass

from ..game.marks import NO_MARKS, Marks
from ..view.pointing import PointingView
from .protocol import Select
from .screen import Handlers


@dataclass
class Pointing:
    """It belongs to a viewer: unlike a step's marks, it stays as the game moves on, and is never saved."""

    marks: Marks = NO_MARKS
    selected: int | None = None
    is_assigned: bool = False  # whether the host set `selected`, and not a click
    is_listened_to: bool = False  # whether the host's code waits for a place to be chosen

    def handlers(self) -> Handlers:
        return {Select: lambda message: self.note_chosen(message.place)}

    def note_chosen(self, place: int) -> None:
        self.selected, self.is_assigned = place, False

    def assign(self, place: int | None) -> None:
        self.selected, self.is_assigned = place, True

    def view(self) -> PointingView | None:
        """Shows the selection only if the host's code uses it, so that ordinary play leaves no trace."""
        shown = self.selected if self.is_assigned or self.is_listened_to else None
        if self.marks or shown or self.is_listened_to:
            return PointingView(self.marks, shown, self.is_listened_to)
        return None

"""What the host's own code points at on the board."""

from ..game.marks import Marks
from .parts import ViewPart


class PointingView(ViewPart):
    """With `selects_first`, a click on a place only selects it, and it takes another to play there."""

    marks: Marks
    selected: int | None
    selects_first: bool

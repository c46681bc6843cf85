"""The records of an exported replay."""

from ..drawing.scene import Scene
from .game import GameView
from .log import LogEntry
from .parts import ViewPart
from .timeline import TimelineView


class ReplayStart(ViewPart):
    """What all steps share."""

    art: str
    turns: list[LogEntry]
    timeline: TimelineView


class ReplayStep(ViewPart):
    """`turns` are the steps at which the previous and the next turn begin."""

    game: GameView
    narrow: Scene
    turns: tuple[int, int]

"""Drawing rings and arrows by hand on the step that a viewer is shown."""

from ..game import Game
from ..game.marks import NO_MARKS, toggled
from .cursor import Cursor
from .protocol import EraseMarks, ToggleMark
from .screen import Handlers


def marking_handlers(game: Game, cursor: Cursor) -> Handlers:
    def toggle(message: ToggleMark) -> None:
        with game.changing():
            cursor.node.marks = toggled(cursor.node.marks, message.origin, message.place)

    def erase(_: EraseMarks) -> None:
        with game.changing():
            cursor.node.marks = NO_MARKS

    return {ToggleMark: toggle, EraseMarks: erase}

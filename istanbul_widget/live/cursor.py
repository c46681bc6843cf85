"""Where in a game one viewer stands, and whether it has asked to see the hand there."""

from ..game import Game
from ..game.tree import Node, turn_of


class Cursor:
    """Follows the game, unless it was sent to a past step that is still on the current line."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._past: Node | None = None
        self.jumps = 0  # how often it was sent somewhere else
        self._hand_shown_in: tuple[int, int] | None = None

    @property
    def node(self) -> Node:
        tree = self._game.tree
        return self._past if self._past and tree.on_line(self._past) else tree.tip

    @property
    def is_past(self) -> bool:
        return self.node is not self._game.tree.tip

    @property
    def shows_hand(self) -> bool:
        return self._hand_shown_in == turn_of(self.node)

    def seek(self, step: int | None = None) -> None:
        """Goes to a step; without one, or past the last, to the game as it stands."""
        line, before = self._game.tree.line, self._past
        self._past = line[step] if step is not None and step < len(line) - 1 else None
        self.jumps += self._past is not before
        self.catch_up()

    def show_hand(self, show: bool) -> None:
        self._hand_shown_in = turn_of(self.node) if show else None

    def catch_up(self) -> None:
        """Forgets a step that has left the line, and a hand whose turn is no longer shown.

        Otherwise an undo that came back to that turn would turn the hand up unasked.
        """
        if not self.is_past:
            self._past = None
        if not self.shows_hand:
            self._hand_shown_in = None

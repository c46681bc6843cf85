"""Playing a click, and taking it back."""

from collections.abc import Callable, Sequence

from ..engine import Action, IllegalAction, State
from ..engine.state import read_actions
from ..game.tree import Node, Step, Tree
from ..view.viewpoint import Viewpoint
from .access import Access
from .consent import Consent
from .cursor import Cursor
from .match import Match
from .protocol import Act, Redo, ShowHand, Undo, UndoKind
from .screen import Handlers
from .takebacks import Takeback, redo_point, undo_point


class Moves:
    def __init__(
        self,
        match: Match,
        access: Callable[[], Access],
        cursor: Cursor,
        viewpoint: Callable[[], Viewpoint],
        consent: Consent,
    ) -> None:
        self._match, self._game, self._access, self._consent = match, match.game, access, consent
        self._cursor, self._viewpoint = cursor, viewpoint

    def handlers(self) -> Handlers:
        return {Act: self._act, Undo: self._undo, Redo: self._redo, ShowHand: self._show_hand}

    def undo_kind(self) -> UndoKind | None:
        """Says whether there is a click to take back, and who is asked first."""
        point = self._undo_point()
        if point and self._consent.is_needed_for(point):
            return "consent" if self._consent.may_ask else None
        return ("ask" if point.shows_future else "free") if point else None

    def redo_point(self) -> Node | None:
        return None if self._cursor.is_past else redo_point(self._game, self._seats())

    def try_out(self, actions: Sequence[Action]) -> None:
        """Plays a turn from the step shown, as far as it goes. In a variation of it the bots wait."""
        tip, was_past = self._game.tree.tip, self._cursor.is_past
        for action in actions:
            node = self._cursor.node
            self._play(str(action))
            if self._cursor.node is node:  # as before a roll of real dice
                break
        if was_past and self._game.tree.tip is not tip and any(seat.bot for seat in self._game.players):
            self._match.set_paused(True)

    def _undo_point(self) -> Takeback | None:
        if self._cursor.is_past:
            return None
        return undo_point(self._game, self._seats(), past_people=bool(self._consent.others))

    def _seats(self) -> frozenset[int]:
        """Says whose clicks may be taken back: one's own, or while trying a line among bots, anybody's."""
        played = self._access().played_seats(self._game)
        is_trying = not played and self._viewpoint().acts
        return frozenset(range(len(self._game.players))) if is_trying else played

    def _act(self, message: Act) -> None:
        self._play(message.action)

    def _play(self, notation: str) -> None:
        """Plays from the step shown; from a past one, any move but the line's own starts a variation."""
        viewpoint, game = self._viewpoint(), self._game
        if not viewpoint.acts or not is_one_seats_choice(viewpoint.node.state, notation):
            return
        if repeated := _end_of_repeat(game.tree, viewpoint.step, notation):
            self._cursor.seek(repeated)
            return
        if game.players[viewpoint.state.current].bot and not viewpoint.state.is_chance:
            self._match.set_paused(True)  # or the bots would run away with the line that is being tried
        game.apply(notation, at=viewpoint.step if viewpoint.is_past else None)
        self._cursor.seek()

    def _undo(self, _: Undo) -> None:
        point = self._undo_point()
        if point and self._consent.is_needed_for(point):
            self._consent.ask(point)
        elif point:
            with self._game.changing():
                self._game.tree.take_back(point.node)

    def _redo(self, _: Redo) -> None:
        if node := self.redo_point():
            with self._game.changing():
                self._game.tree.go_to(node)

    def _show_hand(self, message: ShowHand) -> None:
        self._cursor.show_hand(message.show and self._viewpoint().shares_screen)


def _end_of_repeat(tree: Tree, step: int, notation: str) -> int | None:
    """Returns the step that a click and its dice lead to, if it only repeats the current line."""
    actions = read_actions(tree.line[step].state, notation)
    following = tree.line[step + 1 : step + 1 + len(actions)]
    if [node.action for node in following if isinstance(node, Step)] != actions:
        return None
    step += len(actions)
    while step < tree.tip.number and tree.line[step].state.is_chance:
        step += 1
    return step


def is_one_seats_choice(seen: State, notation: str) -> bool:
    """Checks a click against what the viewer sees, so that a refusal tells nothing of a face-down hand."""
    state = seen
    try:
        for action in read_actions(state, notation):
            if (state.current, state.is_chance) != (seen.current, seen.is_chance):
                return False
            state = state.apply(action)
    except IllegalAction:
        return False
    return True

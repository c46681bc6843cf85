"""Variations and comments: listing them for a viewer, and changing them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.game import MAX_COMMENT
from ..game.seats import check_text
from ..game.tree import Node, Step, turn_of
from ..game.variations import Variation, first_nodes
from ..view.log import log_entries
from ..view.variations import CommentView, LineView, VariationsPage
from ..view.viewpoint import Viewpoint
from .concealment import concealed_run
from .cursor import Cursor
from .match import Match
from .protocol import ChangeLine, LeaveVariation, ListLines, RestoreLine, SetComment
from .screen import Handlers, Notice


class _Deletion(NamedTuple):
    first: Step
    position: int  # among its siblings


class Lines:
    """The page names a line or a step by a number from `ids`, which no other line or step is ever given."""

    def __init__(
        self, match: Match, cursor: Cursor, viewpoint: Callable[[], Viewpoint], ids: Iterator[int]
    ) -> None:
        self._match, self._game, self._cursor = match, match.game, cursor
        self._viewpoint, self._ids = viewpoint, ids
        self._ends: dict[int, Node] = {}  # by a line's id, where it ended when it was last listed
        self._commented: dict[int, Node] = {}  # by a comment's id
        self._comment_ids: dict[int, int] = {}  # by `id(node)`, since equal steps may stand on two lines
        self._deleted: _Deletion | None = None

    def handlers(self) -> Handlers:
        return {
            ListLines: self._list,
            ChangeLine: self._change,
            LeaveVariation: self._leave_variation,
            RestoreLine: self._restore,
            SetComment: self._comment,
        }

    def fork(self) -> Node | None:
        """Returns where the current line parts from the one that was really played, if it does."""
        tree = self._game.tree
        node = tree.played_end()
        while isinstance(node, Step) and not tree.on_line(node):
            node = node.parent
        return None if node is tree.tip else node

    def _leave_variation(self, _: LeaveVariation) -> None:
        if (fork := self.fork()) and (end := self._game.tree.played_end()):
            if all(seat.bot for seat in self._game.players):
                self._match.set_paused(True)
            with self._game.changing():
                self._game.tree.go_to(end)
            self._cursor.seek(fork.number)

    def _list(self, _: ListLines) -> VariationsPage:
        viewpoint, tree = self._viewpoint(), self._game.tree
        listed = {id(end): line_id for line_id, end in self._ends.items()}
        current, played = tree.tip.line_start(), tree.played_end()
        lines, parents, index_of = list[LineView](), list[int](), dict[int, int]()
        self._ends = {}
        for index, first in enumerate(first_nodes(tree.root)):
            nodes = list(_main_line_from(first))
            known = (listed[id(node)] for node in reversed(nodes) if id(node) in listed)
            line = _line_view(viewpoint, next(known, None) or next(self._ids), nodes)
            line.is_current = first is current
            line.is_played = line.holds_played = nodes[-1] is played
            self._ends[line.id] = nodes[-1]
            lines.append(line)
            parents.append(index_of[id(first.parent)] if isinstance(first, Step) else 0)
            index_of |= dict.fromkeys(map(id, nodes), index)
        _add_up_branches(lines, parents)
        return VariationsPage(lines, self._comment_view(self._cursor.node), self._can_restore())

    def _comment_view(self, node: Node) -> CommentView:
        if id(node) not in self._comment_ids:
            self._comment_ids[id(node)] = next(self._ids)
            self._commented[self._comment_ids[id(node)]] = node
        return CommentView(self._comment_ids[id(node)], node.number, node.comment, MAX_COMMENT)

    def _change(self, message: ChangeLine) -> None:
        game, end = self._game, self._ends.get(message.line)
        if end is None or not end.is_in_the_game():
            raise Notice(self._viewpoint().say("study.line_gone"))
        first = end.line_start()
        variation = Variation(game, first)
        if message.how == "delete" and variation.is_main:
            raise Notice(self._viewpoint().say("study.main_line_stays"))
        if all(seat.bot for seat in game.players) and message.how != "promote":
            self._match.set_paused(True)  # or the bots would play on from the line that is being looked at
        if message.how == "delete" and isinstance(first, Step):
            self._deleted = _Deletion(first, first.parent.children.index(first))
        getattr(variation, message.how)()
        if message.how == "switch":
            self._cursor.seek()

    def _can_restore(self) -> bool:
        """Whether the deleted line's fork is still there, and its move has not been played there anew."""
        first = self._deleted and self._deleted.first
        return first is not None and first.parent.is_in_the_game() and not first.parent.child(first.action)

    def _restore(self, _: RestoreLine) -> None:
        if self._deleted and self._can_restore():
            (first, position), self._deleted = self._deleted, None
            with self._game.changing():
                siblings = first.parent.children
                first.parent.children = (*siblings[:position], first, *siblings[position:])

    def _comment(self, message: SetComment) -> None:
        node = self._commented.get(message.id)
        if node and node.comment != message.text:
            with self._game.changing():
                node.comment = check_text("comment", message.text, MAX_COMMENT)


def _main_line_from(node: Node) -> Iterator[Node]:
    yield node
    while node.children:
        node = node.children[0]
        yield node


def _add_up_branches(lines: list[LineView], parents: list[int]) -> None:
    """Counts into each line what parts from it. A line is listed after the one that it parts from."""
    for line, parent in reversed(list(zip(lines, parents, strict=True))[1:]):
        lines[parent].branches += 1 + line.branches
        lines[parent].comments += line.comments
        lines[parent].holds_played |= line.holds_played


def _line_view(viewpoint: Viewpoint, line_id: int, nodes: list[Node]) -> LineView:
    first, end = nodes[0], nodes[-1]
    fork = first.parent if isinstance(first, Step) else first
    text = _told(viewpoint, fork, nodes) if isinstance(first, Step) else ""
    rubies = [player.rubies for player in end.state.players]
    steps, comments = end.number - fork.number, sum(node.is_annotated for node in nodes)
    return LineView(line_id, fork.number, fork.state.round, steps, text, rubies, comments=comments)


def _told(viewpoint: Viewpoint, fork: Node, nodes: list[Node]) -> str:
    """Tells the turn in which a line parts, from its start on the line that it parts from."""
    turn = [fork]
    while isinstance(start := turn[0], Step) and turn_of(start.parent) == turn_of(fork):
        turn.insert(0, start.parent)
    for node in nodes:
        if turn_of(turn[-1]) != turn_of(fork):
            break
        turn.append(node)
    return log_entries(viewpoint, concealed_run(turn, viewpoint.face_up)[-1], 1)[0].text

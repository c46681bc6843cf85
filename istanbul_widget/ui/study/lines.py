"""Variations and comments on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from ...game.game import MAX_COMMENT
from ...game.seats import check_text
from ...game.tree import Node, Step
from ...game.variations import Variation, first_nodes
from ..access import turn_of
from ..messages import AboutGame, Message
from ..view import Sight, log

if TYPE_CHECKING:
    from ..table import Table


class Line(Struct, rename="camel"):
    """A line of play. `text` tells the turn in which it parts, and `rubies` are those at its end."""

    fork: int
    round: int
    steps: int
    text: str
    rubies: list[int]
    is_current: bool


class Comment(Struct):
    """`node` tells the step from others of its number, should the line change while one is typing."""

    node: str
    step: int
    text: str
    most: int = MAX_COMMENT


class Lines(Struct):
    """The main line comes first."""

    revision: str
    lines: list[Line]
    comment: Comment


class ListLines(Message, tag="lines"):
    def handle(self, table: Table) -> Lines | None:
        sight = table.sight()
        if sight is None:
            return None
        node = sight.node
        lines = [_line(sight, first) for first in first_nodes(sight.game.tree.root)]
        return Lines(table.revision, lines, Comment(_name(node), node.number, node.comment))


class ChangeLine(AboutGame, tag="change_line"):
    line: Annotated[int, Meta(ge=0)]
    how: Literal["switch", "promote", "delete"]

    def act(self, table: Table, sight: Sight) -> None:
        variations = sight.game.variations
        if table.is_host and self.line < len(variations):
            getattr(variations[self.line], self.how)()
            if self.how == "switch":
                table.step = sight.game.tree.tip.number


class SetComment(Message, tag="comment"):
    node: str
    text: str

    def handle(self, table: Table) -> None:
        if not table.game or not table.is_host:
            return
        root, text = table.game.tree.root, check_text("comment", self.text, MAX_COMMENT)
        node = next((each for each in (root, *root.descendants()) if _name(each) == self.node), None)
        if node and node.comment != text:
            with table.game.changing():
                node.comment = text


def _name(node: Node) -> str:
    return f"{node.number}.{id(node):x}"


def _line(sight: Sight, first: Node) -> Line:
    variation, end = Variation(sight.game, first), first.main_end()
    fork = first.parent if isinstance(first, Step) else first
    text = log.lines(sight, _end_of_turn(first), 1)[0].text if isinstance(first, Step) else ""
    rubies = [player.rubies for player in end.state.players]
    return Line(fork.number, fork.state.round, end.number - fork.number, text, rubies, variation.is_current)


def _end_of_turn(step: Step) -> Step:
    while step.children and turn_of(step) == turn_of(step.parent):
        step = step.children[0]
    return step

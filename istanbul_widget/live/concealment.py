"""Copies of a game's steps with the hidden cards taken out, for a viewpoint to hold."""

from collections.abc import Sequence
from numbers import Integral

from ..engine import checks
from ..engine.actions.chance import Draw
from ..engine.components import UNKNOWN
from ..engine.hands import concealed
from ..game import Game, excerpts
from ..game.tree import Node, Step, Tree


def face_up_seats(game: Game, hands: object) -> frozenset[int]:
    """Reads `hands`: all, none, or some seats. `None` opens them after the end, and with real dice."""
    count = len(game.players)
    if hands is None:
        hands = game.dice == "manual" or excerpts.reaches_the_end(game.tree.root)
    if isinstance(hands, (list, tuple, set, frozenset, range)):
        return frozenset(checks.number("hands", seat, 0, count - 1) for seat in hands)
    if isinstance(hands, Integral) and not isinstance(hands, bool):
        raise ValueError(
            f"hands: expected True, False or a list of seats, such as [1], not {checks.brief(hands)}"
        )
    return frozenset(range(count) if checks.flag("hands", hands) else ())


def concealed_run(nodes: Sequence[Node], face_up: frozenset[int]) -> list[Node]:
    """Copies nodes that follow one another. The first copy has no parent."""
    copies: list[Node] = []
    _extend(copies, nodes, face_up)
    return copies


def _extend(copies: list[Node], nodes: Sequence[Node], face_up: frozenset[int]) -> None:
    for node in nodes:
        state = concealed(node.state, face_up)
        if copies and isinstance(node, Step):
            is_secret = isinstance(node.action, Draw) and node.seat not in face_up
            copy: Node = Step(copies[-1], Draw(UNKNOWN) if is_secret else node.action, state)
        else:
            copy = Node(state, node.number)
        copy.comment, copy.marks = node.comment, node.marks
        copies.append(copy)


class ConcealedLine:
    """The current line as it looks with some hands face up. Only steps that are new to it are copied."""

    def __init__(self, face_up: frozenset[int]) -> None:
        self._face_up = face_up
        self._originals: list[Node] = []
        self._copies: list[Node] = []

    def follow(self, tree: Tree) -> Sequence[Node]:
        kept = len(self._originals)
        while kept and not tree.on_line(self._originals[kept - 1]):
            kept -= 1
        del self._originals[kept:], self._copies[kept:]
        for original, copy in zip(self._originals, self._copies, strict=True):
            copy.comment, copy.marks = original.comment, original.marks
        self._originals += tree.line[kept:]
        _extend(self._copies, tree.line[kept:], self._face_up)
        return self._copies

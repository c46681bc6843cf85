"""The steps of a game, as a tree with one current line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from .. import _lazy
from ..engine import Action, State
from . import dice
from .marks import NO_MARKS, Marks
from .seats import Seat


class Node:
    """A state that the game has reached. Of its children, the first is the main line."""

    __slots__ = (
        "__weakref__",
        "children",
        "comment",
        "counts",
        "marks",
        "number",
        "seats",
        "state",
        "visited",
    )

    def __init__(self, state: State, number: int = 0, counts: dice.Counts = dice.NO_COUNTS) -> None:
        self.state = state
        self.number = number
        self.counts = counts
        self.comment = ""
        self.marks = NO_MARKS
        self.seats: tuple[Seat, ...] = ()  # of a root: who plays, so that a step can draw their names
        self.children: tuple[Step, ...] = ()
        self.visited: Step | None = None  # the child that the current line last went through

    @property
    def is_annotated(self) -> bool:
        return bool(self.comment or self.marks)

    def child(self, action: Action) -> Step | None:
        return next((child for child in self.children if child.action == action), None)

    def grow(self, action: Action) -> Step:
        """The child for an action, made last among its siblings if it is new. Raises `IllegalAction`."""
        step = self.child(action)
        if step is None:
            step = Step(self, action)
            self.adopt(step)
        return step

    def adopt(self, step: Step, *, replacing: bool = False) -> None:
        """Adds a child. If `replacing`, it takes the place of one that was taken back here.

        What was taken back stays as a variation only if it holds comments, marks or forks.
        """
        old = self.visited
        if old is None or not (replacing and old.is_taken_back):
            self.children += (step,)
            return
        studied = any(each.is_annotated or len(each.children) > 1 for each in (old, *old.descendants()))
        children = tuple(step if child is old else child for child in self.children)
        self.children = (*children, old) if studied else children

    def descendants(self) -> Iterator[Step]:
        """Every step below, parents first and main lines first."""
        waiting = list(reversed(self.children))
        while waiting:
            step = waiting.pop()
            yield step
            waiting += reversed(step.children)

    def main_end(self) -> Node:
        """Where the main line from here ends."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    def line_start(self) -> Node:
        """Returns the first node of the line that this one stands on: the root, or a variation's first."""
        node = self
        while isinstance(node, Step) and node.parent.children[0] is node:
            node = node.parent
        return node

    def is_in_the_game(self) -> bool:
        """Whether the way here from the root is whole: no step of it has been deleted or replaced."""
        node = self
        while isinstance(node, Step):
            if node.parent.child(node.action) is not node:
                return False
            node = node.parent
        return True


class Step(Node):
    """An entry of a history: `action`, by `seat` or by chance in its turn, led from `before` to `state`.

    `number` counts from 1, so that `game.at(step.number)` is `step.state`. `comment` and `marks` are what
    `game.comment` and `game.mark` have put on it.
    """

    __slots__ = ("action", "is_taken_back", "parent")

    def __init__(self, parent: Node, action: Action, state: State | None = None) -> None:
        """Plays the action, unless it is given the `state` that follows."""
        counts = dice.counted(parent.counts, parent.state)
        super().__init__(parent.state.apply(action) if state is None else state, parent.number + 1, counts)
        self.parent = parent
        self.action = action
        self.is_taken_back = False

    @property
    def before(self) -> State:
        """The state in which the action was taken."""
        return self.parent.state

    @property
    def seat(self) -> int:
        """The seat whose turn it was."""
        return self.before.current

    @property
    def round(self) -> int:
        """The round in which the action was taken."""
        return self.before.round

    @property
    def is_chance(self) -> bool:
        """Whether it was a roll, a draw or a new demand tile, and not a decision."""
        return self.before.is_chance

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return (self.number, self.action, self.state) == (other.number, other.action, other.state)

    def __hash__(self) -> int:
        return hash((self.number, self.action, self.state))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles a step without its neighbours, which would draw in the whole game and be too deep."""
        parent = self.parent
        return _detached, (parent.state, parent.number, parent.counts, self.action, self.comment, self.marks)

    def __str__(self) -> str:
        return str(self.action)

    def __repr__(self) -> str:
        return f"<Step {self.number}, round {self.round}, seat {self.seat}: {self.action}>"

    def _repr_svg_(self) -> str:
        return _lazy.step_picture(self).svg


def turn_of(node: Node) -> tuple[int, int]:
    """Returns the round and the seat of the turn that a node stands in. They only rise along a line."""
    return node.state.round, node.state.current


def _detached(
    before: State, number: int, counts: dice.Counts, action: Action, comment: str, marks: Marks = NO_MARKS
) -> Step:
    step = Step(Node(before, number, counts), action)
    step.comment, step.marks = comment, marks
    return step


class Tree:
    """All lines of a game. `line[n]` is the node after `n` steps of the current one."""

    def __init__(self, start: State) -> None:
        self.root = Node(start)
        self.line: list[Node] = [self.root]
        self.moves = 0  # how often the current line has changed; unlike a game's revision, not for a comment
        self.played: Node | None = None  # a node of the line that was played, once another has been promoted

    @property
    def tip(self) -> Node:
        return self.line[-1]

    def played_end(self) -> Node | None:
        """Returns the end of the line that was really played; `None` if that has been deleted."""
        played = self.played or self.root
        return played.main_end() if played.is_in_the_game() else None

    def on_line(self, node: Node) -> bool:
        return node.number < len(self.line) and self.line[node.number] is node

    def go_to(self, node: Node) -> None:
        """Makes the way to a node the current line."""
        way: list[Step] = []
        while isinstance(node, Step) and not self.on_line(node):
            way.append(node)
            node.parent.visited, node.is_taken_back = node, False
            node = node.parent
        self.line[node.number + 1 :] = reversed(way)
        self.moves += 1

    def take_back(self, node: Node) -> None:
        """Goes back along the current line. Steps that lead on to a line that was only left are spared."""
        for step in reversed(self.line[node.number + 1 :]):
            if isinstance(step, Step):
                step.is_taken_back = not step.children or step.children[0].is_taken_back
        self.go_to(node)

    def flattened(self) -> tuple[list[tuple[int, Action, str]], int, str]:
        """The steps as (parent's index, action, comment), the tip's index, and the start's comment.

        The root has index 0. Unlike the nodes, this pickles at any depth.
        """
        indexes, steps = {id(self.root): 0}, []
        for step in self.root.descendants():
            steps.append((indexes[id(step.parent)], step.action, step.comment))
            indexes[id(step)] = len(steps)
        return steps, indexes[id(self.tip)], self.root.comment

    def __reduce__(self) -> tuple[object, ...]:
        steps = list(self.root.descendants())
        visited = [step.parent.visited is step for step in steps]
        taken_back = [index for index, step in enumerate(steps, 1) if step.is_taken_back]
        played = next((index for index, step in enumerate(steps, 1) if step is self.played), 0)
        marks = [(index, node.marks) for index, node in enumerate((self.root, *steps)) if node.marks]
        return _regrown, (self.root.state, *self.flattened(), visited, taken_back, played, marks)


def _regrown(
    start: State,
    steps: list[tuple[int, Action, str]],
    tip: int,
    comment: str,
    visited: list[bool],
    taken_back: Sequence[int] = (),
    played: int = 0,
    marks: Sequence[tuple[int, Marks]] = (),
) -> Tree:
    """Builds the tree that `Tree.__reduce__` took apart."""
    tree = Tree(start)
    tree.root.comment = comment
    nodes = [tree.root]
    for (parent, action, text), was_visited in zip(steps, visited, strict=True):
        step = nodes[parent].grow(action)
        step.comment = text
        if was_visited:
            step.parent.visited = step
        nodes.append(step)
    tree.go_to(nodes[tip])
    tree.played = nodes[played] if played else None
    for index in taken_back:
        cast("Step", nodes[index]).is_taken_back = True
    for index, drawn in marks:
        nodes[index].marks = drawn
    return tree

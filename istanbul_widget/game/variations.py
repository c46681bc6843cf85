"""The lines of a game's tree, to list, switch to, promote and delete."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..engine import Action
from .tree import Node, Step

if TYPE_CHECKING:
    from .game import Game


@dataclass(frozen=True, eq=False, repr=False)
class Variation:
    """A line from where it parts from another to its end. The main line parts from none."""

    _game: Game
    _first: Node

    @property
    def fork(self) -> int:
        """The number of steps that it shares with the line from which it parts."""
        return max(0, self._first.number - 1)

    @property
    def actions(self) -> tuple[Action, ...]:
        """Its own actions, from the fork on."""
        actions, node = [], self._first.main_end()
        while isinstance(node, Step) and node.number > self.fork:
            actions.append(node.action)
            node = node.parent
        return tuple(reversed(actions))

    @property
    def is_main(self) -> bool:
        """Whether it is the main line."""
        node = self._first
        while isinstance(node, Step) and node.parent.children[:1] == (node,):
            node = node.parent
        return node is self._game.tree.root

    @property
    def is_current(self) -> bool:
        """Whether the game stands on this line, past its last fork."""
        tip = self._game.tree.tip
        if not self._game.tree.on_line(self._first) and not self.is_main:
            return False  # at once, so that asking every line costs no walk for each
        while isinstance(tip, Step) and tip is not self._first and tip.parent.children[0] is tip:
            tip = tip.parent
        return tip is self._first or (self.is_main and not isinstance(tip, Step))

    def last_node(self) -> Node:
        self._check_alive()
        return self._first.main_end()

    def switch(self) -> None:
        """Makes it the current line: `history`, `at` and `state` then follow it."""
        with self._game.changing():
            self._check_alive()
            self._game.tree.go_to(self._first.main_end())

    def promote(self) -> None:
        """Makes it the main line."""
        with self._game.changing():
            self._check_alive()
            node, tree = self._first, self._game.tree
            tree.played = tree.played or tree.root.main_end()
            while isinstance(node, Step):
                node.parent.children = (node, *_siblings(node))
                node = node.parent

    def delete(self) -> None:
        """Removes it, with the variations that part from it. If it was current, its parent line is now."""
        with self._game.changing():
            self._check_alive()
            first, tree = self._first, self._game.tree
            if self.is_main or not isinstance(first, Step):
                raise ValueError("variation: the main line cannot be deleted; promote another one first")
            first.parent.children = _siblings(first)
            if first.parent.visited is first:
                first.parent.visited = None
            if tree.on_line(first):
                tree.go_to(first.parent.main_end())

    def _check_alive(self) -> None:
        if not self._first.is_in_the_game():
            raise ValueError("variation: it is no longer part of the game")

    def __repr__(self) -> str:
        actions = self.actions
        opening = ", ".join(map(str, actions[:4])) + (", ..." if len(actions) > 4 else "")
        title = "Main line" if self.is_main else f"Variation from step {self.fork}"
        length = "1 step" if len(actions) == 1 else f"{len(actions)} steps"
        return f"<{title}{' (current)' if self.is_current else ''}, {length}: {opening}>"


def _siblings(step: Step) -> tuple[Step, ...]:
    return tuple(child for child in step.parent.children if child is not step)


def first_nodes(root: Node) -> tuple[Node, ...]:
    """Where each line begins: the main line at the root, then the others in the order of their forks."""
    forks = [step for step in root.descendants() if step.parent.children[0] is not step]
    return (root, *sorted(forks, key=lambda step: step.number))


def variations(game: Game) -> tuple[Variation, ...]:
    return tuple(Variation(game, first) for first in first_nodes(game.tree.root))

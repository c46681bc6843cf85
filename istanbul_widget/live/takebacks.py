"""Undo and redo on a board: by clicks, and back to a person's decision."""

from typing import NamedTuple

from ..game import Game
from ..game.tree import Node, Step


class Takeback(NamedTuple):
    """`shows_future` if a roll, a draw or a reveal is taken back, which will then come the same again.

    `is_others` if another seat's decision is.
    """

    node: Node
    shows_future: bool
    is_others: bool


def _same_click(step: Step) -> bool:
    """Whether a step was played by the click that played the one before it."""
    earlier = step.parent
    if not isinstance(earlier, Step):
        return False
    if step.action.word == "leave":
        return earlier.before.phase == "move"
    return (earlier.action.word, step.action.word) == ("skip", "end")


def undo_point(game: Game, seats: frozenset[int], *, past_people: bool = False) -> Takeback | None:
    """Finds the node before the last click of one of these seats, unless another person decided since.

    Where they can be asked, it goes `past_people` too.
    """
    node, shows_future, is_others = game.tree.tip, False, False
    while isinstance(node, Step) and seats:
        if node.is_chance and game.dice == "auto":
            shows_future = True
        elif node.seat in seats or node.is_chance:
            click = node.parent if _same_click(node) else node
            return Takeback(click.parent if isinstance(click, Step) else click, shows_future, is_others)
        elif game.players[node.seat].bot is None and not past_people:
            return None
        else:
            is_others = True
        node = node.parent
    return None


def redo_point(game: Game, seats: frozenset[int]) -> Node | None:
    """Finds the node after the click that was taken back, and whatever dice and bots then did."""
    tip = game.tree.tip
    if not tip.children or tip.state.current not in seats:
        return None
    node = tip.visited or tip.children[0]
    while node.children:
        step = node.visited or node.children[0]
        by_a_bot = game.players[step.seat].bot is not None and step.seat not in seats
        by_itself = game.dice == "auto" if step.is_chance else by_a_bot
        if not by_itself and not _same_click(step):
            break
        node = step
    return node

"""One seat's turn as master values it: the mover picks what is best for itself, and chance is averaged."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from msgspec import Struct

from ...engine import Player, State
from ..forecast import start_of_turn
from ..graph import Batch, Graph, SearchNode, Value
from ..rule_of_thumb import judge_last_round
from ..slices import GLANCE, JUDGING, Work
from .glance import SharedPart, judge_ends, shared_part
from .network import TableNetwork

HASTE = 0.003  # the chance of winning that a turn is worth, so that a seat races on when all is decided
DECIMALS = 9
_ABOUT_TO_FINISH = 2  # turns still needed
_CHANCE_A_TURN = 0.5  # times p(1 - p): about what a turn is worth at a chance of p


def chances_of(value: Value) -> tuple[float, ...]:
    return value[: len(value) // 2]


def turns_of(value: Value) -> tuple[float, ...]:
    return value[len(value) // 2 :]


def worth(value: Value, seat: int) -> float:
    """Returns what a seat makes as high as it can: its chance, less a trifle for each turn that it needs."""
    return round(value[seat] - HASTE * value[len(value) // 2 + seat], DECIMALS)


def may_finish(start: State, guess: Value) -> bool:
    """Returns whether a turn may be the mover's last, so that no place should go untried."""
    return start.is_last_round or turns_of(guess)[start.current] < _ABOUT_TO_FINISH


def next_start(end: State) -> State | None:
    """Returns the start of the turn after the one that ends here, unless the game is over."""
    following = (end.current + 1) % len(end.players)
    if end.is_last_round and not following:
        return None
    return start_of_turn(end, following, end.round + (not following))


class _EndKey(Struct, frozen=True, gc=False):
    me: Player
    shared: SharedPart


class TableGraph(Graph):
    """A graph whose nodes have a `value` for the whole table.

    A node's `cost` is its worth to the mover, turned round and scaled so that a difference is about in turns.
    """

    _turn_worth = 1.0

    def position_key(self, state: State) -> _EndKey:
        return _EndKey(state.players[state.current], shared_part(state))

    def scale_at(self, value: Value) -> None:
        """Sets the unit of costs to what a turn is worth in a position of this value."""
        chance = value[self.origin.current]
        self._turn_worth = _CHANCE_A_TURN * chance * (1 - chance) + HASTE

    def set_value(self, node: SearchNode, value: Value) -> None:
        node.value, node.cost = value, -worth(value, self.origin.current) / self._turn_worth

    def back_up(self, node: SearchNode) -> None:
        """Gives a choice or a lottery its value from its children's."""
        if node.odds:
            columns = zip(*[child.value for child in node.children], strict=True)
            self.set_value(node, tuple([sum(map(mul, node.odds, column)) for column in columns]))
        else:
            best = node.best()
            node.value, node.cost = best.value, best.cost


def assign_values(network: TableNetwork, graphs: Sequence[TableGraph]) -> Work[None]:
    """Gives a value to every node of graphs that are complete."""
    ends = (
        (key.shared, node.state) for graph in graphs for key, node in graph.positions.items() if node.state
    )
    values = iter((yield from judge_ends(network, ends)))
    for graph in graphs:
        is_last_turn = graph.origin.is_last_round and not graph.depth
        for node in graph.positions.values():
            value = next(values)
            graph.set_value(node, _with_standing(value, node.state) if is_last_turn and node.state else value)
            yield JUDGING if is_last_turn else 4 * GLANCE
        for node in graph.inner:
            graph.back_up(node)
            yield (20 if node.odds else 4) * GLANCE + len(node.children) * GLANCE


def _with_standing(value: Value, end: State) -> Value:
    """Puts the mover's final standing in the place of its turns: if it cannot win, it plays for its rank."""
    (standing,) = judge_last_round([Batch(end, end.current, [end])])
    index = len(end.players) + end.current
    return (*value[:index], standing, *value[index + 1 :])

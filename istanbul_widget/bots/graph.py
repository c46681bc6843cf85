"""All the ways in which one turn can go, as a graph of choices and chances that ends in positions."""

from __future__ import annotations

from collections.abc import Callable, Container, Generator, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import Action, State
from ..engine.actions.bets import settled
from ..engine.actions.turn import End
from ..engine.components import CARDS, PLACES
from ..engine.phases import CHANCE
from . import odds
from .options import lines, sensible

# How many cards stand for the deck at a turn's first draw, its second, and so on.
THOROUGH = (len(CARDS), 4, 1)
SKETCHY = (2, 2, 1)
SLICE = 200  # positions judged between two yields

Plan = tuple[Action, ...]


class SearchNode:
    """A choice among `children`, a lottery if it has `odds`, or the position that a turn ends in.

    A position has a `state`, in which the mover is still `current`. Its children, once a search has looked,
    are the choices of the mover's next turn. `cost` is in the mover's turns still needed: less is better.
    """

    __slots__ = ("children", "cost", "depth", "guess", "odds", "state")

    def __init__(
        self,
        children: Sequence[SearchNode] = (),
        odds: Sequence[float] = (),
        state: State | None = None,
        depth: int = 0,
    ) -> None:
        self.children = children
        self.odds = odds
        self.state = state
        self.depth = depth
        self.cost = self.guess = 0.0

    def best(self) -> SearchNode:
        return min(self.children, key=lambda child: child.cost)

    def pooled(self) -> float:
        """What the children's costs come to."""
        if self.odds:
            return sum([chance * child.cost for chance, child in zip(self.odds, self.children, strict=True)])
        return min([child.cost for child in self.children])


class Batch(NamedTuple):
    """States to be judged for one seat. What its rivals hold is read once, from `origin`."""

    origin: State
    seat: int
    states: Sequence[State]


# For each state of each batch, how many more turns the seat needs to hold enough rubies.
Judge = Callable[[Sequence[Batch]], list[float]]


class Graph:
    """Grows nodes for one seat's turn. Dice are always weighed exactly; cards, as `draws` says."""

    def __init__(self, origin: State, draws: tuple[int, ...] = SKETCHY, depth: int = 0) -> None:
        self.origin = origin
        self.draws = draws
        self.depth = depth
        self.positions: dict[Hashable, SearchNode] = {}
        self.payouts: dict[State, SearchNode] = {}  # every lost bet comes to the same
        self.unjudged: list[SearchNode] = []
        self.unpooled: list[SearchNode] = []  # children come before their parents

    def node(self, state: State) -> SearchNode:
        return self._choice(self.options(state))

    def after(self, state: State, actions: Sequence[Action]) -> SearchNode:
        """The node that legal actions lead to."""
        for action in actions:
            if type(action) is End:
                return self._position(state)
            after = action.play(state, state.players[state.current])
            if after.current != state.current or after.is_over:
                return self._cut_short(state, after)
            state = after
        return self.node(state)

    def options(self, state: State) -> list[SearchNode]:
        """The positions and lotteries that the mover can reach by choices alone."""
        found: list[SearchNode] = []
        self._gather(state, found)
        return found

    def towards(self, arrivals: dict[int, list[State]], places: int) -> list[SearchNode]:
        """The options at the first few places of `arrivals`."""
        chosen = list(arrivals.values())[:places]
        return [node for states in chosen for state in states for node in self.options(state)]

    def _gather(self, state: State, found: list[SearchNode]) -> None:
        if state.phase in CHANCE:
            self._chance(state, found)
        elif state.phase == "red_tile":
            found += [self.after(state, [action]) for action in state.legal_actions()]
        else:
            me = state.players[state.current]
            for action in sensible(state):
                if type(action) is End:
                    found.append(self._position(state))
                else:
                    self._gather(action.play(state, me), found)

    def _chance(self, state: State, found: list[SearchNode]) -> None:
        if state.phase in ("roll_governor", "roll_smuggler", "roll_neutral"):
            self._gather(odds.sent_away(state), found)
        elif state.phase in ("roll_bet", "reroll_bet"):
            found.append(self._bet(state))
        else:
            found.append(self._uncovered(state))

    def _uncovered(self, state: State) -> SearchNode:
        """A card drawn, or a demand tile revealed: there are half as many kinds of those."""
        me, draws = state.players[state.current], self.draws
        count = draws[0] if state.phase == "draw" else max(1, draws[0] // 2)
        self.draws = draws[1:] or draws
        outcomes = [(self.node(each.play(state, me)), chance) for each, chance in odds.sampled(state, count)]
        self.draws = draws
        return self._lottery(outcomes)

    def _bet(self, state: State) -> SearchNode:
        me = state.players[state.current]
        paid = {total: self._paid(state, total) for total, _ in odds.totals(state.call)}
        plain = self._lottery([(paid[total], chance) for total, chance in odds.totals(state.call)])
        if state.phase == "reroll_bet" or "red" not in me.tiles:
            return plain
        bent = odds.totals_with_red_tile(state.call)
        return self._lottery([(self._choice([paid[total], plain]), chance) for total, chance in bent])

    def _paid(self, state: State, total: int) -> SearchNode:
        after = settled(state, state.players[state.current], total)
        if after.current != state.current or after.is_over:
            return self._cut_short(state, after)
        node = self.payouts.get(after)
        if node is None:
            node = self.payouts[after] = self.node(after)
        return node

    def _cut_short(self, before: State, after: State) -> SearchNode:
        """A lost bet has ended the turn."""
        players = before.seating(after.players[before.current])
        return self._position(replace(before, players=players, call=0, dice=()))

    def _position(self, state: State) -> SearchNode:
        key = (
            state.players[state.current],
            state.gem,
            state.sultan,
            state.post,
            state.small_market[0],
            state.large_market[0],
            state.discard[-1:],
        )
        node = self.positions.get(key)
        if node is None:
            node = self.positions[key] = SearchNode((), (), state, self.depth)
            self.unjudged.append(node)
        return node

    def _choice(self, children: list[SearchNode]) -> SearchNode:
        return children[0] if len(children) == 1 else self._inner(SearchNode(children))

    def _lottery(self, outcomes: list[tuple[SearchNode, float]]) -> SearchNode:
        children, chances = zip(*outcomes, strict=True)
        return children[0] if len(children) == 1 else self._inner(SearchNode(children, chances))

    def _inner(self, node: SearchNode) -> SearchNode:
        self.unpooled.append(node)
        return node


def appraise(graphs: Sequence[Graph], judge: Judge) -> None:
    """Gives a cost to every node that has none yet."""
    batches = [
        Batch(graph.origin, graph.origin.current, [node.state for node in graph.unjudged if node.state])
        for graph in graphs
        if graph.unjudged
    ]
    costs = iter(judge(batches) if batches else ())
    for graph in graphs:
        for node in graph.unjudged:
            node.cost = node.guess = next(costs)
        for node in graph.unpooled:
            node.cost = node.pooled()
        graph.unjudged, graph.unpooled = [], []


def grown(
    graph: Graph, judge: Judge, given: Sequence[Plan] = (), places: Container[int] = PLACES
) -> Generator[None, None, dict[Plan, SearchNode]]:
    """The judged node of each given line, and of each sensible one that ends as no other does."""
    nodes: dict[Plan, SearchNode] = {}
    shortest: dict[SearchNode, Plan] = {}
    for line in [*given, *lines(graph.origin, places)]:
        if line in nodes:
            continue
        node = nodes[line] = graph.after(graph.origin, line)
        if line not in given and len(line) < len(shortest.setdefault(node, line)):
            shortest[node] = line
        if len(graph.unjudged) > SLICE:
            appraise([graph], judge)
            yield
    appraise([graph], judge)
    return {line: node for line, node in nodes.items() if line in given or shortest[node] == line}

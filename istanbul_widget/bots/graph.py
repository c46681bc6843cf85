"""All the ways in which one turn can go, as a graph of choices and chances that ends in positions."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Action, Player, State
from ..engine.actions.bets import pay_out_bet
from ..engine.actions.turn import End
from ..engine.components import CARDS, PLACES, Card
from ..engine.goods import Goods
from ..engine.phases import CHANCE
from . import odds
from .options import CardOrders, lines, sensible
from .slices import CALLING_A_JUDGE, GLANCE, JUDGING, SLICE, Work, chunks, empty

# How many cards stand for the deck at a turn's first draw, its second, and so on.
THOROUGH = (len(CARDS), 4, 1)
SKETCHY = (2, 2, 1)
_MOST_INNER = 10_000  # nodes, after which one card stands for the deck: only a huge hand gets so far
_READING_RIVALS = 10  # units of work, once for each batch

Plan = tuple[Action, ...]
Value = tuple[float, ...]  # each seat's chance of winning, and then the turns that each still needs


class SearchNode(Struct, eq=False, gc=False):
    """A choice among `children`, a lottery if it has `odds`, or the position that a turn ends in.

    A position has a `state`, in which the mover is still `current`. Its children, once a search has looked,
    are the choices of the mover's next turn. `cost` is in the mover's turns still needed: less is better.
    Only master's search gives nodes a `value`.
    Nodes form no cycles, and are kept from the garbage collector, whose pauses would grow with the graph.
    """

    children: tuple[SearchNode, ...] = ()
    odds: tuple[float, ...] = ()
    state: State | None = None
    depth: int = 0
    cost: float = 0.0
    guess: float = 0.0
    value: Value = ()

    def best(self) -> SearchNode:
        return min(self.children, key=lambda child: child.cost)

    def cost_of_children(self) -> float:
        """Returns the children's mean cost in a lottery, and their least in a choice."""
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


class _PositionKey(Struct, frozen=True, gc=False):
    """All that a judge reads of the position in which a turn ends."""

    me: Player
    gem: int
    sultan: int
    post: int
    small_demand: Goods
    large_demand: Goods
    top_discard: tuple[Card, ...]


class Graph:
    """Grows nodes for one seat's turn. Dice are always weighed exactly; cards, as `draws` says."""

    def __init__(self, origin: State, draws: tuple[int, ...] = SKETCHY, depth: int = 0) -> None:
        self.origin = origin
        self.draws = draws
        self.depth = depth
        self.positions: dict[Any, SearchNode] = {}
        self.shared: dict[State, SearchNode] = {}
        self.inner: list[SearchNode] = []  # choices and lotteries, children before their parents

    def node(self, state: State) -> Work[SearchNode]:
        """Returns the node of a state in the mover's turn."""
        return self.choice((yield from self.options([state])))

    def after(self, state: State, actions: Sequence[Action]) -> Work[SearchNode]:
        """Returns the node that legal actions lead to."""
        yield len(actions)
        for action in actions:
            if type(action) is End:
                return self._position(state)
            after = action.play(state, state.players[state.current])
            if after.current != state.current or after.is_over:
                return self._after_lost_bet(state, after)
            state = after
        return (yield from self.node(state))

    def options(self, states: Iterable[State]) -> Work[list[SearchNode]]:
        """Returns the positions and lotteries that the mover can reach from these states by choices alone."""
        found: list[SearchNode] = []
        for state in states:
            yield from self._gather(state, found, CardOrders(state))
        return found

    def options_at(self, arrivals: dict[int, list[State]], places: int) -> Work[list[SearchNode]]:
        """Returns the options at the first few places of `arrivals`."""
        return self.options(chain.from_iterable(islice(arrivals.values(), places)))

    def choice(self, children: list[SearchNode]) -> SearchNode:
        """Returns the node at which the mover picks one of these."""
        return children[0] if len(children) == 1 else self._inner(SearchNode(tuple(children)))

    def position_key(self, state: State) -> Any:
        """Returns what tells one position that ends the turn from another."""
        return _PositionKey(
            state.players[state.current],
            state.gem,
            state.sultan,
            state.post,
            state.small_market[0],
            state.large_market[0],
            state.discard[-1:],
        )

    def release(self) -> Work[None]:
        """Lets go of the nodes a few at a time, since freeing a huge graph at once takes many slices."""
        yield from empty(self.shared)
        while self.inner:
            node = self.inner.pop()
            yield GLANCE * (4 + len(node.children))
            node.children = ()
        yield from empty(self.positions)

    def _gather(self, state: State, found: list[SearchNode], orders: CardOrders) -> Work[None]:
        if state.phase in ("roll_governor", "roll_smuggler", "roll_neutral"):
            yield from self._gather(odds.skip_figure_roll(state), found, orders)
        elif state.phase in ("roll_bet", "reroll_bet"):
            found.append((yield from self._bet(state)))
        elif state.phase in CHANCE:
            found.append((yield from self._draw_or_reveal(state)))
        elif state.phase == "red_tile":
            for action in state.legal_actions():
                found.append((yield from self.after(state, [action])))
        else:
            me, actions = state.players[state.current], sensible(state)
            yield len(actions) + len(me.cards) / 8  # a card takes time to consider, even if it is not played
            for action in actions:
                if type(action) is End:
                    found.append(self._position(state))
                elif not orders.is_repeat(action, after := action.play(state, me)):
                    yield from self._gather(after, found, orders)

    def _draw_or_reveal(self, state: State) -> Work[SearchNode]:
        """Returns the lottery over a card or a demand tile.

        Tiles are sampled half as often, having half as many kinds.
        """
        me, draws = state.players[state.current], self.draws
        if len(self.inner) > _MOST_INNER:
            ((outcome, _),) = odds.sample_outcomes(state, 1)
            return (yield from self._shared(outcome.play(state, me)))
        count = draws[0] if state.phase == "draw" else max(1, draws[0] // 2)
        self.draws = draws[1:] or draws
        outcomes = []
        for outcome, chance in odds.sample_outcomes(state, count):
            yield 1
            outcomes.append(((yield from self.node(outcome.play(state, me))), chance))
        self.draws = draws
        return self._lottery(outcomes)

    def _bet(self, state: State) -> Work[SearchNode]:
        me, paid = state.players[state.current], {}
        for total, _ in odds.totals(state.call):
            paid[total] = yield from self._after_payout(state, total)
        plain = self._lottery([(paid[total], chance) for total, chance in odds.totals(state.call)])
        if state.phase == "reroll_bet" or "red" not in me.tiles:
            return plain
        bent = odds.totals_with_red_tile(state.call)
        return self._lottery([(self.choice([paid[total], plain]), chance) for total, chance in bent])

    def _after_payout(self, state: State, total: int) -> Work[SearchNode]:
        yield 1
        after = pay_out_bet(state, state.players[state.current], total)
        if after.current != state.current or after.is_over:
            return self._after_lost_bet(state, after)
        return (yield from self._shared(after))  # every lost bet comes to the same

    def _shared(self, state: State) -> Work[SearchNode]:
        """Returns the node of a state that may be reached in many ways, and grows it only once."""
        key = replace(state, discard=tuple(sorted(state.discard[:-2])) + state.discard[-2:])
        yield 2
        if key not in self.shared:
            self.shared[key] = yield from self.node(state)
        return self.shared[key]

    def _after_lost_bet(self, before: State, after: State) -> SearchNode:
        """Returns the position in which a lost bet has ended the turn."""
        players = before.seating(after.players[before.current])
        return self._position(replace(before, players=players, call=0, dice=()))

    def _position(self, state: State) -> SearchNode:
        key = self.position_key(state)
        node = self.positions.get(key)
        if node is None:
            node = self.positions[key] = SearchNode((), (), state, self.depth)
        return node

    def _lottery(self, outcomes: list[tuple[SearchNode, float]]) -> SearchNode:
        children, chances = zip(*outcomes, strict=True)
        return children[0] if len(children) == 1 else self._inner(SearchNode(children, chances))

    def _inner(self, node: SearchNode) -> SearchNode:
        self.inner.append(node)
        return node


def costs_of(batches: Iterable[Batch], judge: Judge) -> Work[list[float]]:
    """Returns what the judge says of each state, asking it about no more than a slice at a time."""
    costs: list[float] = []
    waiting: list[Batch] = []
    units = 0
    for origin, seat, states in batches:
        for part in chunks(states, SLICE // JUDGING // 2):
            waiting.append(Batch(origin, seat, part))
            units += _READING_RIVALS + JUDGING * len(part)
            if units >= SLICE:
                costs += judge(waiting)
                yield CALLING_A_JUDGE + units
                waiting, units = [], 0
    if waiting:
        costs += judge(waiting)
        yield CALLING_A_JUDGE + units
    return costs


def assign_costs(graphs: Sequence[Graph], judge: Judge) -> Work[None]:
    """Gives a cost to every node of graphs that are complete."""
    batches = (
        Batch(
            graph.origin,
            graph.origin.current,
            [node.state for node in graph.positions.values() if node.state],
        )
        for graph in graphs
    )
    costs = iter((yield from costs_of(batches, judge)))
    for graph in graphs:
        for node in graph.positions.values():
            node.cost = node.guess = next(costs)
        yield len(graph.positions) * GLANCE
        for node in graph.inner:
            node.cost = node.cost_of_children()
            yield (4 + len(node.children)) * GLANCE


def judged_lines(graph: Graph, judge: Judge, places: Container[int] = PLACES) -> Work[dict[Plan, SearchNode]]:
    """Returns the nodes of `grow_lines`, with their costs."""
    nodes = yield from grow_lines(graph, places=places)
    yield from assign_costs([graph], judge)
    return nodes


def grow_lines(
    graph: Graph, given: Sequence[Plan] = (), places: Container[int] = PLACES
) -> Work[dict[Plan, SearchNode]]:
    """Returns the node of each given line, and of each sensible one that ends as no other does."""
    nodes: dict[Plan, SearchNode] = {}
    for line in dict.fromkeys(given):
        nodes[line] = yield from graph.after(graph.origin, line)
    shortest: dict[SearchNode, Plan] = {}
    for line in lines(graph.origin, places):
        yield 2
        if line in nodes:
            continue
        node = yield from graph.after(graph.origin, line)
        if node in shortest:
            if len(shortest[node]) <= len(line):
                continue
            del nodes[shortest[node]]
        nodes[line], shortest[node] = node, line
    return nodes

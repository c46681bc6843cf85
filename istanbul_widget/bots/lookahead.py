"""Looking several of one's own turns ahead, always where the game is likeliest to go."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import exp

from .forecast import Forecast
from .graph import Graph, SearchNode, assign_costs
from .network import Network
from .slices import CALLING_A_JUDGE, GLANCE, SLICE, Work, chunks

BEAM = 5  # positions opened at a time
PLACES_TRIED = 3
TOLERANCE = 0.25  # in turns: an option that much worse than the best gets 1/e of its attention
HOPELESS = 1.5
FADING = 0.7  # the attention left after each turn ahead
TRUST = 0.8  # in what a look ahead finds, against the first impression


def attention(regret: float) -> float:
    return round(exp(-regret / TOLERANCE), 9)


def deepen(
    network: Network, forecast: Forecast, roots: Sequence[SearchNode], budget: int
) -> Work[list[Graph]]:
    """Improves the costs of `roots` by judging about `budget` positions, and returns the graphs grown."""
    later: list[Graph] = []
    while budget > 0:
        ends, visited = yield from frontier(roots, (), lambda end: end.cost > 0)  # or the seat has finished
        if not ends:
            break
        starts = [forecast.next_turn(end.state, end.depth) for end in ends if end.state]
        graphs, guided = [], network.promising_arrivals(starts)
        yield 2 * CALLING_A_JUDGE
        for end, start, arrivals in zip(ends, starts, guided, strict=True):
            graphs.append(Graph(start, depth=end.depth + 1))
            end.children = tuple((yield from graphs[-1].options_at(arrivals, PLACES_TRIED)))
        budget -= sum(len(graph.positions) for graph in graphs)
        yield from assign_costs(graphs, network.judge)
        for node in roots:
            if node in visited:
                yield from _refresh(node, visited)
        later += graphs
    return later


def frontier(
    roots: Sequence[SearchNode], favoured: Sequence[SearchNode], can_open: Callable[[SearchNode], bool]
) -> Work[tuple[list[SearchNode], set[SearchNode]]]:
    """Returns the unopened positions that get most attention, and every node on the way to them.

    `favoured` count as the best of `roots`.
    """
    best = min(node.cost for node in roots)
    weighted = [(1.0, node) for node in favoured]
    for part in chunks(roots, SLICE):
        weighted += [(attention(node.cost - best), node) for node in part if node.cost - best < HOPELESS]
        yield 4 * GLANCE * len(part)
    heap = [(-weight, order, node) for order, (weight, node) in enumerate(weighted)]
    heapify(heap)
    order = len(heap)
    ends: list[SearchNode] = []
    visited: set[SearchNode] = set()
    while heap and len(ends) < BEAM:
        weight, _, node = heappop(heap)
        yield 4 * GLANCE
        if node in visited:
            continue
        visited.add(node)
        if node.children:
            yield GLANCE * len(node.children)
            for share, child in _shares(node):
                order += 1
                heappush(heap, (weight * share, order, child))
                yield 4 * GLANCE
        elif can_open(node):
            ends.append(node)
    return ends, visited


def _shares(node: SearchNode) -> Iterable[tuple[float, SearchNode]]:
    if node.odds:
        return zip(node.odds, node.children, strict=True)
    best, fading = node.cost_of_children(), FADING if node.state else 1
    near = [child for child in node.children if child.cost - best < HOPELESS]
    return ((fading * attention(child.cost - best), child) for child in near)


def _refresh(node: SearchNode, stale: set[SearchNode]) -> Work[None]:
    stale.remove(node)
    for child in node.children:
        if child in stale:
            yield from _refresh(child, stale)
    yield (4 + len(node.children)) * GLANCE
    if node.children:
        cost = node.cost_of_children()
        node.cost = node.guess + TRUST * (1 + cost - node.guess) if node.state else cost

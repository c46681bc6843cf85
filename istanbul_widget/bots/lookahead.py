"""Looking several of one's own turns ahead, always where the game is likeliest to go."""

from collections.abc import Generator, Sequence
from heapq import heapify, heappop, heappush
from math import exp

from .forecast import Forecast
from .graph import Graph, SearchNode, appraise
from .network import Network

BEAM = 5  # positions opened at a time
PLACES_TRIED = 3
TOLERANCE = 0.25  # in turns: an option that much worse than the best gets 1/e of its attention
HOPELESS = 1.5
FADING = 0.7  # the attention left after each turn ahead
TRUST = 0.8  # in what a look ahead finds, against the first impression


def attention(regret: float) -> float:
    return round(exp(-regret / TOLERANCE), 9)


def deepen(
    network: Network,
    forecast: Forecast,
    roots: Sequence[SearchNode],
    favoured: Sequence[SearchNode],
    budget: int,
) -> Generator[None, None, None]:
    """Improves the costs of `roots` by judging about `budget` positions. `favoured` count as the best."""
    while budget > 0:
        best = min(node.cost for node in roots)
        weighted = [(attention(node.cost - best), node) for node in roots if node.cost - best < HOPELESS]
        ends, visited = _frontier([*((1.0, node) for node in favoured), *weighted])
        if not ends:
            return
        starts = [forecast.next_turn(end.state, end.depth) for end in ends if end.state]
        graphs = []
        for end, start, arrivals in zip(ends, starts, network.guide(starts), strict=True):
            yield
            graphs.append(Graph(start, depth=end.depth + 1))
            end.children = graphs[-1].towards(arrivals, PLACES_TRIED)
        budget -= sum(len(graph.positions) for graph in graphs)
        appraise(graphs, network.judge)
        for node in roots:
            _refresh(node, visited)
        yield


def _frontier(roots: list[tuple[float, SearchNode]]) -> tuple[list[SearchNode], set[SearchNode]]:
    """The unopened positions that get most attention, and every node on the way to them."""
    heap = [(-weight, order, node) for order, (weight, node) in enumerate(roots)]
    heapify(heap)
    order = len(heap)
    ends: list[SearchNode] = []
    visited: set[SearchNode] = set()
    while heap and len(ends) < BEAM:
        weight, _, node = heappop(heap)
        if node in visited:
            continue
        visited.add(node)
        if node.children:
            for share, child in _shares(node):
                order += 1
                heappush(heap, (weight * share, order, child))
        elif node.cost > 0:  # otherwise the seat has finished
            ends.append(node)
    return ends, visited


def _shares(node: SearchNode) -> list[tuple[float, SearchNode]]:
    if node.odds:
        return list(zip(node.odds, node.children, strict=True))
    best, fading = node.pooled(), FADING if node.state else 1
    near = [child for child in node.children if child.cost - best < HOPELESS]
    return [(fading * attention(child.cost - best), child) for child in near]


def _refresh(node: SearchNode, stale: set[SearchNode]) -> None:
    if node not in stale:
        return
    stale.remove(node)
    for child in node.children:
        if child in stale:
            _refresh(child, stale)
    if node.children:
        cost = node.pooled()
        node.cost = node.guess + TRUST * (1 + cost - node.guess) if node.state else cost

"""How `expert` chooses: by the turns that it still needs, looked at several of its own turns ahead."""

from __future__ import annotations

from functools import partial

import numpy as np

from ..engine import State
from . import chances
from .forecast import forecast_rivals, likely_end
from .graph import THOROUGH, Graph, Plan, SearchNode, assign_costs, judged_lines
from .lookahead import deepen
from .network import Floats, Network, shipped_network
from .rule_of_thumb import judge_last_round
from .slices import CALLING_A_JUDGE, SLICE, Work, chunks, empty

FORECAST_ROUNDS = 3
PLACES_FORECAST = 2
DECIMALS = 9
_ENDS_AT_A_TIME = 50
_CASHING = 10  # units of work, to score a position in the last round


def best_line(state: State, budget: int) -> Work[Plan]:
    """Returns the expert's way to go on, up to the end of the turn or its first chance step."""
    network, graph = shipped_network(), Graph(state, THOROUGH)
    nodes = yield from judged_lines(graph, judge_last_round if state.is_last_round else network.judge)
    graphs = [graph]
    if budget and not state.is_last_round:
        forecast = yield from forecast_rivals(partial(likely_turn, network), state, FORECAST_ROUNDS)
        graphs += yield from deepen(network, forecast, list(nodes.values()), budget)
    outlook = _NodeChances(graph)
    yield from outlook.fill(network)
    leaders = []
    for lines in chunks(list(nodes), SLICE // 2):
        leaders.append(min(lines, key=lambda line: (outlook.rank(nodes[line]), len(line))))
        yield len(lines)
    best = min(leaders, key=lambda line: (outlook.rank(nodes[line]), len(line)))
    yield from empty(nodes)
    yield from empty(outlook.chances)
    for each in graphs:
        yield from each.release()
    return best


def likely_turn(network: Network, start: State) -> Work[State]:
    """Returns where a rival's turn probably ends."""
    graph = Graph(start)
    (arrivals,) = network.promising_arrivals([start])
    yield CALLING_A_JUDGE
    node = graph.choice((yield from graph.options_at(arrivals, PLACES_FORECAST)))
    yield from assign_costs([graph], network.judge)
    return likely_end(node)


class _NodeChances:
    """Winning chances for the nodes of the turn in progress, with the mover choosing by its own."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.mover = graph.origin.current
        self.chances: dict[SearchNode, Floats] = {}

    def fill(self, network: Network) -> Work[None]:
        """Works out `chances` for every node of the graph."""
        positions = list(self.graph.positions.values())
        ends = [node.state for node in positions if node.state]
        costs = yield from chances.rivals_costs(network, self.graph.origin, ends)
        costs[:, self.mover] = [node.cost for node in positions]
        for start in range(0, len(ends), _ENDS_AT_A_TIME):
            part = slice(start, start + _ENDS_AT_A_TIME)
            winning = chances.winning_chances(network.odds, costs[part], ends[part])
            self.chances.update(zip(positions[part], winning, strict=True))
            yield 30 + sum([_CASHING if end.is_last_round else 0.5 for end in ends[part]])
        for node in self.graph.inner:
            if node.odds:
                rows = np.array([self.chances[child] for child in node.children])
                self.chances[node] = (rows * np.array(node.odds)[:, None]).sum(axis=0)
                yield 1
                continue
            leaders = []
            for children in chunks(node.children, SLICE):
                leaders.append(min(children, key=self.rank))
                yield 0.2 * len(children)
            self.chances[node] = self.chances[min(leaders, key=self.rank)]

    def rank(self, node: SearchNode) -> tuple[float, float]:
        """Less is better. When the game is as good as won or lost, the race still counts."""
        return -round(float(self.chances[node][self.mover]), DECIMALS), round(node.cost, DECIMALS)

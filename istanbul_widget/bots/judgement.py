"""What the expert makes of a position: each seat's chance of winning, and the turns open to the mover."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..engine import Action, State, checks
from ..engine.hands import concealed
from ..engine.state import read_actions
from ..game.thinking import run_to_end
from . import chances
from .forecast import forecast_rivals
from .graph import THOROUGH, Graph, Plan, SearchNode, assign_costs, judged_lines
from .lookahead import deepen
from .network import Floats, Network, shipped_network
from .options import is_final
from .rule_of_thumb import judge_last_round
from .slices import CALLING_A_JUDGE, SLICE, Work, chunks, empty, in_slices

Played = Sequence[Action] | Action | str

BUDGET = 8000
MOST_POSITIONS = 10**7
FORECAST_ROUNDS = 3
DECIMALS = 9
_ENDS_AT_A_TIME = 50
_CASHING = 10  # units of work, to score a position in the last round


@dataclass(frozen=True)
class Turn:
    """A way to go on: `actions` reach to the end of the turn, or to its first chance step.

    `value` is the mover's chance of winning, and `turns_left` how many more turns it expects to need.
    """

    actions: tuple[Action, ...]
    value: float
    turns_left: float

    def __str__(self) -> str:
        return ", ".join(map(str, self.actions))

    def __repr__(self) -> str:
        return f"<Turn {self.value:.1%}: {self}>"


def evaluate(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if the turn in progress is played out well. It sees every hand."""
    return run_to_end(evaluating(state))


def evaluating(state: State) -> Generator[None, None, tuple[float, ...]]:
    """`evaluate` in slices: yields every few milliseconds, and returns the chances."""
    _check_state(state)
    return in_slices(_evaluating(state))


def _evaluating(state: State) -> Work[tuple[float, ...]]:
    if state.is_over:
        winners = state.winners
        return tuple((seat in winners) / len(winners) for seat in range(len(state.players)))
    network = shipped_network()
    if state.phase == "move":
        graph, (arrivals,) = Graph(state), network.promising_arrivals([state])
        yield CALLING_A_JUDGE
        root = graph.choice((yield from graph.options_at(arrivals, places=6)))
    else:
        graph = Graph(state, THOROUGH)
        root = yield from graph.node(state)
    yield from assign_costs([graph], network.judge)
    outlook = _NodeChances(graph)
    yield from outlook.fill(network)
    winning = tuple(outlook.chances[root].tolist())
    yield from empty(outlook.chances)
    yield from graph.release()
    return winning


def rank_turns(state: State, budget: int = BUDGET, include: Iterable[Played] = ()) -> list[Turn]:
    """The sensible turns open to the player to act, best first, judged on what that player can see.

    `budget` is how many positions of later turns may be looked at; with 0, none. Each entry of `include`, in
    notation or as actions, is ranked too however bad it is, and is looked at as closely as the best turn.
    It is cut at the end of the turn or its first chance step, and may stop short of that.
    """
    return run_to_end(ranking(state, budget, include))


def ranking(
    state: State, budget: int = BUDGET, include: Iterable[Played] = ()
) -> Generator[None, None, list[Turn]]:
    """`rank_turns` in slices: yields every few milliseconds, and returns the turns."""
    check_decision(state)
    entries = [include] if isinstance(include, str) else include
    return in_slices(_ranking(state, _checked(budget), [_line(state, each) for each in entries], ()))


def action_values(state: State, budget: int = BUDGET) -> dict[Action, float]:
    """The mover's chance of winning after each legal action, if it goes on well from there. Best first."""
    check_decision(state)
    turns = run_to_end(_ranking(state, _checked(budget), (), [(each,) for each in state.legal_actions()]))
    values: dict[Action, float] = {}
    for turn in turns:
        values.setdefault(turn.actions[0], turn.value)
    return values


def _check_state(state: object) -> None:
    if not isinstance(state, State):
        raise ValueError(f"state: expected a State, such as game.state, not {checks.brief(state)}")


def check_decision(state: State) -> None:
    _check_state(state)
    if state.is_over:
        raise ValueError("state: the game is over, so there is nothing to choose")
    if state.is_chance:
        raise ValueError(f"state: chance is to act ({state.phase}), not a player")


def _checked(budget: int) -> int:
    return checks.number("budget", budget, 0, MOST_POSITIONS)


def _line(state: State, played: Played) -> Plan:
    line: list[Action] = []
    parts = [played] if isinstance(played, (str, Action)) else played
    for action in [each for part in parts for each in read_actions(state, part)]:
        line.append(action)
        before, state = state, state.apply(action)
        if is_final(before, state):
            break
    if not line:
        raise ValueError("include: a turn needs at least one action")
    return tuple(line)


def _ranking(state: State, budget: int, favoured: Sequence[Plan], extra: Sequence[Plan]) -> Work[list[Turn]]:
    network, state = shipped_network(), concealed(state, (state.current,))
    graph = Graph(state, THOROUGH)
    judge = judge_last_round if state.is_last_round else network.judge
    nodes = yield from judged_lines(graph, judge, [*favoured, *extra])
    graphs = [graph]
    if budget and not state.is_last_round:
        forecast = yield from forecast_rivals(network, state, FORECAST_ROUNDS)
        first = [nodes[each] for each in favoured]
        graphs += yield from deepen(network, forecast, list(nodes.values()), first, budget)
    outlook = _NodeChances(graph)
    yield from outlook.fill(network)
    turns, keys = [], np.empty((3, len(nodes)))
    for index, (line, node) in enumerate(nodes.items()):
        loss, cost = outlook.rank(node)
        keys[:, index] = len(line), cost, loss  # the last decides first
        turns.append(Turn(line, -loss, max(0, node.cost)))
        yield 1
    order = np.lexsort(keys).tolist()
    yield 0.1 * len(order)
    yield from empty(nodes)
    yield from empty(outlook.chances)
    for each in graphs:
        yield from each.release()
    return [turns[index] for index in order]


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

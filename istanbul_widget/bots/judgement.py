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
from .forecast import foresee
from .graph import THOROUGH, Graph, Plan, SearchNode, appraise, grown
from .lookahead import deepen
from .network import Floats, Network, shipped
from .options import is_final
from .rule_of_thumb import last_turn

Played = Sequence[Action] | Action | str

BUDGET = 8000
MOST_POSITIONS = 10**7
FORECAST_ROUNDS = 3
DECIMALS = 9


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
    _check_state(state)
    if state.is_over:
        winners = state.winners
        return tuple((seat in winners) / len(winners) for seat in range(len(state.players)))
    network = shipped()
    if state.phase == "move":
        graph = Graph(state)
        root = SearchNode(graph.towards(network.guide([state])[0], places=6))
    else:
        graph = Graph(state, THOROUGH)
        root = graph.node(state)
    appraise([graph], network.judge)
    return tuple(_Outlook(network, graph).of(root).tolist())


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
    return _ranking(state, _checked(budget), [_line(state, each) for each in entries], ())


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


def _ranking(
    state: State, budget: int, favoured: Sequence[Plan], extra: Sequence[Plan]
) -> Generator[None, None, list[Turn]]:
    network, state = shipped(), concealed(state, (state.current,))
    graph = Graph(state, THOROUGH)
    nodes = yield from grown(graph, last_turn if state.is_last_round else network.judge, [*favoured, *extra])
    if budget and not state.is_last_round:
        forecast = yield from foresee(network, state, FORECAST_ROUNDS)
        yield from deepen(network, forecast, list(nodes.values()), [nodes[each] for each in favoured], budget)
    outlook = _Outlook(network, graph)
    yield
    order = sorted(nodes, key=lambda line: (*outlook.rank(nodes[line]), len(line)))
    return [Turn(line, -outlook.rank(nodes[line])[0], max(0, nodes[line].cost)) for line in order]


class _Outlook:
    """Winning chances for the nodes of the turn in progress, with the mover choosing by its own."""

    def __init__(self, network: Network, graph: Graph) -> None:
        self.mover = graph.origin.current
        positions = list(graph.positions.values())
        ends = [node.state for node in positions if node.state]
        costs = chances.rivals_costs(network, graph.origin, ends)
        costs[:, self.mover] = [node.cost for node in positions]
        winning = chances.winning(network.odds, costs, ends)
        self.known: dict[SearchNode, Floats] = dict(zip(positions, winning, strict=True))

    def of(self, node: SearchNode) -> Floats:
        if node not in self.known:
            if node.odds:
                rows = np.array([self.of(child) for child in node.children])
                self.known[node] = (rows * np.array(node.odds)[:, None]).sum(axis=0)
            else:
                self.known[node] = self.of(min(node.children, key=self.rank))
        return self.known[node]

    def rank(self, node: SearchNode) -> tuple[float, float]:
        """Less is better. When the game is as good as won or lost, the race still counts."""
        return -round(float(self.of(node)[self.mover]), DECIMALS), round(node.cost, DECIMALS)

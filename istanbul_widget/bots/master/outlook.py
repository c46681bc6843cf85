"""Each seat's chance of winning, looking a few turns of every seat ahead, so that it holds from turn to turn.

The network's judgement of a turn's start differs from the best that the turn can reach. That surprise is the
network's error, and one turn later it would show as a change that nobody caused. So an outlook plays on, and
counts a fading share of each surprise that it meets: a truncated λ-return. It depends on the position alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...engine import State
from ..graph import SearchNode, Value
from ..network import Floats
from ..slices import GLANCE, Work
from .chances import search_turn
from .glance import DECIMALS
from .network import TableNetwork
from .turn import chances_of, next_start

SHARES = (0.6, 0.42, 0.18)  # of the surprise in each turn to come; all of it, once the end is in sight
PATHS = 3  # that stand for all that chance may do


class _Sight(NamedTuple):
    """What a search of one turn finds. `starts` has the next turn's on each path, unless the game ends."""

    guess: Floats
    found: Floats
    sees_the_end: bool
    starts: tuple[State | None, ...]


class Outlook:
    """Judges positions that lie close together, and searches no turn twice."""

    def __init__(self, network: TableNetwork) -> None:
        self._network = network
        self._sights: dict[State, _Sight] = {}

    def chances(self, state: State) -> Work[tuple[float, ...]]:
        """Returns the chances in a turn or at its start, on what the state shows of the hands."""
        sight, is_start = (yield from self._sight(state)), state.phase == "move"
        total = sight.guess
        for path, start in enumerate([state] * PATHS if is_start else sight.starts):
            total = total + (yield from self._surprises(start, path + (not is_start))) / PATHS
        total = np.maximum(total, 0).round(DECIMALS)
        return tuple((total / total.sum()).tolist())

    def _surprises(self, start: State | None, path: int) -> Work[Floats | float]:
        """Sums the shares that count along one path. It takes another rank of luck in each turn."""
        total: Floats | float = 0.0
        for ahead, share in enumerate(SHARES):
            if start is None:
                break
            sight = yield from self._sight(start)
            total = total + (sight.found - sight.guess) * (1 if sight.sees_the_end else share)
            start = sight.starts[(path + ahead) % PATHS]
        return total

    def _sight(self, state: State) -> Work[_Sight]:
        if state not in self._sights:
            self._sights[state] = yield from _search(self._network, state)
        return self._sights[state]


def _search(network: TableNetwork, state: State) -> Work[_Sight]:
    graph, root, guess = yield from search_turn(network, state)
    ends = sorted(_ends(root, 1), key=lambda end: end[1][state.current])
    yield 20 * GLANCE * len(ends)
    ranks = np.searchsorted(
        np.cumsum([odds for _, _, odds in ends]).round(9), (np.arange(PATHS) + 0.5) / PATHS
    )
    sees_the_end = any(end.is_last_round for end, _, _ in ends)
    starts = tuple(next_start(ends[rank][0]) for rank in ranks)
    yield from graph.release()
    return _Sight(np.array(chances_of(guess)), np.array(chances_of(root.value)), sees_the_end, starts)


def _ends(node: SearchNode, odds: float) -> Iterator[tuple[State, Value, float]]:
    """Yields the positions in which the best choices may end a turn, with their values and probabilities."""
    if node.state is not None:
        yield node.state, node.value, odds
    elif node.odds:
        for share, child in zip(node.odds, node.children, strict=True):
            yield from _ends(child, odds * share)
    else:
        yield from _ends(node.best(), odds)

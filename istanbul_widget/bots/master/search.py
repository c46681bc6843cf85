"""Master's search beyond the turn in progress, always where the game is likeliest to go.

While the end is far off, it follows the mover's own plans against a forecast of the rivals. Once a rival is
about to finish, it searches every seat's turns in order.

What a later turn shows is a correction: how much better or worse the search finds its start than the network
judged that same start. So the forecast's luck cancels out, and lines of any depth can be compared.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from msgspec.structs import replace

from ...engine import State
from ...engine.components import UNKNOWN
from ..forecast import Forecast, forecast_rivals, likely_end, start_of_turn
from ..graph import THOROUGH, Plan, SearchNode, Value, grow_lines
from ..lookahead import frontier
from ..slices import GLANCE, Work, empty
from .glance import judge_starts
from .network import TableNetwork, shipped_network
from .turn import DECIMALS, TableGraph, assign_values, best_option, chances_of, turns_of

PLACES_TRIED = 3
PLACES_FORECAST = 2
FORECAST_ROUNDS = 3
NEAR_THE_END = 2.3  # turns that a rival still needs
CLEAR_LEAD = 0.6  # in turns
TRUST = 0.8  # in what a look ahead finds, against the first impression
_REPLYING = -1  # the depth of positions after a rival's reply, from where no forecast is used again
_OPENING = 15  # what it takes to open a turn, counted as so many positions
_SLIGHT = 1e-3  # a chance, added to both sides of a ratio


class _LaterTurn(NamedTuple):
    """The turn that the search has put after a position."""

    graph: TableGraph
    guess: Value  # of the position, by the network alone
    baseline: Value  # of the turn's start, likewise
    is_reply: bool  # whether it is the very next turn, rather than the same seat's after a forecast


class Search:
    """The turns open to the player to act. `lines` are there after `begin`, and improve with `deepen`."""

    def __init__(self, network: TableNetwork, state: State) -> None:
        self.network = network
        self.graph = TableGraph(state, THOROUGH)
        self.lines: dict[Plan, SearchNode] = {}
        self._favoured: list[SearchNode] = []
        self._later: dict[SearchNode, _LaterTurn] = {}
        self._forecast: Forecast | None = None
        self._judged = 0

    def begin(self, favoured: Sequence[Plan] = (), others: Sequence[Plan] = ()) -> Work[None]:
        """Values the given lines and the sensible ones. `favoured` get as close a look as the best."""
        self.lines = yield from grow_lines(self.graph, [*favoured, *others])
        self._favoured = [self.lines[line] for line in favoured]
        ((value, _),) = yield from judge_starts(self.network, [self._start_of_this_turn()])
        self.graph.scale_at(value)
        yield from assign_values(self.network, [self.graph])

    def deepen(self, budget: int) -> Work[None]:
        """Goes on until about `budget` positions of later turns have been judged in all."""
        roots = list(self.lines.values())
        while self._judged < budget:
            ends, visited = yield from frontier(roots, self._favoured, _game_goes_on)
            if not ends:
                return
            yield from self._open(ends)
            for node in roots:
                if node in visited:
                    yield from self._refresh(self.graph, node, visited)

    def is_clear(self) -> bool:
        """Returns whether the best line is so far ahead that more thought would hardly change the choice."""
        best, *others = nsmallest(2, [node.cost for node in self.lines.values()])
        return all(cost - best > CLEAR_LEAD for cost in others)

    def release(self) -> Work[None]:
        """Lets go of the nodes a few at a time."""
        yield from empty(self.lines)
        yield from self.graph.release()
        for end in list(self._later):
            end.children = ()
            yield from self._later.pop(end).graph.release()

    def _start_of_this_turn(self) -> State:
        state = self.graph.origin
        return start_of_turn(state, state.current, state.round)

    def _open(self, ends: Sequence[SearchNode]) -> Work[None]:
        """Grows and values the turn after each of these positions."""
        starts, graphs = [], []
        for end in ends:
            starts.append((yield from self._next_start(end)))
        judged = yield from judge_starts(self.network, [start for start, _ in starts])
        for end, (start, is_reply), (baseline, arrivals) in zip(ends, starts, judged, strict=True):
            graph = TableGraph(start, depth=_REPLYING if is_reply else end.depth + 1)
            graph.scale_at(baseline)
            places = len(arrivals) if start.is_last_round else PLACES_TRIED
            end.children = tuple((yield from graph.options_at(arrivals, places)))
            self._later[end] = _LaterTurn(graph, end.value, baseline, is_reply)
            self._judged += _OPENING + len(graph.positions)
            graphs.append(graph)
        yield from assign_values(self.network, graphs)

    def _next_start(self, node: SearchNode) -> Work[tuple[State, bool]]:
        """Returns the start of the turn to search after a position, and whether it is the very next one."""
        end, turns = node.state, turns_of(node.value)
        assert end is not None
        soonest = min(turns[: end.current] + turns[end.current + 1 :])
        if node.depth == _REPLYING or soonest < NEAR_THE_END or end.is_last_round:
            following = (end.current + 1) % len(end.players)
            return _without_unknown_cards(start_of_turn(end, following, end.round + (not following))), True
        if self._forecast is None:
            play = partial(_likely_end, self.network)
            self._forecast = yield from forecast_rivals(play, self.graph.origin, FORECAST_ROUNDS)
        return self._forecast.next_turn(end, node.depth), False

    def _refresh(self, graph: TableGraph, node: SearchNode, stale: set[SearchNode]) -> Work[None]:
        stale.remove(node)
        later = self._later.get(node)
        for child in node.children:
            if child in stale:
                yield from self._refresh(later.graph if later else graph, child, stale)
        yield 1 + len(node.children) * GLANCE
        if later:
            graph.set_value(node, _corrected(later, node.best().value))
        elif node.children:
            graph.back_up(node)


def best_line(state: State, budget: int) -> Work[Plan]:
    """Returns master's way to go on. A choice that is clear gets a quarter of the budget."""
    search = Search(shipped_network(), state)
    yield from search.begin()
    if len(search.lines) > 1:
        yield from search.deepen(budget // 4)
    if not search.is_clear():
        yield from search.deepen(budget)
    best = min(search.lines, key=lambda line: (search.lines[line].cost, len(line)))
    yield 4 * GLANCE * len(search.lines)
    yield from search.release()
    return best


def _game_goes_on(node: SearchNode) -> bool:
    end = node.state
    return end is not None and not (end.current == len(end.players) - 1 and end.is_last_round)


def _without_unknown_cards(start: State) -> State:
    """Takes away the mover's unknown cards: the network would count them, and the search cannot."""
    me = start.players[start.current]
    cards = tuple(card for card in me.cards if card != UNKNOWN)
    return replace(start, players=start.seating(replace(me, cards=cards)))


def _likely_end(network: TableNetwork, start: State) -> Work[State]:
    ((_, arrivals),) = yield from judge_starts(network, [start])
    return likely_end((yield from best_option(network, TableGraph(start), arrivals, PLACES_FORECAST)))


def _corrected(later: _LaterTurn, found: Value) -> Value:
    """Returns a position's value, given the value that the search has found for the turn after it."""
    start, values = later.graph.origin, (later.guess, found, later.baseline)
    trust = 1 if later.is_reply and start.is_last_round else TRUST
    weights = [
        max(0, guess + trust * (new - old))
        if later.is_reply
        else guess * ((new + _SLIGHT) / (old + _SLIGHT)) ** trust
        for guess, new, old in zip(*map(chances_of, values), strict=True)
    ]
    turns = [
        max(1, guess + trust * (new + (seat == start.current) - old)) if guess > 0 else guess
        for seat, (guess, new, old) in enumerate(zip(*map(turns_of, values), strict=True))
    ]
    total = sum(weights)
    return (*[round(weight / total, DECIMALS) for weight in weights], *turns)

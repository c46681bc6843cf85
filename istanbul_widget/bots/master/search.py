"""Master's search beyond the turn in progress, always where the game is likeliest to go.

To look past a position, it lets each rival make its likeliest reply, and then weighs the mover's next turn.
What each of those turns shows is a surprise: how much better or worse the search finds its start than the
network judged that same start. Only the surprises are added to the position's value. So the luck along the
way cancels out, and lines of any depth can be compared.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nsmallest

from msgspec.structs import replace

from ...engine import State
from ...engine.components import UNKNOWN
from ..forecast import likely_end, start_of_turn
from ..graph import THOROUGH, Plan, SearchNode, Value, grow_lines
from ..lookahead import frontier
from ..slices import GLANCE, Work, empty
from .glance import judge_starts
from .network import TableNetwork, shipped_network
from .turn import DECIMALS, TableGraph, assign_values, chances_of, may_finish, next_start, turns_of

PLACES_TRIED = 3
PLACES_OF_A_RIVAL = 2
CLEAR_LEAD = 0.6  # in turns
TRUST = 0.7  # in the surprises of a round; all of them count once a seat is about to finish
_OPENING = 15  # what it takes to open a turn, counted as so many positions


class _LaterRound:
    """The turns that the search has put after a position: the rivals' replies, and then the mover's own."""

    def __init__(self, end: SearchNode) -> None:
        self.guess = end.value  # by the network alone
        self.trust = TRUST
        self.surprises = [0.0] * len(self.guess)  # of the replies
        self.graph: TableGraph | None = None  # of the mover's turn, unless the game ends before it
        self.baseline: Value = ()  # of that turn's start, by the network alone

    def value(self, found: Value = ()) -> Value:
        """Returns the position's value, given the one that the search has found for the mover's turn."""
        surprises = self.surprises
        if self.graph:
            surprises = _plus_surprise(surprises, self.graph.origin, self.baseline, found)
        value = tuple(old + self.trust * change for old, change in zip(self.guess, surprises, strict=True))
        weights = [max(0.0, chance) for chance in chances_of(value)]
        pairs = zip(turns_of(self.guess), turns_of(value), strict=True)
        turns, total = [max(1.0, new) if old > 0 else old for old, new in pairs], sum(weights)
        return (*[round(weight / total, DECIMALS) for weight in weights], *turns)


class Search:
    """The turns open to the player to act. `lines` are there after `begin`, and improve with `deepen`."""

    def __init__(self, network: TableNetwork, state: State) -> None:
        self.network = network
        self.graph = TableGraph(state, THOROUGH)
        self.lines: dict[Plan, SearchNode] = {}
        self._favoured: list[SearchNode] = []
        self._later: dict[SearchNode, _LaterRound] = {}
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
            ends, visited = yield from frontier(roots, self._favoured, self._can_open)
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
            if graph := self._later.pop(end).graph:
                yield from graph.release()

    def _start_of_this_turn(self) -> State:
        state = self.graph.origin
        return start_of_turn(state, state.current, state.round)

    def _can_open(self, end: SearchNode) -> bool:
        return end not in self._later and end.state is not None and next_start(end.state) is not None

    def _open(self, ends: Sequence[SearchNode]) -> Work[None]:
        """Plays a round on from each of these positions, all in step, so that the network judges batches."""
        self._later.update((end, _LaterRound(end)) for end in ends)
        reached = {end: end.state for end in ends if end.state}
        while starts := {end: start for end, state in reached.items() if (start := next_start(state))}:
            reached = yield from self._play_turns(starts)

    def _play_turns(self, starts: dict[SearchNode, State]) -> Work[dict[SearchNode, State]]:
        """Searches the next turn of each round that is being opened, and returns where the replies end."""
        mover, turns, reached = self.graph.origin.current, [], {}
        states = [_without_unknown_cards(start) for start in starts.values()]
        judged = yield from judge_starts(self.network, states)
        for end, start, (baseline, arrivals) in zip(starts, states, judged, strict=True):
            graph = TableGraph(start, depth=end.depth + 1)
            graph.scale_at(baseline)
            places = PLACES_TRIED if start.current == mover else PLACES_OF_A_RIVAL
            options = yield from graph.options_at(
                arrivals, len(arrivals) if may_finish(start, baseline) else places
            )
            self._judged += _OPENING + len(graph.positions)
            turns.append((end, graph, baseline, options))
        yield from assign_values(self.network, [graph for _, graph, _, _ in turns])
        for end, graph, baseline, options in turns:
            later = self._later[end]
            if may_finish(graph.origin, baseline):
                later.trust = 1
            if graph.origin.current == mover:
                later.graph, later.baseline, end.children = graph, baseline, tuple(options)
                continue
            reply = min(options, key=lambda option: option.cost)
            later.surprises = _plus_surprise(later.surprises, graph.origin, baseline, reply.value)
            reached[end] = likely_end(reply)
            yield 1 + len(options) * GLANCE
            yield from graph.release()
        return reached

    def _refresh(self, graph: TableGraph, node: SearchNode, stale: set[SearchNode]) -> Work[None]:
        stale.remove(node)
        later = self._later.get(node)
        for child in node.children:
            if child in stale:
                yield from self._refresh(later.graph if later and later.graph else graph, child, stale)
        yield 1 + len(node.children) * GLANCE
        if later:
            graph.set_value(node, later.value(node.best().value if node.children else ()))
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


def _without_unknown_cards(start: State) -> State:
    """Takes away the mover's unknown cards: the network would count them, and the search cannot."""
    me = start.players[start.current]
    cards = tuple(card for card in me.cards if card != UNKNOWN)
    return replace(start, players=start.seating(replace(me, cards=cards)))


def _plus_surprise(sums: list[float], start: State, baseline: Value, found: Value) -> list[float]:
    """Adds what the search found for a turn, less the network's `baseline` for its start."""
    sums = [total + new - old for total, new, old in zip(sums, found, baseline, strict=True)]
    sums[len(start.players) + start.current] += 1  # the turn itself has been used up
    return sums

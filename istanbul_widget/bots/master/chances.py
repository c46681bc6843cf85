"""Each seat's chance of winning in any state, from a search of the turn in progress."""

from ...engine import State
from ..graph import THOROUGH
from ..slices import Work
from .glance import judge_ends, judge_starts, shared_part
from .network import TableNetwork
from .turn import TableGraph, assign_values, best_option, chances_of, turns_of

PLACES_TRIED = 6  # until the mover may be about to finish
DRAWS = (4, 2, 1)  # how many cards stand for the deck, as in training
SEARCH_SHARE = 0.6


def winning_chances(network: TableNetwork, state: State) -> Work[tuple[float, ...]]:
    """Returns the chances in a game that is not over, on what the state shows of the hands."""
    if state.phase == "move":
        return (yield from _at_the_start(network, state))
    if state.phase == "show":
        (value,) = yield from judge_ends(network, [(shared_part(state), state)])
        return chances_of(value)
    graph = TableGraph(state, THOROUGH)
    root = yield from graph.node(state)
    yield from assign_values(network, [graph])
    yield from graph.release()
    return chances_of(root.value)


def _at_the_start(network: TableNetwork, start: State) -> Work[tuple[float, ...]]:
    """Returns a mean of the network's own judgement and the search's, unless the search sees the end.

    The last turn ended on the first and this one will go on from the second, so it stays close to both.
    """
    graph, mover = TableGraph(start, DRAWS), start.current
    ((guess, arrivals),) = yield from judge_starts(network, [start])
    may_finish = start.is_last_round or turns_of(guess)[mover] < 2
    found = (
        yield from best_option(network, graph, arrivals, len(arrivals) if may_finish else PLACES_TRIED)
    ).value
    yield from graph.release()
    if start.is_last_round or turns_of(found)[mover] <= 0:
        return chances_of(found)
    pairs = zip(chances_of(guess), chances_of(found), strict=True)
    return tuple(old + SEARCH_SHARE * (new - old) for old, new in pairs)

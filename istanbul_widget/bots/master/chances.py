"""Each seat's chance of winning in any state, from a search of the turn in progress."""

from ...engine import State
from ..graph import THOROUGH, SearchNode, Value
from ..slices import Work
from .glance import judge_ends, judge_starts, shared_part
from .network import TableNetwork
from .turn import TableGraph, assign_values, chances_of, may_finish, turns_of

PLACES_TRIED = 6  # until the mover may be about to finish
DRAWS = (4, 2, 1)  # how many cards stand for the deck, as in training
SEARCH_SHARE = 0.6


def winning_chances(network: TableNetwork, state: State) -> Work[tuple[float, ...]]:
    """Returns the chances in a game that is not over, on what the state shows of the hands.

    At a turn's start they are a mean of the network's own judgement and the search's, unless the search sees
    the end. The last turn ended on the first and this one will go on from the second, so they are near both.
    """
    if state.phase == "show":
        (value,) = yield from judge_ends(network, [(shared_part(state), state)])
        return chances_of(value)
    graph, root, guess = yield from search_turn(network, state)
    yield from graph.release()
    if state.is_last_round or turns_of(root.value)[state.current] <= 0:
        return chances_of(root.value)
    pairs = zip(chances_of(guess), chances_of(root.value), strict=True)
    return tuple(old + SEARCH_SHARE * (new - old) for old, new in pairs)


def search_turn(network: TableNetwork, state: State) -> Work[tuple[TableGraph, SearchNode, Value]]:
    """Returns a graph of the rest of the turn, the node of the best play, and the network's own judgement.

    The network cannot judge the middle of a turn, so there the node's value stands for it.
    """
    if state.phase != "move":
        graph = TableGraph(state, THOROUGH)
        root = yield from graph.node(state)
        yield from assign_values(network, [graph])
        return graph, root, root.value
    graph = TableGraph(state, DRAWS)
    ((guess, arrivals),) = yield from judge_starts(network, [state])
    options = yield from graph.options_at(
        arrivals, len(arrivals) if may_finish(state, guess) else PLACES_TRIED
    )
    yield from assign_values(network, [graph])
    return graph, min(options, key=lambda option: option.cost), guess

"""The states of a line as a review sees them: every hand face up, as far as the game ever showed it."""

from collections.abc import Sequence

from ..engine import State
from ..engine.actions.chance import Draw, Show
from ..engine.components import UNKNOWN, Card
from ..engine.hands import as_known, card_named_by, named, unseen_copies
from ..game.tree import Node, Step


def in_hindsight(line: Sequence[Node]) -> list[State]:
    """Returns the state of each node, with an unknown card named from its draw on if it is named later.

    Its holder knew it all along. So the chances move when it is drawn, and not when it is played. Among
    several unknown cards, the one that is named is taken to be the latest.
    """
    held: list[list[Card]] = [[] for _ in line[0].state.players]  # for each seat, the next to be named first
    states = []
    for node in reversed(line):
        states.append(_with_named(node.state, held))
        if isinstance(node, Step) and node.state.real_table | node.before.real_table:
            action, cards = node.action, held[node.seat]
            if isinstance(action, Show):
                held[action.seat].insert(0, action.card)
            elif action == Draw(UNKNOWN):
                del cards[:1]
            elif card := card_named_by(node.before, action):
                cards.insert(0, card)
    return states[::-1]


def _with_named(state: State, held: list[list[Card]]) -> State:
    """Names what can be named. A record that was typed from memory may ask for one copy too many."""
    for seat in sorted(range(len(held)), key=lambda seat: seat != state.current):
        for card in held[seat]:
            if UNKNOWN in state.players[seat].cards and unseen_copies(state)[card]:
                state = named(state, seat, card)
    return as_known(state)

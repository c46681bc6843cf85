"""Hidden information. Hands are the only secret, and a card that cannot be seen is `UNKNOWN`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .actions.chance import unseen_copies
from .components import UNKNOWN, Card
from .player import Player

if TYPE_CHECKING:
    from .state import State


def concealed(state: State, face_up: Container[int]) -> State:
    """Returns the state as it looks when only these seats' hands are face up.

    In the other hands, each card is `UNKNOWN` unless everybody saw it being taken from the discards.
    """
    players = [player if seat in face_up else _face_down(player) for seat, player in enumerate(state.players)]
    return replace(state, players=tuple(players))


def _face_down(player: Player) -> Player:
    hidden = len(player.cards) - len(player.known)
    return replace(player, cards=player.known + (UNKNOWN,) * hidden) if hidden else player


def has_unknown_cards(state: State) -> bool:
    return any(UNKNOWN in player.cards for player in state.players)


def unseen_cards(state: State) -> list[Card]:
    """Returns, sorted, the cards that are in the deck or `UNKNOWN` in a hand."""
    return sorted(Counter(unseen_copies(state)).elements())


def dealt_anew(state: State, rng: Random) -> State:
    """Returns the state with one of the unseen cards in the place of each `UNKNOWN` one."""
    pool = unseen_cards(state)
    rng.shuffle(pool)
    hands = [[pool.pop() if card == UNKNOWN else card for card in player.cards] for player in state.players]
    players = (
        replace(each, cards=tuple(sorted(hand))) for each, hand in zip(state.players, hands, strict=True)
    )
    return replace(state, players=tuple(players))

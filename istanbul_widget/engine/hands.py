"""Hands are the only secret: what a seat cannot see, and dealing it anew."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from .components import CARD_COPIES, Card
from .state import State


def unseen_cards(state: State, seat: int) -> list[Card]:
    """The cards that, for all this seat knows, may be in the deck or in a rival's hand. Sorted."""
    unseen = Counter(CARD_COPIES)
    unseen.subtract(state.discard)
    for other, player in enumerate(state.players):
        unseen.subtract(player.cards if other == seat else player.known)
    return sorted(unseen.elements())


def redealt(state: State, seat: int, rng: Random) -> State:
    """A state that looks the same to `seat`, and does not depend on the rivals' hidden cards."""
    pool = unseen_cards(state, seat)
    rng.shuffle(pool)
    players = list(state.players)
    for other, rival in enumerate(players):
        if other != seat:
            hidden = [pool.pop() for _ in range(len(rival.cards) - len(rival.known))]
            players[other] = replace(rival, cards=tuple(sorted([*rival.known, *hidden])))
    return replace(state, players=tuple(players))

"""Hidden information. Hands are the only secret, and a card that cannot be seen is `UNKNOWN`.

Such a card cannot be played, unless the state follows a `real_table`. There nobody has named it yet, and
playing or discarding it does so.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .components import CARD_COPIES, UNKNOWN, Card
from .piles import with_item, without_item
from .player import Player
from .scoring import end_game

if TYPE_CHECKING:
    from .actions import Action
    from .state import State


def concealed(state: State, face_up: Container[int]) -> State:
    """Returns the state as it looks when only these seats' hands are face up.

    In the other hands, each card is `UNKNOWN` unless everybody saw it being taken from the discards.
    """
    state = as_known(state)
    players = [player if seat in face_up else _face_down(player) for seat, player in enumerate(state.players)]
    return replace(state, players=tuple(players))


def _face_down(player: Player) -> Player:
    hidden = len(player.cards) - len(player.known)
    return replace(player, cards=player.known + (UNKNOWN,) * hidden) if hidden else player


def has_unknown_cards(state: State) -> bool:
    return any(UNKNOWN in player.cards for player in state.players)


def unseen_copies(state: State) -> dict[Card, int]:
    """Counts the copies of each card that may be drawn: an `UNKNOWN` one is as good as in the deck."""
    copies = CARD_COPIES.copy()
    for card in cards_outside_deck(state):
        if card != UNKNOWN:
            copies[card] -= 1
    return copies


def cards_outside_deck(state: State) -> tuple[Card, ...]:
    cards = state.discard
    for player in state.players:
        cards += player.cards
    return cards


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
    state = replace(state, players=tuple(players), real_table=False)
    return end_game(state) if state.phase == "show" else state


def at_real_table(state: State) -> State:
    """Returns the state with its unknown cards, if it has any, free to be named by playing them."""
    return replace(state, real_table=has_unknown_cards(state))


def sealed(state: State) -> State:
    """Returns the state with no unknown card playable."""
    return replace(state, real_table=False) if state.real_table else state


def as_known(state: State) -> State:
    """Returns a real table's state for a judge or a bot, who must not count on what a card might be.

    Unknown cards cannot be played. Where one must be discarded, it is taken for the commonest unseen card.
    """
    known = sealed(state)
    if known is state or known.legal_actions() or state.is_over:
        return known
    unseen = unseen_copies(state)
    return named(known, state.current, max(unseen, key=unseen.__getitem__))


def with_card_named(player: Player, card: Card) -> Player:
    """Returns the player with `card` in the place of an unknown one."""
    return replace(player, cards=with_item(without_item(player.cards, UNKNOWN), card))


def named(state: State, seat: int, card: Card) -> State:
    """Returns the state with one of a seat's unknown cards known to be `card`."""
    players = [*state.players]
    players[seat] = with_card_named(players[seat], card)
    state = replace(state, players=tuple(players))
    return at_real_table(state) if state.real_table else state


def card_named_by(state: State, action: Action) -> Card | None:
    """Returns what an unknown card of the player to act must be for an action, if it takes one."""
    card, hand = action.card_given_up, state.players[state.current].cards
    return card if state.real_table and UNKNOWN in hand and card not in hand else None


def named_for(state: State, action: Action) -> State:
    """Returns the state with the unknown card named that a legal action plays or discards, if any."""
    card = card_named_by(state, action)
    return named(state, state.current, card) if card else state


def with_hindsight(state: State, actions: Iterable[Action]) -> State:
    """Returns the state with those unknown cards named that some legal actions from there make known.

    Their player knew them all along, so a judge of those actions should too. Played from the result, the
    actions need no real table.
    """
    now = state
    for action in actions:
        card = card_named_by(now, action)
        if card and UNKNOWN in state.players[now.current].cards and unseen_copies(state)[card]:
            state = named(state, now.current, card)
        now = now.apply(action)
    return state

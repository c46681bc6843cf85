"""The hand to play from, and the hand-over that stands in its place while it lies face down."""

from collections import Counter

from ..engine.components import UNKNOWN, Card
from . import cards
from .parts import ViewPart
from .unknown_cards import why_not_unknown
from .viewpoint import Viewpoint


class HeldCard(ViewPart):
    """`reason` says why it cannot be played now."""

    card: Card
    count: int
    reason: str = ""


class Hand(ViewPart):
    seat: int
    cards: list[HeldCard]
    can_hide: bool = False


class HandOver(ViewPart):
    """Asks for the screen to be passed on, and offers to show the hand. It is the same for any hand."""

    text: str
    label: str
    begins_turn: bool


def hand_over(viewpoint: Viewpoint) -> HandOver | None:
    state = viewpoint.state
    if not viewpoint.shares_screen or state.current in viewpoint.face_up:
        return None
    begins_turn, name = state.phase == "move" and not viewpoint.is_past, viewpoint.names[state.current]
    text = viewpoint.say("ask.hand_over.pass" if begins_turn else "ask.hand_over.face_down", name=name)
    return HandOver(text, viewpoint.say("ask.hand_over.show", name=name), begins_turn)


def _why_not(viewpoint: Viewpoint, card: Card) -> str:
    return why_not_unknown(viewpoint) if card == UNKNOWN else cards.why_not_card(viewpoint, card)


def hand(viewpoint: Viewpoint) -> Hand | None:
    """Returns the hand of the player to act if the viewer plays it, or else the only one that it sees."""
    state = viewpoint.state
    if state.is_over:
        return None
    if viewpoint.acts and state.current in viewpoint.face_up:
        ways = cards.playable(viewpoint)
        held = [
            HeldCard(card, count, "" if card in ways else _why_not(viewpoint, card))
            for card, count in Counter(viewpoint.me.cards).items()
        ]
        return Hand(state.current, held, can_hide=viewpoint.shares_screen)
    if len(viewpoint.face_up) != 1:
        return None
    (seat,), wait = viewpoint.face_up, viewpoint.say("ask.when.own_turn")
    counts = Counter(state.players[seat].cards)
    return Hand(seat, [HeldCard(card, count, wait) for card, count in counts.items()])

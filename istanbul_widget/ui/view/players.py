"""Each player's holdings, and the hand that this board shows."""

from collections import Counter

from ...drawing.art import SEAT_COLORS
from ...engine.components import Card, Color
from ...engine.goods import GOODS
from . import cards
from .shapes import Chip, Shape
from .sight import Sight


class Holdings(Shape):
    """`cards` lists the hand, with `back` for each card that this board may not see."""

    name: str
    color: str
    rubies: int
    lira: int
    goods: list[Chip]
    capacity: int
    stack: int
    tiles: tuple[Color, ...]
    cards: tuple[str, ...]


class HeldCard(Shape):
    card: Card
    count: int
    reason: str = ""


class Hand(Shape):
    """The hand to play from. While `face_down`, it is empty and its owner may ask to see it."""

    seat: int
    cards: list[HeldCard]
    face_down: int = 0
    can_hide: bool = False


def holdings(sight: Sight) -> list[Holdings]:
    found = []
    for seat, p in enumerate(sight.state.players):
        seen = p.cards if seat in sight.hands else (*p.known, *["back"] * (len(p.cards) - len(p.known)))
        name, color = sight.names[seat], SEAT_COLORS[seat]
        goods = [(f"good-{good}", str(p.goods.of(good))) for good in GOODS]
        found.append(Holdings(name, color, p.rubies, p.lira, goods, p.capacity, p.stack, p.tiles, seen))
    return found


def hand(sight: Sight) -> Hand | None:
    """The current player's hand if this board plays it, or else the only one that it sees."""
    state = sight.state
    if state.is_over:
        return None
    if sight.may_peek and state.current not in sight.hands:
        return Hand(state.current, [], face_down=len(sight.me.cards))
    if sight.acts:
        ways = cards.playable(sight)
        held = [
            HeldCard(card, count, "" if card in ways else cards.why_not_card(sight, card))
            for card, count in Counter(sight.me.cards).items()
        ]
        return Hand(state.current, held, can_hide=sight.may_peek and bool(held))
    if len(sight.hands) != 1:
        return None
    (seat,), wait = sight.hands, sight.say("ask.when.own_turn")
    return Hand(
        seat, [HeldCard(card, count, wait) for card, count in Counter(state.players[seat].cards).items()]
    )

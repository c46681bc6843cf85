"""Gains and payments as small pictures with numbers."""

from collections import Counter

from ...engine import Action, Player, State
from ...engine.goods import GOODS, Goods
from .shapes import Chip

MINUS = "\N{MINUS SIGN}"


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else f"{MINUS}{-amount}"


def goods_chips(goods: Goods) -> list[Chip]:
    return [(f"good-{good}", str(amount)) for good, amount in zip(GOODS, goods, strict=True) if amount]


def dice_chips(dice: tuple[int, ...]) -> list[Chip]:
    return [(f"die-{face}", "") for face in dice]


def changes(was: Player, now: Player) -> list[Chip]:
    """What a player gained and paid, cards aside; gains first."""
    amounts = [
        ("ruby", now.rubies - was.rubies),
        *((f"tile-{color}", 1) for color in now.tiles if color not in was.tiles),
        ("extension", now.capacity - was.capacity),
        *((f"good-{good}", b - a) for good, a, b in zip(GOODS, was.goods, now.goods, strict=True)),
        ("lira", now.lira - was.lira),
    ]
    return [(symbol, signed(amount)) for symbol, amount in sorted(amounts, key=lambda a: a[1] < 0) if amount]


def card_changes(was: Player, now: Player, *, face_up: bool) -> list[Chip]:
    """A card that leaves a hand is seen by all; one that enters it only if `face_up`."""
    if was.cards == now.cards:
        return []
    before, after = Counter(was.cards), Counter(now.cards)
    return [
        *((f"card-{card if face_up else 'back'}", signed(n)) for card, n in (after - before).items()),
        *((f"card-{card}", signed(-n)) for card, n in (before - after).items()),
    ]


def effect(state: State, action: Action) -> list[Chip]:
    """What a legal action does to its player's holdings at once."""
    return changes(state.players[state.current], state.apply(action).players[state.current])

"""Gains and payments as small pictures with numbers."""

from collections import Counter

from ..engine import Action, Player
from ..engine.actions.encounters import Discard
from ..engine.components import UNKNOWN, Card
from ..engine.goods import GOODS, Goods
from .parts import Chip

MINUS = "\N{MINUS SIGN}"


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else f"{MINUS}{-amount}"


def goods_chips(goods: Goods) -> list[Chip]:
    return [(f"good-{good}", str(amount)) for good, amount in zip(GOODS, goods, strict=True) if amount]


def dice_chips(dice: tuple[int, ...]) -> list[Chip]:
    return [(f"die-{face}", "") for face in dice]


def differences(was: Player, now: Player) -> dict[str, int]:
    """Returns by how much each holding rose or fell, by its symbol. Cards and assistants are left out."""
    return {
        "ruby": now.rubies - was.rubies,
        **{f"tile-{color}": 1 for color in now.tiles if color not in was.tiles},
        "extension": now.capacity - was.capacity,
        **{f"good-{good}": b - a for good, a, b in zip(GOODS, was.goods, now.goods, strict=True)},
        "lira": now.lira - was.lira,
    }


def changes(was: Player, now: Player) -> list[Chip]:
    """What a player gained and paid, cards aside; gains first."""
    amounts = sorted(differences(was, now).items(), key=lambda each: each[1] < 0)
    return [(symbol, signed(amount)) for symbol, amount in amounts if amount]


def card_face(card: Card) -> str:
    """Names the side of a card that shows: its kind, or `back`."""
    return "back" if card == UNKNOWN else card


def card_changes(was: Player, now: Player, action: Action) -> list[Chip]:
    """Lists the card that an action brought into a hand or took out of it. One that leaves is seen by all."""
    if parted_with := (action.card if isinstance(action, Discard) else action.needs_card):
        return [(f"card-{parted_with}", signed(-1))] if was.cards != now.cards else []
    return [
        (f"card-{card_face(card)}", signed(n))
        for card, n in (Counter(now.cards) - Counter(was.cards)).items()
    ]

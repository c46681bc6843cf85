"""One player's pieces and holdings."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from .. import _lazy
from .components import ASSISTANTS, FOUNTAIN, MIN_CAPACITY, POLICE_STATION, STARTING_LIRA, Card, Color
from .goods import NO_GOODS, Goods, add_goods
from .piles import without_item


class Player(Struct, frozen=True, gc=False):
    """One player's pieces and holdings, as an immutable value.

    - `merchant`, `family`: the places where the merchant and the family member stand
    - `assistants`: the places where assistants wait; the rest are in the `stack`
    - `lira`, `rubies`, `goods`: what the player owns; the wheelbarrow has `capacity` for each good
    - `tiles`, `cards`: the colours of the mosque tiles, and the bonus cards in hand
    - `known`: those of the cards that everybody saw being taken from the discards
    """

    merchant: int = FOUNTAIN
    assistants: tuple[int, ...] = ()
    family: int = POLICE_STATION
    lira: int = STARTING_LIRA
    goods: Goods = NO_GOODS
    capacity: int = MIN_CAPACITY
    rubies: int = 0
    tiles: tuple[Color, ...] = ()
    cards: tuple[Card, ...] = ()
    known: tuple[Card, ...] = ()

    @property
    def stack(self) -> int:
        """How many assistants are under the merchant."""
        return ASSISTANTS + ("blue" in self.tiles) - len(self.assistants)

    def __repr__(self) -> str:
        holdings = [
            f"rubies={self.rubies}",
            f"lira={self.lira}",
            f"goods={'/'.join(map(str, self.goods))} of {self.capacity}",
            f"stack={self.stack}",
            *([f"tiles={','.join(self.tiles)}"] if self.tiles else []),
            f"cards={len(self.cards)}",
        ]
        return f"<Player at {self.merchant}: {' '.join(holdings)}>"

    def _repr_svg_(self) -> str:
        return _lazy.player_picture(self).svg


def with_gains(player: Player, goods: Goods, lira: int = 0) -> Player:
    """Returns the player with more goods and lira. Goods that do not fit are lost."""
    return replace(player, goods=add_goods(player.goods, goods, player.capacity), lira=player.lira + lira)


def without_card(player: Player, card: Card) -> Player:
    """Returns the player with one copy of a card taken from their hand."""
    # Nobody can tell which copy went, so the one that they knew of counts as gone.
    known = without_item(player.known, card) if card in player.known else player.known
    return replace(player, cards=without_item(player.cards, card), known=known)

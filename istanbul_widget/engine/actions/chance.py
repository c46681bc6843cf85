"""The outcomes of chance: dice, the deck's top card, and a demand tile that nobody has seen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import CARD_COPIES, DEMAND_TILES, LARGE_MARKET, SMALL_MARKET, Card
from ..goods import Goods
from ..phases import REVEALS, ROLLS, during
from ..piles import with_item, without_item
from ..player import Player
from ..refusals import NotAnUnseenTile, NotInDeck, Refusal
from .base import Action, allowed, every, resuming
from .bets import settled
from .markets import uncovering

if TYPE_CHECKING:
    from ..state import State


class Outcome(Action, frozen=True):
    """A step that chance takes."""

    def weight(self, state: State) -> int:
        """In how many equally likely ways it can come about."""
        return 1


class Roll(Outcome, frozen=True):
    word = "roll"
    phases = ROLLS
    dice: tuple[int, int]

    def weight(self, state: State) -> int:
        return 1 if self.dice[0] == self.dice[1] else 2

    def play(self, state: State, me: Player) -> State:
        total = sum(self.dice)
        match state.phase:
            case "roll_governor":
                return resuming(replace(state, governor=total), me)
            case "roll_smuggler":
                return resuming(replace(state, smuggler=total), me)
            case "roll_neutral":
                neutrals = with_item(without_item(state.neutrals, me.merchant), total)
                return resuming(replace(state, neutrals=neutrals), me)
            case "roll_bet" if "red" in me.tiles:
                return replace(state, phase="red_tile", dice=self.dice)
            case _:
                return settled(state, me, total)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return every(cls)


class Draw(Outcome, frozen=True):
    word = "draw"
    phases = during("draw")
    card: Card

    def weight(self, state: State) -> int:
        copies = CARD_COPIES[self.card] - state.discard.count(self.card)
        for player in state.players:
            copies -= player.cards.count(self.card)
        return copies

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if self.weight(state) else NotInDeck(self.card)

    def play(self, state: State, me: Player) -> State:
        return resuming(state, replace(me, cards=with_item(me.cards, self.card)))


def market_revealing(state: State) -> int:
    return LARGE_MARKET if state.phase == "reveal_large" else SMALL_MARKET


class Reveal(Outcome, frozen=True):
    word = "reveal"
    phases = REVEALS
    goods: Goods

    def refusal(self, state: State, me: Player) -> Refusal | None:
        market = market_revealing(state)
        unseen = self.goods in DEMAND_TILES[market] and self.goods not in state.demand(market)
        return None if unseen else NotAnUnseenTile()

    def play(self, state: State, me: Player) -> State:
        return resuming(uncovering(state, market_revealing(state), self.goods), me)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return allowed(map(cls, DEMAND_TILES[market_revealing(state)]), state, me)

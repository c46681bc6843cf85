"""The outcomes of chance: dice, the deck's top card, and a demand tile or a leftover card not yet seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from ..components import CARD_COPIES, CARDS, DEMAND_TILES, FACES, LARGE_MARKET, SMALL_MARKET, UNKNOWN, Card
from ..goods import Goods
from ..hands import cards_outside_deck, named, named_for, unseen_copies
from ..phases import REVEALS, ROLLS, Phase, during
from ..piles import with_item, without_item
from ..player import Player
from ..refusals import AllCopiesSeen, NotAnUnseenTile, NothingToShow, NotInDeck, Refusal
from ..scoring import end_game
from ..ties import seats_to_show
from .base import Action, legal_among, resume_turn
from .bets import pay_out_bet
from .markets import turn_up_demand

if TYPE_CHECKING:
    from ..state import State


class Outcome(Action, frozen=True):
    """A step that chance takes."""

    def weight(self, state: State) -> int:
        """In how many equally likely ways it can come about."""
        return 1

    @classmethod
    def odds(cls, state: State) -> list[tuple[Action, float]]:
        """Each outcome that is possible now, with its probability."""
        outcomes = cls.offers(state, state.players[state.current])
        return _shares({outcome: cast("Outcome", outcome).weight(state) for outcome in outcomes})


def _shares(weights: dict[Action, int]) -> list[tuple[Action, float]]:
    ways = sum(weights.values())
    return [(outcome, weight / ways) for outcome, weight in weights.items()]


class Roll(Outcome, frozen=True):
    word = "roll"
    phases = ROLLS
    dice: tuple[int, int]

    def weight(self, state: State) -> int:
        return ROLL_WAYS[self]

    def play(self, state: State, me: Player) -> State:
        total = sum(self.dice)
        match state.phase:
            case "roll_governor":
                return resume_turn(replace(state, governor=total), me)
            case "roll_smuggler":
                return resume_turn(replace(state, smuggler=total), me)
            case "roll_neutral":
                neutrals = with_item(without_item(state.neutrals, me.merchant), total)
                return resume_turn(replace(state, neutrals=neutrals), me)
            case "roll_bet" if "red" in me.tiles:
                return replace(state, phase="red_tile", dice=self.dice)
            case _:
                return pay_out_bet(state, me, total)

    @classmethod
    def odds(cls, state: State) -> list[tuple[Action, float]]:
        return [*_ROLL_ODDS]


ROLL_WAYS: Counter[Action] = Counter(Roll((min(dice), max(dice))) for dice in product(FACES, FACES))
_ROLL_ODDS = _shares(ROLL_WAYS)


class Draw(Outcome, frozen=True):
    """`UNKNOWN` is for a card that was drawn unseen at a real table. It is accepted, but never offered."""

    word = "draw"
    phases = during("draw")
    card: Card

    def weight(self, state: State) -> int:
        return CARD_COPIES[self.card] - cards_outside_deck(state).count(self.card)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if self.card == UNKNOWN or self.weight(state) else NotInDeck(self.card)

    def play(self, state: State, me: Player) -> State:
        if self.card == UNKNOWN:
            state = replace(state, real_table=True)
        return resume_turn(state, replace(me, cards=with_item(me.cards, self.card)))

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return [_DRAWS[card] for card, copies in unseen_copies(state).items() if copies]

    @classmethod
    def odds(cls, state: State) -> list[tuple[Action, float]]:
        unseen = unseen_copies(state)
        size = sum(unseen.values())
        return [(_DRAWS[card], copies / size) for card, copies in unseen.items() if copies]


_DRAWS = {card: Draw(card) for card in CARD_COPIES}


def market_to_reveal(state: State) -> int:
    """Returns the market whose next demand tile chance is about to show."""
    return LARGE_MARKET if state.phase == "reveal_large" else SMALL_MARKET


class Reveal(Outcome, frozen=True):
    word = "reveal"
    phases = REVEALS
    goods: Goods

    def refusal(self, state: State, me: Player) -> Refusal | None:
        market = market_to_reveal(state)
        unseen = self.goods in DEMAND_TILES[market] and self.goods not in state.demand(market)
        return None if unseen else NotAnUnseenTile()

    def play(self, state: State, me: Player) -> State:
        return resume_turn(turn_up_demand(state, market_to_reveal(state), self.goods), me)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return legal_among(map(cls, DEMAND_TILES[market_to_reveal(state)]), state, me)


class Show(Outcome, frozen=True):
    """Names a leftover unknown card, after the last turn, because it could decide a tie."""

    word = "show"
    phases = during("show")
    seat: int
    card: Card

    def weight(self, state: State) -> int:
        return unseen_copies(state).get(self.card, 0)

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if self.seat not in seats_to_show(state) or self.card == UNKNOWN:
            return NothingToShow()
        return None if self.weight(state) else AllCopiesSeen(self.card)

    def play(self, state: State, me: Player) -> State:
        state = named(state, self.seat, self.card)
        return state if seats_to_show(state) else end_game(state)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return legal_among((cls(seat, card) for seat in seats_to_show(state) for card in CARDS), state, me)


def as_it_turns_out(state: State, action: Action) -> State:
    """Returns the state before a legal action, with the unknown card named that the action makes known."""
    return named(state, action.seat, action.card) if isinstance(action, Show) else named_for(state, action)


OUTCOMES: dict[Phase, type[Outcome]] = {
    phase: kind for kind in (Roll, Draw, Reveal, Show) for phase in kind.phases
}

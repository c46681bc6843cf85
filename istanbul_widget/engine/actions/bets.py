"""The places with dice, Black Market and Tea House, and the red tile that bends them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import (
    BLACK_MARKET,
    BLACK_MARKET_GOODS,
    JEWELRY_FOR_ROLL,
    LOST_BET_LIRA,
    RED_TILE_FACE,
    TEA_HOUSE,
)
from ..goods import ONE, Good, several
from ..phases import ACTING, during
from ..player import Player, with_gains
from ..refusals import NotAtBlackMarket, NothingToTurn, Refusal
from .base import Action, resume_turn
from .turn import next_turn

if TYPE_CHECKING:
    from ..state import State


class TakeGood(Action, frozen=True):
    """The Black Market's one good, taken before the roll or after it."""

    word = "good"
    phases = ACTING | {"black_market_good"}
    places = (BLACK_MARKET,)
    good: Good

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if self.good in BLACK_MARKET_GOODS else NotAtBlackMarket(self.good)

    def play(self, state: State, me: Player) -> State:
        if state.phase in ACTING:
            state = replace(state, then=("roll_bet", "encounters"))
        return resume_turn(state, with_gains(me, ONE[self.good]))


class Gamble(Action, frozen=True):
    word = "gamble"
    phases = ACTING
    places = (BLACK_MARKET,)

    def play(self, state: State, me: Player) -> State:
        return replace(state, phase="roll_bet", then=("black_market_good", "encounters"))


class Call(Action, frozen=True):
    word = "call"
    phases = ACTING
    places = (TEA_HOUSE,)
    number: int

    def play(self, state: State, me: Player) -> State:
        return replace(state, call=self.number, phase="roll_bet", then=("encounters",))


def lira_won(call: int, total: int) -> int:
    """Returns what the Tea House pays for a call and the total rolled."""
    return call if total >= call else LOST_BET_LIRA


def jewelry_won(total: int) -> int:
    """Returns the jewelry that the Black Market gives for a total, whether or not it fits."""
    return JEWELRY_FOR_ROLL.get(total, 0)


def total_with_four(dice: Sequence[int]) -> int:
    """Returns the total of two dice once the red tile has turned the lower one, if that raises it."""
    return max(min(dice), RED_TILE_FACE) + max(dice)


def pay_out_bet(state: State, me: Player, total: int) -> State:
    """Pays out a roll: lira for a call at the Tea House, jewelry if there was no call."""
    call = state.call
    state = replace(state, call=0, dice=())
    if not call:
        return resume_turn(state, with_gains(me, several("jewelry", jewelry_won(total))))
    state = resume_turn(state, replace(me, lira=me.lira + lira_won(call, total)))
    return next_turn(state) if state.rules.lost_bet_ends_turn and total < call else state


class Keep(Action, frozen=True):
    word = "keep"
    phases = during("red_tile")

    def play(self, state: State, me: Player) -> State:
        return pay_out_bet(state, me, sum(state.dice))


class Four(Action, frozen=True):
    word = "four"
    phases = during("red_tile")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if total_with_four(state.dice) > sum(state.dice) else NothingToTurn()

    def play(self, state: State, me: Player) -> State:
        return pay_out_bet(state, me, total_with_four(state.dice))


class Reroll(Action, frozen=True):
    word = "reroll"
    phases = during("red_tile")

    def play(self, state: State, me: Player) -> State:
        return replace(state, phase="reroll_bet", dice=())

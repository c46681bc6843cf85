"""The places with dice, Black Market and Tea House, and the red tile that bends them."""

from __future__ import annotations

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
from ..player import Player, gaining
from ..refusals import NotAtBlackMarket, NothingToTurn, Refusal
from .base import Action, resuming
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
        return resuming(state, gaining(me, ONE[self.good]))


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


def settled(state: State, me: Player, total: int) -> State:
    """Pays out a roll: lira for a call at the Tea House, jewelry if there was no call."""
    call = state.call
    state = replace(state, call=0, dice=())
    if not call:
        return resuming(state, gaining(me, several("jewelry", JEWELRY_FOR_ROLL.get(total, 0))))
    won = total >= call
    state = resuming(state, replace(me, lira=me.lira + (call if won else LOST_BET_LIRA)))
    return next_turn(state) if state.rules.lost_bet_ends_turn and not won else state


class Keep(Action, frozen=True):
    word = "keep"
    phases = during("red_tile")

    def play(self, state: State, me: Player) -> State:
        return settled(state, me, sum(state.dice))


class Four(Action, frozen=True):
    word = "four"
    phases = during("red_tile")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if state.dice[0] < RED_TILE_FACE else NothingToTurn()

    def play(self, state: State, me: Player) -> State:
        return settled(state, me, RED_TILE_FACE + state.dice[1])


class Reroll(Action, frozen=True):
    word = "reroll"
    phases = during("red_tile")

    def play(self, state: State, me: Player) -> State:
        return replace(state, phase="reroll_bet", dice=())

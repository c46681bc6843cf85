"""The frame of a turn: the move, the assistant, the toll and the end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..components import ASSISTANTS, FOUNTAIN, PLACES
from ..phases import ACTING, during
from ..piles import with_item, without_item
from ..player import Player
from ..refusals import AlreadyThere, EmptyStack, MustCatch, NotEnoughLira, Refusal, TooFar
from ..ties import end_or_ask
from .base import Action, resume_turn
from .encounters import catchable, fee_refusal

if TYPE_CHECKING:
    from ..state import State


class Move(Action, frozen=True):
    word = "move"
    phases = during("move")
    place: int

    def refusal(self, state: State, me: Player) -> Refusal | None:
        distance, most = state.layout.steps[me.merchant][self.place], state.rules.max_steps
        if distance > most:
            return TooFar(self.place, distance, most)
        return None if distance else AlreadyThere(self.place)

    def play(self, state: State, me: Player) -> State:
        """An assistant who waits there rejoins the stack; otherwise one is needed, except at the Fountain."""
        place = self.place
        if place in me.assistants:
            me = replace(me, merchant=place, assistants=without_item(me.assistants, place))
            phase = "toll" if toll_at(state, place) else "action"
        else:
            me = replace(me, merchant=place)
            phase = "action" if place == FOUNTAIN else "assistant"
        players = [*state.players]  # as `seating` does, without the call: a third of all steps are moves
        players[state.current] = me
        return replace(state, players=tuple(players), phase=phase)

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        return _moves(state.layout.steps[me.merchant], state.rules.max_steps)


@lru_cache(maxsize=1024)
def _moves(steps: bytes, max_steps: int) -> tuple[Move, ...]:
    return tuple(Move(place) for place in PLACES if 0 < steps[place] <= max_steps)


def arrive_at(state: State, me: Player, place: int) -> State:
    """Puts the merchant on a place as a move does, however far away it is."""
    return Move(place).play(state, me)


def merchants_met(state: State, place: int) -> list[int]:
    """The rivals whose merchants stand on a place."""
    return [
        seat for seat, rival in enumerate(state.players) if rival.merchant == place and seat != state.current
    ]


def toll_at(state: State, place: int) -> int:
    """What the current player owes for all the merchants on a place but their own."""
    if place == FOUNTAIN:
        return 0
    merchants = state.neutrals.count(place)
    for player in state.players:
        if player.merchant == place:
            merchants += 1
    return state.rules.toll * (merchants - 1 if state.players[state.current].merchant == place else merchants)


class Leave(Action, frozen=True):
    word = "leave"
    phases = during("assistant")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return None if len(me.assistants) < ASSISTANTS or me.stack else EmptyStack()

    def play(self, state: State, me: Player) -> State:
        players = [*state.players]
        players[state.current] = replace(me, assistants=with_item(me.assistants, me.merchant))
        return replace(
            state, players=tuple(players), phase="toll" if toll_at(state, me.merchant) else "action"
        )


class Pay(Action, frozen=True):
    """Pays the toll, or the fee for what the governor or the smuggler gave."""

    word = "pay"
    phases = during("toll", "governor", "smuggler")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        if state.phase != "toll":
            return fee_refusal(state, me)
        toll = toll_at(state, me.merchant)
        return NotEnoughLira("toll", toll, me.lira) if me.lira < toll else None

    def play(self, state: State, me: Player) -> State:
        if state.phase != "toll":
            return resume_turn(state, replace(me, lira=me.lira - state.rules.fee))
        place, players = me.merchant, [*state.players]
        for seat in merchants_met(state, place):
            players[seat] = replace(players[seat], lira=players[seat].lira + state.rules.toll)
        players[state.current] = replace(me, lira=me.lira - toll_at(state, place))
        phases = ("roll_neutral",) * state.neutrals.count(place) + ("action",)
        return replace(state, players=tuple(players), phase=phases[0], then=phases[1:])


class Skip(Action, frozen=True):
    word = "skip"
    phases = ACTING

    def play(self, state: State, me: Player) -> State:
        return replace(state, phase="encounters")


class End(Action, frozen=True):
    word = "end"
    phases = during("assistant", "toll", "encounters")
    sure_in = during("assistant", "toll")

    def refusal(self, state: State, me: Player) -> Refusal | None:
        return MustCatch() if state.phase == "encounters" and catchable(state, me) else None

    def play(self, state: State, me: Player) -> State:
        if state.used or state.follow_up or state.then:
            state = replace(state, used=(), follow_up=None, then=())
        seat = state.current + 1
        if seat < len(state.players):
            return replace(state, phase="move", current=seat)
        if state.is_last_round:
            return end_or_ask(state)
        return replace(state, phase="move", current=0, round=state.round + 1)


def next_turn(state: State) -> State:
    """Ends the turn, whatever phase it is in."""
    return End().play(state, state.players[state.current])

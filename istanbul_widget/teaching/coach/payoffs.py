"""What a turn leads up to: the next ruby, tile, extension or sale, if the rivals stand still."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

from ...analysis.plans import (
    BETS,
    Luck,
    Play,
    TurnPlan,
    bet_settled,
    good_luck,
    is_turn_of,
    next_own_turn,
    past_figure_rolls,
    plan_turn,
)
from ...engine import Action, State
from ...engine.actions.chance import Draw
from ...engine.actions.encounters import Discard
from ...engine.actions.markets import Sell
from ...engine.actions.mosques import TakeTile
from ...engine.actions.rubies import Buy, Deliver
from ...engine.actions.supplies import Extend
from ...engine.components import DEMAND_TILES, FACES, SMALL_MARKET, UNKNOWN
from ...engine.hands import sealed

TURNS_AHEAD = 3
_KINDS = {Buy: "buy", Deliver: "deliver", TakeTile: "tile", Extend: "extend", Sell: "sell"}

# The decisions of each later turn, of which the very last is the payoff. Empty if none is in sight.
Route = tuple[tuple[Action, ...], ...]


class Payoff(NamedTuple):
    """An action that can be played so many `turns` later, in `state`."""

    kind: str
    state: State
    action: Action
    turns: int
    needs_luck: bool


def find_route(plan: TurnPlan) -> Generator[None, None, Route]:
    """Plays a few more turns after a plan, up to the first payoff. Yields between slices."""
    seat, turns = plan.start.current, list[tuple[Action, ...]]()
    while len(turns) < TURNS_AHEAD and not plan.end.is_last_round:
        plan = yield from plan_turn(next_own_turn(plan.end, seat))
        actions = (*plan.actions, *plan.if_lucky)
        for count, action in enumerate(actions, 1):
            if _kind(action):
                return (*turns, actions[:count])
        turns.append(actions)
    return ()


def payoff_of(state: State, plan: TurnPlan, route: Route) -> Payoff | None:
    """Plays a plan and its route from `state`, and returns the payoff unless something now bars the way."""
    turns = ((*plan.actions, *plan.if_lucky), *route)
    if not route or not (reached := _last_play(state, turns, good_luck)):
        return None
    bad_lucks = (partial(_bad_luck, tile=tile) for tile in range(len(DEMAND_TILES[SMALL_MARKET])))
    needs_luck = not all(_last_play(state, turns, luck) for luck in bad_lucks)
    return Payoff(_kind(reached[1]), *reached, len(route), needs_luck)


def _kind(action: Action) -> str:
    return next((name for kind, name in _KINDS.items() if isinstance(action, kind)), "")


def _last_play(state: State, turns: Route, luck: Luck) -> Play | None:
    """Plays one seat's turns with a given luck. Returns the last play, or `None` if it is not reached."""
    seat, play = state.current, None
    for number, actions in enumerate(turns):
        if number:
            state = next_own_turn(state, seat)
        for planned in actions:
            if not is_turn_of(state, seat):  # a lost bet has ended it
                play = None
                break
            is_not_drawn = isinstance(planned, Discard) and state.refusal(planned)
            action = Discard(UNKNOWN) if is_not_drawn else planned
            if state.refusal(action):
                return None
            play, state = (state, action), past_figure_rolls(state.apply(action))
            if state.is_chance:
                state = luck(state)
    return play


def _bad_luck(state: State, tile: int) -> State:
    """Settles a bet as lost, a draw by a card that cannot be played, and a reveal by the n-th demand tile."""
    if state.phase in BETS:
        return bet_settled(state, 2 * FACES[0])
    if state.phase == "draw":
        return sealed(state.apply(Draw(UNKNOWN)))
    outcomes = state.chance_outcomes()
    return state.apply(outcomes[tile % len(outcomes)][0])

"""Why a plan is good: what its instructions do not show, with every figure taken from the engine."""

from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.plans import TurnPlan
from ...engine import Action, State
from ...engine.actions.bets import Call, Gamble
from ...engine.actions.encounters import room_refusal
from ...engine.actions.errands import Gather
from ...engine.actions.mosques import TakeTile
from ...engine.actions.supplies import Extend
from ...engine.components import JEWELRY_FOR_ROLL, MAX_CAPACITY, TILES
from ..odds import chance_of
from .payoffs import Payoff


class Reason(NamedTuple):
    """A sentence of the coach's topic, with the facts that fill it."""

    key: str
    facts: dict[str, object]


def reasons_for(plan: TurnPlan, payoff: Payoff | None) -> list[Reason]:
    """Returns what the plan's actions are good for, and then its ruby or else its later payoff."""
    state, has_future = plan.start, not plan.end.is_last_round
    reasons = [reason for play in plan.plays for reason in _about_action(*play, has_future)]
    if plan.rubies > state.players[state.current].rubies:
        return [*reasons, _about_rubies(state, plan.rubies)]
    return [*reasons, *(_about_payoff(payoff) if payoff else ())]


def _about_action(state: State, action: Action, has_future: bool) -> Iterator[Reason]:
    """`has_future` unless this is the player's last turn, when nothing that comes later is promised."""
    me, after = state.players[state.current], state.apply(action)
    now, has_red = after.players[state.current], "red" in me.tiles
    with_red = ".red" if has_red else ""
    match action:
        case Call(number):
            yield Reason(f"why.call{with_red}", {"number": number, "chance": _percent(number, has_red)})
            if state.rules.lost_bet_ends_turn:
                yield Reason("why.lost_bet", {})
        case Gamble() if not room_refusal(me, "jewelry"):
            yield Reason(f"why.gamble{with_red}", {"chance": _percent(min(JEWELRY_FOR_ROLL), has_red)})
        case Gather() if has_future:
            yield Reason("why.gather", {"had": me.stack, "count": now.stack})
        case Extend() if has_future:
            yield Reason("why.capacity", {"capacity": now.capacity})
            if now.capacity < MAX_CAPACITY:
                yield Reason("why.extensions", {"count": MAX_CAPACITY - now.capacity})
        case TakeTile(color) if has_future:
            yield Reason(f"why.tile.{color}", {"fee": state.rules.fee})
            partner = TILES[color].partner
            if partner not in now.tiles and after.tile_price(partner):
                yield Reason("why.partner", {"tile": partner})


def _percent(total: int, has_red_tile: bool) -> str:
    """Returns the chance of at least a total. One that is short of certain is never rounded up to 100%."""
    chance = chance_of(total, has_red_tile)
    return f"{chance if chance == 1 else min(chance, 0.99):.0%}"


def _about_rubies(state: State, count: int) -> Reason:
    goal = state.rubies_to_end
    key = "rubies.last_round" if state.is_last_round else "rubies" if count < goal else "rubies.enough"
    return Reason(f"why.{key}", {"count": count, "goal": goal})


def _about_payoff(payoff: Payoff) -> Iterator[Reason]:
    kind, state, action, turns, needs_luck = payoff
    seat = state.current
    lira = abs(state.apply(action).players[seat].lira - state.players[seat].lira)
    facts: dict[str, object] = {"count": turns, "lira": lira, "place": state.site}
    if isinstance(action, TakeTile):
        facts["tile"] = action.color
    yield Reason(f"plan.{kind}", facts)
    if needs_luck:
        yield Reason("plan.luck", {})

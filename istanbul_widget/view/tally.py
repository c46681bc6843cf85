"""What a plan costs and gives, read off the states that the engine leads through."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from ..engine import Action, Player, State
from ..engine import components as box
from ..engine.actions.bets import Call, Gamble, jewelry_won, lira_won
from ..engine.actions.errands import Send
from ..engine.actions.mosques import Extra
from ..engine.actions.rubies import Deliver
from ..engine.actions.supplies import TakeDeck
from ..engine.goods import ONE, several
from ..engine.player import with_gains
from ..engine.scoring import after_cashing
from .chips import differences, signed
from .parts import Chip
from .plans import Plan

OR_NEXT = "/"  # the text of a chip that is an alternative to the next
_TOTALS = range(2 * box.FACES[0], 2 * box.FACES[-1] + 1)
_ORDER = ("assistant", "lira", "good-fabric", "good-spice", "good-fruit", "good-jewelry", "good-any")


class Tally(NamedTuple):
    """Amounts by symbol. A toll and a sale's pay are not set off against each other."""

    costs: Counter[str]
    gains: Counter[str]

    def less(self, part: "Tally") -> "Tally":
        return Tally(self.costs - part.costs, self.gains - part.gains)

    @property
    def cost_chips(self) -> list[Chip]:
        return [(symbol, signed(-self.costs[symbol])) for symbol in sorted(self.costs, key=_rank)]

    @property
    def gain_chips(self) -> list[Chip]:
        return [(symbol, signed(amount)) for symbol, amount in self.gains.items()]


def _rank(symbol: str) -> int:
    return next((rank for rank, start in enumerate(_ORDER) if symbol.startswith(start)), len(_ORDER))


def tally(plan: Plan, start: int = 0) -> Tally:
    """Adds up a plan's steps from one of them on. A good that the player may choose counts as `good-any`."""
    found, steps = Tally(Counter(), Counter()), plan.steps[start:]
    states = [*(state for state, _ in steps), plan.state]
    for (before, after), (_, action) in zip(pairwise(states), steps, strict=True):
        _add(found, _with_choices_open(before, action, _amounts(before, after)))
    if steps and isinstance(steps[-1][1], TakeDeck):
        _add(found, {"card-back": 1 + plan.state.then.count("second_card")})
        _add(found, {"card-back": -plan.state.then.count("discard")})
    return found


def effect(state: State, *actions: Action) -> list[Chip]:
    """Lists what legal actions do to their player's holdings at once: the costs, then the gains."""
    found = Tally(Counter(), Counter())
    for action in actions:
        before, state = state, state.apply(action)
        _add(found, _amounts(before, state))
    return found.cost_chips + found.gain_chips


def _add(found: Tally, amounts: dict[str, int]) -> None:
    for symbol, amount in amounts.items():
        if amount:
            (found.gains if amount > 0 else found.costs)[symbol] += abs(amount)


def _amounts(before: State, after: State) -> dict[str, int]:
    """Compares the mover's holdings. The cashing of cards at the end is no part of what a step gives."""
    seat = before.current
    was, now = before.players[seat], after.players[seat]
    amounts = differences(after_cashing(was) if after.is_over else was, now)
    return amounts | {f"assistant-{seat}": now.stack - was.stack}


def _with_choices_open(state: State, action: Action, amounts: dict[str, int]) -> dict[str, int]:
    if not isinstance(action, Deliver | Extra) or len(action.offers(state, state.players[state.current])) < 2:
        return amounts
    chosen, sign = (action.goods, -1) if isinstance(action, Deliver) else (ONE[action.good], 1)
    for good in chosen.names():
        amounts[f"good-{good}"] -= sign
    return amounts | {"good-any": sign * chosen.total}


def open_gains(plan: Plan) -> list[Chip]:
    """Lists the gains of a plan's last action that dice or a further choice will settle."""
    action, me = plan.steps[-1][1], plan.me
    if isinstance(action, Send):
        return [(f"family-{plan.state.current}", "\N{RIGHTWARDS ARROW}")]
    if isinstance(action, Call):
        return by_dice("lira", [won for call in box.CALLS for won in payouts(me, call).values()])
    if isinstance(action, Gamble):
        fitting = [good for good in box.BLACK_MARKET_GOODS if with_gains(me, ONE[good]) != me]
        goods = [(f"good-{good}", signed(1) if good == fitting[-1] else OR_NEXT) for good in fitting]
        return goods + by_dice("good-jewelry", payouts(me, 0).values())
    return []


def payouts(me: Player, call: int) -> dict[int, int]:
    """Returns what each total would bring: lira for a call, and with no call the jewelry that fits."""
    if call:
        return {total: lira_won(call, total) for total in _TOTALS}
    loads = {total: with_gains(me, several("jewelry", jewelry_won(total))).goods for total in _TOTALS}
    return {total: load.jewelry - me.goods.jewelry for total, load in loads.items()}


def by_dice(symbol: str, amounts: Collection[int]) -> list[Chip]:
    """Shows the range of a gain that a roll decides; nothing if no roll gives any."""
    return [("dice", ""), (symbol, f"{min(amounts)}\N{EN DASH}{max(amounts)}")] if any(amounts) else []

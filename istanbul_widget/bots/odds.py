"""Chance as a search sees it: outcomes that come to the same thing are one."""

from collections import Counter
from functools import cache, partial
from itertools import accumulate, product

from msgspec.structs import replace

from ..engine import Action, State
from ..engine.actions.bets import jewelry_won, lira_won, total_with_four
from ..engine.components import FACES
from ..engine.piles import without_item

NOWHERE = 0
ROLLS = tuple(sorted(dice) for dice in product(FACES, FACES))
_GOLDEN_RATIO = 0.6180339887498949


def skip_figure_roll(state: State) -> State:
    """Returns the state after the roll that moves a figure.

    It leaves the board, since no judge asks where it lands.
    """
    after = replace(state, phase=state.then[0], then=state.then[1:])
    if state.phase == "roll_governor":
        return replace(after, governor=NOWHERE)
    if state.phase == "roll_smuggler":
        return replace(after, smuggler=NOWHERE)
    return replace(after, neutrals=without_item(state.neutrals, state.players[state.current].merchant))


def _lowest_alike(call: int, total: int) -> int:
    """The lowest total that pays what this one does; there is no call at the Black Market."""
    payout = partial(lira_won, call) if call else jewelry_won
    return min(each for each in map(sum, ROLLS) if payout(each) == payout(total))


@cache
def totals(call: int) -> tuple[tuple[int, float], ...]:
    """One total for each thing that a bet can pay, with its probability."""
    ways = Counter(_lowest_alike(call, low + high) for low, high in ROLLS)
    return tuple((total, count / len(ROLLS)) for total, count in sorted(ways.items()))


@cache
def totals_with_red_tile(call: int) -> tuple[tuple[int, float], ...]:
    """The same, with the lower die turned to a 4 wherever that is higher."""
    ways = Counter(_lowest_alike(call, total_with_four(dice)) for dice in ROLLS)
    return tuple((total, count / len(ROLLS)) for total, count in sorted(ways.items()))


def sample_outcomes(state: State, count: int) -> list[tuple[Action, float]]:
    """A few evenly spaced outcomes that stand for all. Which ones depends on the state alone."""
    possible = state.chance_outcomes()
    if len(possible) <= count:
        return possible
    me = state.players[state.current]
    salt = 7 * state.round + 3 * state.current + 11 * len(me.cards) + 13 * state.governor + state.smuggler
    offset = salt * _GOLDEN_RATIO % 1
    edges = list(accumulate(probability for _, probability in possible))[:-1]
    picks = [sum([edge <= (index + offset) / count for edge in edges]) for index in range(count)]
    return [(possible[pick][0], 1 / count) for pick in picks]

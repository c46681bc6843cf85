"""Exact odds of the two bets."""

from functools import cache
from itertools import product

from ..engine.actions.bets import total_with_four
from ..engine.components import FACES, LOST_BET_LIRA


@cache
def chance_of(total: int, red_tile: bool) -> float:
    """The chance of rolling at least `total`. The red tile turns a die if that is enough, or else rerolls."""
    rolls = list(product(FACES, repeat=2))
    plain = sum(sum(dice) >= total for dice in rolls) / len(rolls)
    if not red_tile:
        return plain
    turned = sum(total_with_four(dice) >= total for dice in rolls) / len(rolls)
    return turned + (1 - turned) * plain


def expected_lira(call: int, red_tile: bool) -> float:
    chance = chance_of(call, red_tile)
    return chance * call + (1 - chance) * LOST_BET_LIRA

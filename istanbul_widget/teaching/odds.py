"""Exact odds of the two bets."""

from functools import cache
from itertools import product

from ..engine.components import FACES, LOST_BET_LIRA, RED_TILE_FACE


@cache
def chance_of(total: int, red_tile: bool) -> float:
    """The chance of rolling at least `total`. The red tile turns a die if that is enough, or else rerolls."""
    rolls = [sorted(dice) for dice in product(FACES, repeat=2)]
    plain = sum(low + high >= total for low, high in rolls) / len(rolls)
    if not red_tile:
        return plain
    turned = sum(max(low, RED_TILE_FACE) + high >= total for low, high in rolls) / len(rolls)
    return turned + (1 - turned) * plain


def expected_lira(call: int, red_tile: bool) -> float:
    chance = chance_of(call, red_tile)
    return chance * call + (1 - chance) * LOST_BET_LIRA

"""The odds that are shown agree with a search through the engine's own steps."""

import pytest

from istanbul_widget.engine.components import CALLS
from istanbul_widget.teaching.odds import chance_of, expected_lira
from tests.support import at


def best_mean(state, measure):
    if state.phase == "encounters":
        return measure(state.players[0])
    if state.is_chance:
        return sum(chance * best_mean(state.apply(roll), measure) for roll, chance in state.chance_outcomes())
    return max(best_mean(state.apply(action), measure) for action in state.legal_actions())


@pytest.mark.parametrize("tiles", [[], ["red"]])
def test_tea_house(tiles):
    for call in CALLS:
        bet = at(9, lira=0, tiles=tiles).apply(f"call {call}")
        assert expected_lira(call, bool(tiles)) == pytest.approx(best_mean(bet, lambda player: player.lira))


@pytest.mark.parametrize("tiles", [[], ["red"]])
@pytest.mark.parametrize(("total", "count"), [(7, 1), (9, 2), (11, 3)])
def test_black_market(tiles, total, count):
    bet = at(8, capacity=3, tiles=tiles).apply("good fruit")
    searched = best_mean(bet, lambda player: player.goods.jewelry >= count)
    assert chance_of(total, bool(tiles)) == pytest.approx(searched)

"""Where a bot has a faster form of a rule, it agrees with the engine, under any house rules."""

import numpy as np
import pytest
from msgspec.structs import replace

from istanbul_widget import Game
from istanbul_widget.bots import features, judgement, odds
from istanbul_widget.bots.graph import Batch
from istanbul_widget.engine.actions.rubies import shortfall
from istanbul_widget.engine.components import CALLS, COLORS, LAST_DELIVERY, PAYOUTS
from istanbul_widget.engine.scoring import after_cashing, lira_with_cards
from tests.engine.test_properties import rich_position
from tests.support import at, me, position

STATES = [rich_position(seed) for seed in range(60)]


def columns(state):
    raw = np.array([features._raw(state, 0)], np.float32)
    return features._columns(raw)


def test_the_sultans_shortfall():
    for state in STATES:
        if state.sultan <= LAST_DELIVERY:
            named, total = features._short_for_sultan(columns(state), 0)
            short = shortfall(me(state).goods, state.sultan)
            assert (tuple(named[0]), total[0, 0]) == (short.named, short.total)
            palace = replace(state, phase="action", players=state.seating(replace(me(state), merchant=13)))
            assert (short.total == 0) == any(action.word == "deliver" for action in palace.legal_actions())


def test_the_best_sale_at_each_market():
    for state in STATES:
        for market, payout in zip(
            sorted(PAYOUTS, reverse=True), features._sales(columns(state))[0], strict=False
        ):
            there = replace(state, phase="action", players=state.seating(replace(me(state), merchant=market)))
            sales = [me(there.apply(each)).lira for each in there.legal_actions() if each.word == "sell"]
            assert payout == max(sales, default=me(state).lira) - me(state).lira


def test_the_prices_of_tiles():
    for state in STATES:
        for color, price in zip(COLORS, features._tile_prices(state, 0), strict=True):
            if color not in me(state).tiles:
                assert price == (state.tile_price(color) or features._GONE)


def test_the_lira_that_the_final_cashing_gives():
    assert [lira_with_cards(me(state)) for state in STATES] == [
        after_cashing(me(state)).lira for state in STATES
    ]


@pytest.mark.parametrize("bet", ["gamble", *(f"call {number}" for number in CALLS)])
def test_the_odds_of_a_bet_with_the_red_tile_turned_wherever_it_may_be(bet):
    state = at(8 if bet == "gamble" else 9, tiles=["red"], capacity=5).apply(bet)
    played = {}
    for roll, chance in state.chance_outcomes():
        rolled = state.apply(roll)
        paid = me(rolled, "four" if "four" in map(str, rolled.legal_actions()) else "keep")
        played[paid] = played.get(paid, 0) + chance
    totals = odds.totals_with_red_tile(state.call)
    rolls = {total: f"roll {total // 2} {total - total // 2}, keep" for total, _ in totals}
    assert {me(state, rolls[total]): chance for total, chance in totals} == pytest.approx(played)


@pytest.mark.parametrize(
    ("rule", "facts"),
    [
        ("extension_price", {"capacity": 4, "lira": 8}),
        ("fee", {"assistants": [1, 2, 3, 4], "tiles": ["yellow"], "lira": 8}),
    ],
)
def test_the_network_sees_what_cannot_be_paid(rule, facts):
    states = [position(rules={rule: price}, **facts) for price in (7, 8, 9)]
    cheap, just, dear = (features.encode([Batch(state, 0, [state])]).tolist() for state in states)
    assert cheap == just != dear


@pytest.mark.parametrize("level", ["easy", "normal", "expert", "master"])  # `hard` looks at four places only
@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        ({"extension_price": 12}, {"capacity": 4, "lira": 8, "cards": ["lira"]}),
        ({"extension_price": 3}, {"capacity": 4, "lira": 3}),
        ({"catch_reward": 10}, {"merchant": 9, "lira": 5, "family": 2, "cards": ["family"]}),
        ({"toll": 7}, {"merchant": 9, "lira": 17, "cards": ["lira"], "rivals": [{"merchant": 16}]}),
        ({"max_steps": 3}, {"lira": 15, "family": 2}),
    ],
)
def test_a_bot_finds_the_win_that_a_house_rule_allows(level, rules, facts, monkeypatch):
    monkeypatch.setattr(judgement, "BUDGET", 100)
    start = position(rules={**rules, "rubies_to_end": 1}, **facts)
    game = Game([f"bot:{level}", "Ayşe"], start=start, seed=1)
    game.play_bots()
    assert game.state.is_last_round

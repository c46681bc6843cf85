"""States as numbers, and numbers as actions."""

import subprocess
import sys
from hashlib import sha256

import numpy as np
import pytest

from istanbul_widget import Game
from istanbul_widget.bots import encoding
from tests.record.games import stored
from tests.support import at, position


def test_every_legal_action_has_a_number_of_its_own():
    rich = {
        "capacity": 5,
        "goods": dict.fromkeys(["fabric", "spice", "fruit", "jewelry"], 5),
        "cards": ["market"],
    }
    busy = {"merchant": 2, "tiles": ["blue"], "assistants": [1, 2, 3, 9, 16]}
    states = [step.state for step in stored().history if not step.state.is_chance]
    for me, turn in [(rich, "move 11, leave"), (rich, "move 12, leave, send 13"), (busy, "move 7")]:
        states.append(Game(start={"players": [me, {}], "sultan": 10}).state.apply(turn))
    for state in states:
        legal = state.legal_actions()
        assert [encoding.action_of(state, encoding.number_of(state, action)) for action in legal] == legal
    assert [len(state.legal_actions()) for state in states[-3:]] == [149, 11, 32]


def test_an_observation_shows_ones_own_hand_and_no_other():
    seen_changes = 0
    for step in stored().history[::5]:
        state = step.state
        other = state.seen_by(0, seed=step.number)
        assert np.array_equal(encoding.observation(other, 0), encoding.observation(state, 0))
        changed = other.players[1].cards != state.players[1].cards
        assert np.array_equal(encoding.observation(other, 1), encoding.observation(state, 1)) != changed
        seen_changes += changed
    assert seen_changes > 10


def test_the_numbers_are_the_released_ones():
    rows = [encoding.observation(step.state, index % 2) for index, step in enumerate(stored().history)]
    assert sha256(np.array(rows).tobytes()).hexdigest()[:16] == "346c6a9c119c8586"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_each_number_has_a_name_that_says_what_it_is(players):
    names, game = encoding.feature_names(players), Game(["bot:easy"] * players, seed=players)
    assert len(set(names)) == len(names)
    game.play_bots(4)
    for step in game.history:
        state, seat = step.state, step.number % players
        seen = dict(zip(names, encoding.observation(state, seat).tolist(), strict=True))
        me, rival = state.players[seat], state.players[(seat + 1) % players]
        ones = [
            f"seat.{seat}",
            f"phase.{state.phase}",
            f"place.{state.governor}.governor",
            f"post.{state.post}",
        ]
        ones += [f"rival1.merchant.{rival.merchant}", *(f"me.assistant.{place}" for place in me.assistants)]
        assert {seen[name] for name in [*ones, *(f"discard.top.{card}" for card in state.discard[-1:])]} == {
            1
        }
        assert (seen["me.lira"] * 100, seen["rival1.fruit"] * 5) == pytest.approx(
            (me.lira, rival.goods.fruit)
        )
        assert seen["to_act.me"] == (state.current == seat)
        assert {name[8:] for name in names if name.startswith("me.hand.") and seen[name]} == set(me.cards)


def test_the_mask_names_the_legal_decisions():
    state = position()
    names = {encoding.ACTION_NAMES[number] for number in np.flatnonzero(encoding.action_mask(state))}
    assert names == set(map(str, state.legal_actions()))
    rolling = at(9).apply("call 7")
    assert not encoding.action_mask(rolling).any()
    with pytest.raises(ValueError, match="up to chance"):
        encoding.number_of(rolling, "roll 3 4")


def test_a_card_taken_from_the_discards_is_known_to_a_rivals_bot():
    state = at(6, cards=["far"], discard=["gem", "post"]).apply(
        "take discard, take discard, discard post, end"
    )
    for deal in range(5):
        rival = state.seen_by(1, deal).players[0]
        assert (rival.known, "gem" in rival.cards) == (("gem",), True)


def test_it_needs_no_extra():
    code = "import sys, istanbul_widget.bots.encoding; sys.exit('gymnasium' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

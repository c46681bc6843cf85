"""Reviewing a game that was typed in from a real table, at which not every card was seen."""

import pytest

from istanbul_widget import Game, bots, review
from istanbul_widget.analysis.hindsight import in_hindsight
from tests.real_table import as_noted
from tests.support import position


def played(level, players, seed, rounds=None):
    game = Game([bots.create(level, seed)] * players, seed=seed)
    game.play_bots(rounds)
    return game


@pytest.mark.parametrize("seed", range(4))
def test_hindsight_names_only_cards_that_were_held_and_every_step_can_be_played(seed):
    game = played("random", 2 + seed, seed, 25)
    copy = as_noted(game, face_up=())
    states = in_hindsight(copy.tree.line)
    for step, state in zip(game.history, states, strict=False):
        for known, true in zip(state.players, step.before.players, strict=True):
            assert len(known.cards) == len(true.cards)
            assert all(
                known.cards.count(card) <= true.cards.count(card) for card in {*known.cards} - {"unknown"}
            )
        assert step.is_chance or step.action in state.legal_actions()


def test_a_card_that_is_named_later_brings_its_luck_when_it_is_drawn():
    def luck(first, later):
        game = Game(start=position(governor=2, smuggler=2), dice="manual")
        game.apply(f"move 6, leave, take deck, draw {first}, take deck, draw stay, discard stay, end")
        game.apply(f"move 2, leave, fill, end, {later}")
        return review(game, budget=0, progress=False).turns.luck[0]

    assert luck("unknown", "card lira") == pytest.approx(luck("lira", "card lira"))
    assert luck("unknown", "move 7") != pytest.approx(luck("lira", "move 7"))


def test_a_game_is_reviewed_and_says_that_cards_were_unknown():
    copy = as_noted(played("normal", 2, 3, rounds=8), face_up=())
    found = review(copy, budget=0, progress=False, seat=0)
    assert found.turns[["loss", "luck", "before", "after"]].notna().all(axis=None)
    assert found.chances.sum(axis=1).tolist() == pytest.approx([1] * (len(copy.history) + 1))
    assert "unseen" in found.notes[-1]
    for moment in found.moments:
        moment.try_again().apply(moment.better or moment.played)


@pytest.mark.parametrize("shown", ["", ", show 0 lira"])
def test_a_game_that_a_hidden_card_decides(shown):
    rival = {"rubies": 6, "lira": 3}
    start = position(rubies=6, lira=0, cards=["unknown"], current=1, rivals=[rival])
    game = Game(start=start, dice="manual")
    game.apply("move 14, end" + shown)
    chances = review(game, budget=0, progress=False).chances
    assert chances.iloc[-1, 0] == 1 if shown else 0 < chances.iloc[-1, 0] < 1

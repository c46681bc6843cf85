"""A copy of a game goes on exactly as the original would."""

import copy
import pickle
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from istanbul_widget import Game
from istanbul_widget.record import dumps, loads

COPIES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
}


def meddle(game, seed, times):
    """Plays, undoes, redoes, comments and tries other lines, in a way that depends only on the seed."""
    rng = Random(seed)
    for _ in range(times):
        step = rng.randrange(len(game.history) + 1)
        with suppress(ValueError):  # nothing to undo or redo, or chance is due at that step
            match rng.choice(["play"] * 4 + ["undo"] * 3 + ["redo", "comment", "try"]):
                case "play":
                    game.apply(rng.choice(game.state.legal_actions()[:2]))
                case "undo":
                    game.undo()
                case "redo":
                    game.redo()
                case "comment":
                    game.comment(step, "Hm.")
                case "try":
                    game.apply(rng.choice(game.at(step).legal_actions()[:2]), at=step)
    return game


def steps_of(game):
    return Counter(game.tree.root.descendants())


@pytest.mark.parametrize("copied", COPIES.values(), ids=list(COPIES))
def test_after_undoing_and_trying_lines(copied):
    for seed in range(40):
        game = meddle(Game(seed=seed), seed, 25)
        other = copied(game)
        assert dumps(meddle(other, -seed, 25)) == dumps(meddle(game, -seed, 25))


def test_a_loaded_game_takes_its_next_move_as_the_original_would():
    for seed in range(150):
        game = meddle(Game(seed=seed), seed, 25)
        other = loads(dumps(game))
        assert dumps(other) == dumps(game)
        has_forks_ahead = any(len(step.children) > 1 for step in game.tree.tip.descendants())
        for each in (game, other):
            each.apply(each.state.legal_actions()[-1])
        assert steps_of(other) == steps_of(game)
        if not has_forks_ahead:  # the file does not say which of several lines were undone, to order them
            assert [each.actions for each in other.variations] == [each.actions for each in game.variations]


@pytest.mark.parametrize("copied", [*COPIES.values(), lambda game: game.branch(-1)], ids=[*COPIES, "branch"])
def test_bots_go_on_as_they_would_and_leave_the_original_alone(copied):
    game = Game(["bot:random", "bot:easy"], seed=3)
    game.play_bots(max_rounds=3)
    other = copied(game)
    other.play_bots(max_rounds=8)
    game.play_bots(max_rounds=8)
    assert other.history == game.history

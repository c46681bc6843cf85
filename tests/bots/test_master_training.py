"""Master's training: the C++ self-play agrees with the engine, and a run learns and can be resumed."""

import importlib
from pathlib import Path
from random import Random

import numpy as np
import pytest

from istanbul_widget import Game
from istanbul_widget.bots.master import fields, turn
from istanbul_widget.bots.master.network import shipped_network
from istanbul_widget.engine.hands import concealed
from istanbul_widget.game.thinking import run_to_end

EVERY_CARD = (10, 10, 10)


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return importlib.import_module("training.master.run")


@pytest.fixture(scope="module")
def starts():
    """The starts of turns in games of several kinds."""
    found = []
    for players, layout, rules in [(2, "short", "standard"), (3, "long", "guide"), (4, "random", "standard")]:
        game = Game(["bot:normal"] * players, layout=layout, rules=rules, seed=players)
        game.play_bots()
        found += {
            (step.before.round, step.before.current): step.before for step in game.history[::-1]
        }.values()
    return found


def test_both_write_the_same_rows(training, starts):
    rng = Random(0)
    odd = [training.positions.random_position(training.positions.start(rng), rng) for _ in range(40)]
    for state in [*starts[::3], *(concealed(state, [0]) for state in starts[1::9]), *odd]:
        seats = enumerate(state.players)
        rows = [fields.row(player, fields.surroundings(state, state.current, seat)) for seat, player in seats]
        assert training.native.rows(state) == rows
        assert all(value <= top for row in rows for value, top in zip(row, fields.TOPS, strict=True))


def test_both_find_the_same_value_for_a_turn(training, starts, monkeypatch):
    monkeypatch.setattr(turn, "HASTE", 0)
    network = shipped_network()
    for state in starts[::5]:
        graph = turn.TableGraph(state, EVERY_CARD)
        root = run_to_end(graph.node(state))
        run_to_end(turn.assign_values(network, [graph]))
        chance = training.native.chances(network.layers, state)[state.current]
        assert chance == pytest.approx(root.value[state.current], abs=1e-4)


def test_a_run_that_is_stopped_and_resumed_on_two_cores_ends_as_one_that_is_not(
    training, monkeypatch, tmp_path
):
    monkeypatch.setattr(training, "GAMES", 4)
    monkeypatch.setattr(training, "SAVE_EVERY", 1)
    advance, checkpoint = training.Run.advance, tmp_path / "run.pickle"
    whole = training.train(2, seed=1)

    def stopping(run, *arguments):
        if run.generation:
            raise KeyboardInterrupt
        return advance(run, *arguments)

    monkeypatch.setattr(training.Run, "advance", stopping)
    with pytest.raises(KeyboardInterrupt):
        training.train(2, 1, checkpoint)
    monkeypatch.setattr(training.Run, "advance", advance)
    resumed = training.train(2, 1, checkpoint, jobs=2)
    assert all(map(np.array_equal, whole.learner.averages, resumed.learner.averages))
    assert [each.shape for each in whole.learner.averages] == [
        each.shape for each in shipped_network().layers
    ]
    with pytest.raises(ValueError, match="holds a run with seed 1, not 2"):
        training.train(3, 2, checkpoint)


def test_learning_from_self_play_lessens_both_errors(training):
    rng, learner = Random(0), training.Learner(np.random.default_rng(0))
    starts = [training.positions.start(rng, sizes={3: 1}) for _ in range(2)]
    rows, targets = training.native.play(
        shipped_network().layers, starts, seed=0, haste=turn.HASTE, trace=0.5
    )
    batch = [(rows.reshape(-1, 3, rows.shape[1]), targets.reshape(-1, 3, targets.shape[1]))]
    errors = [learner.fit(batch, rate=2e-3) for _ in range(60)]
    assert (errors[-1] < errors[0] / 1.3).all()

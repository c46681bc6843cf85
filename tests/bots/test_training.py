"""The expert's training, in miniature."""

import importlib
from pathlib import Path

import numpy as np
import pytest

from istanbul_widget import Game
from istanbul_widget.bots.graph import Batch
from istanbul_widget.bots.network import Network, shipped_network


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return importlib.import_module("training.expert")


def test_training_writes_weights_that_know_a_ruby_is_good(script, monkeypatch, tmp_path):
    monkeypatch.setattr(script, "FIRST_GAMES", 2)
    monkeypatch.setattr(script, "FIRST_STEPS", 500)
    monkeypatch.setattr(script, "TURNS", 500)
    monkeypatch.setattr("training.selfplay.TABLES", 2)
    script.train(generations=1, seed=0).save(tmp_path / "weights.npz")
    network = Network.load(tmp_path / "weights.npz")
    assert [layer.shape for layer in network.layers] == [layer.shape for layer in shipped_network().layers]
    assert network.odds.shape == shipped_network().odds.shape
    assert np.isfinite(network.odds).all()
    start = Game().state
    ahead = type(start).from_dict({"players": [{"rubies": 4}, {}]})
    far, near = network.judge([Batch(state, 0, [state]) for state in (start, ahead)])
    assert far > near + 3

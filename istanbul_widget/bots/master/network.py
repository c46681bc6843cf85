"""Master's network: it reads each seat's row, and then compares every seat with its rivals.

Weights and signals are multiples of small powers of two, so every sum is exact: no result depends on the
machine, or on what else is judged in the same batch.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.components import PLACES
from ..network import Floats
from .fields import TOPS

WEIGHTS = Path(__file__).with_name("weights.npz")
COLUMNS = sum(TOPS)

# A seat's outlook: SHARED numbers for its own comparison, as many for its rivals', and then these.
SHARED = 64
GUIDE = slice(2 * SHARED, 2 * SHARED + len(PLACES))  # how promising a move to each place is
DIRECT = slice(GUIDE.stop, GUIDE.stop + 2)  # added to the two outputs

# By the number of players: the share that is added to the log-odds for each turn that the leader still needs.
# Between two `hard` bots an early lead is less safe than in the network's games, and at large tables safer.
CALIBRATION = {2: -0.015, 3: 0.0, 4: 0.025, 5: 0.028}
_MOST_TURNS = 20  # that the calibration counts

TURNS_A_RUBY = 2.5
_STEEPNESS = 2.2
_LAST_SPREAD = 0.4  # in rounds: the doubt that is left when a seat is about to finish
_LEAST_TURNS = 1.0  # of a seat that lacks a ruby
_WEIGHT_STEP = 2.0**-12
_OUTLOOK_STEP = 2.0**-16
_MOST_PRODUCTS = 500_000  # BLAS gives more multiplications to threads, which then spin in the user's kernel
_REPEATS = np.array(list(TOPS))
_LEVELS = np.array([level for top in TOPS for level in range(top)], np.uint8)


def columns(rows: NDArray[np.uint8]) -> Floats:
    """Returns the network's inputs: for each field, a 1 for every level that it exceeds."""
    return np.asarray(np.repeat(rows, _REPEATS, axis=1) > _LEVELS, np.float32)


class Race(NamedTuple):
    """Numbers by position and seat. `slope` is what a round's lead adds to the log-odds of winning."""

    logits: Floats
    turns: Floats
    slope: Floats


def race(outputs: Floats, missing: NDArray[Any], has_moved: NDArray[Any]) -> Race:
    """Returns each seat's log-odds of winning, and the turns that it needs for its `missing` rubies.

    The turns are far easier to learn, so the odds start from them: a lead counts more, the nearer the end.
    The first output corrects a seat's lead, and the second a rough guess of its turns.
    """
    turns = np.maximum(TURNS_A_RUBY * missing + outputs[..., 1], _LEAST_TURNS) * (missing > 0)
    rounds = turns + has_moved
    slope = _STEEPNESS / np.sqrt(np.maximum(rounds.min(axis=1, keepdims=True) - 1, 0) + _LAST_SPREAD)
    return Race(slope * (outputs[..., 0] - rounds), turns, slope)


class TableNetwork:
    """`layers` are five matrices, each with its bias as a last row."""

    def __init__(self, layers: Sequence[Floats], calibration: Mapping[int, float] | None = None) -> None:
        self._calibration = calibration or {}
        first, *others = (np.round(layer / _WEIGHT_STEP) * _WEIGHT_STEP for layer in layers)
        self.layers: list[Floats] = [first.astype(np.float32), *(each.astype(np.float64) for each in others)]

    @classmethod
    def load(cls, path: Path) -> TableNetwork:
        with np.load(path) as data:
            return cls([data[name] * _WEIGHT_STEP for name in sorted(data)])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *((layer / _WEIGHT_STEP).astype(np.int32) for layer in self.layers))

    def outlooks(self, rows: Sequence[bytes]) -> Floats:
        """Returns what the network makes of each row by itself."""
        first, second, third, *_ = self.layers
        inputs = columns(np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1))
        used = np.flatnonzero(inputs.any(axis=0))
        sums = _product(inputs[:, used], first[used]) + first[-1]
        return np.asarray(np.round(_layer(_layer(sums, second), third) / _OUTLOOK_STEP) * _OUTLOOK_STEP)

    def compare(self, outlooks: Floats) -> Floats:
        """Returns, for outlooks by position and seat, the two outputs that `race` reads."""
        count, seats, _ = outlooks.shape
        rivals = (np.arange(seats) + np.arange(1, seats)[:, None]) % seats
        joined = outlooks[..., :SHARED] + outlooks[:, rivals, SHARED : 2 * SHARED].max(axis=1)
        outputs = _layer(_layer(joined.reshape(-1, SHARED), self.layers[3]), self.layers[4])
        return np.asarray(outputs.reshape(count, seats, -1) + outlooks[..., DIRECT])

    def calibrated(self, logits: Floats, turns: Floats) -> Floats:
        """Returns the log-odds of a `race`, sharpened or flattened for its size of table."""
        left = np.minimum(turns.min(axis=1, keepdims=True), _MOST_TURNS)
        return np.asarray(logits * (1 + self._calibration.get(logits.shape[1], 0) * left))


def _layer(sums: Floats, weights: Floats) -> Floats:
    return np.asarray(_product(np.maximum(sums, 0), weights[:-1]) + weights[-1])


def _product(signal: Floats, weights: Floats) -> Floats:
    """Multiplies a few rows at a time."""
    count, width = signal.shape
    height = min(count, _MOST_PRODUCTS // weights.size)
    blocks = np.zeros((-(-count // height), height, width), weights.dtype)
    blocks.reshape(-1, width)[:count] = signal
    return np.asarray((blocks @ weights).reshape(-1, weights.shape[1])[:count])


@cache
def shipped_network() -> TableNetwork:
    """Returns the network whose weights come with the package, as `master` plays by it."""
    return TableNetwork.load(WEIGHTS)


@cache
def calibrated_network() -> TableNetwork:
    """Returns the same network, for every chance that is shown to somebody."""
    return TableNetwork(shipped_network().layers, CALIBRATION)

"""Fitting master's network to the samples of self-play."""

import numpy as np

from istanbul_widget.bots.master.network import (
    COLUMNS,
    DIRECT,
    GUIDE,
    SHARED,
    TURNS_A_RUBY,
    columns,
    race,
)
from istanbul_widget.bots.network import Floats

from .native import Bytes
from .optimiser import Soap

# Inputs and outputs of each layer. `network.h` has the same.
SHAPES = ((COLUMNS, 256), (256, 128), (128, DIRECT.stop), (SHARED, 32), (32, 2))
DECAY = 0.1
AVERAGING = 0.015  # the share of each step in the weights that play
PACE_WEIGHT = 0.06  # of the turns needed, beside the chance of winning
GUIDE_WEIGHT = 0.025
GUIDE_TOLERANCE = 0.25  # in turns: a place that much worse should be guessed 1/e as often
ACTIVE = (0.15, 0.25)  # how often a unit of each wide layer should fire: self-play skips those that do not
QUIETING = 5e-4
_NEVER = -1e9

Samples = tuple[Bytes, Floats]  # rows and targets, by position and then by seat


class Learner:
    """`layers` have their bias as a last row. `averages` follow them, and are what plays."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.layers: list[Floats] = [
            rng.normal(0, inputs**-0.5 * (1 if index < 2 else 0.3), (inputs + 1, outputs)).astype(np.float32)
            for index, (inputs, outputs) in enumerate(SHAPES)
        ]
        self.layers[2][:, DIRECT] = self.layers[4][:] = 0
        self.averages = [layer.copy() for layer in self.layers]
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    def fit(self, batch: list[Samples], rate: float) -> Floats:
        """Takes one step on samples from each size of table. Returns the errors in odds and in turns."""
        gradients, errors = self.gradients(batch)
        parts = zip(self.layers, gradients, self.optimisers, self.averages, strict=True)
        for layer, gradient, optimiser, average in parts:
            layer[:] -= rate * (optimiser.direction(gradient) + DECAY * layer)
            average[:] += AVERAGING * (layer - average)
        return errors

    def gradients(self, batch: list[Samples]) -> tuple[list[Floats], Floats]:
        """Returns the loss's gradient for each layer, and the root mean square errors."""
        inputs = columns(np.concatenate([rows.reshape(-1, rows.shape[-1]) for rows, _ in batch]))
        first = np.maximum(self._forward(0, inputs), 0)
        second = np.maximum(self._forward(1, first), 0)
        outlooks = self._forward(2, second)
        gradients = [np.zeros_like(layer) for layer in self.layers]
        slopes, start = np.zeros_like(outlooks), 0
        for _, targets in batch:
            part = slice(start, start := start + targets.shape[0] * targets.shape[1])
            shape = (*targets.shape[:2], -1)
            self._compare(outlooks[part].reshape(shape), targets, slopes[part].reshape(shape), gradients)
        errors = np.sqrt(np.mean(slopes[:, DIRECT] ** 2, axis=0)) / (1, PACE_WEIGHT)
        slopes = self._backward(2, second, slopes, gradients, ACTIVE[1])
        slopes = self._backward(1, first, slopes, gradients, ACTIVE[0])
        gradients[0][:-1], gradients[0][-1] = inputs.T @ slopes, slopes.sum(axis=0)
        return [gradient / len(inputs) for gradient in gradients], errors

    def _forward(self, index: int, inputs: Floats) -> Floats:
        return np.asarray(inputs @ self.layers[index][:-1] + self.layers[index][-1])

    def _backward(
        self, index: int, inputs: Floats, slopes: Floats, gradients: list[Floats], share: float = 1
    ) -> Floats:
        """Adds a layer's gradient, and returns the slopes before the ReLU that gave its inputs.

        Inputs that are active in more than `share` of the rows are pushed down.
        """
        gradients[index][:-1] += inputs.T @ slopes
        gradients[index][-1] += slopes.sum(axis=0)
        active, back = inputs > 0, slopes @ self.layers[index][:-1].T
        back += QUIETING * np.maximum(active[::7].mean(axis=0, dtype=np.float32) - share, 0)
        back *= active
        return np.asarray(back)

    def _compare(self, outlooks: Floats, targets: Floats, slopes: Floats, gradients: list[Floats]) -> None:
        """Runs the layers that compare seats, forwards and back, and fills in the outlooks' `slopes`."""
        count, seats, _ = outlooks.shape
        shown = outlooks[..., SHARED : 2 * SHARED]
        rivals = [np.roll(shown, -step, axis=1) for step in range(1, seats)]
        most = np.maximum.reduce(rivals)
        joined = np.maximum(outlooks[..., :SHARED] + most, 0).reshape(-1, SHARED)
        hidden = np.maximum(self._forward(3, joined), 0)
        outputs = self._forward(4, hidden).reshape(count, seats, 2) + outlooks[..., DIRECT]
        _, is_contender, missing, has_moved, chance, turns = np.moveaxis(targets[..., :6], -1, 0)
        logits, _, slope = race(outputs, missing, has_moved)
        chance = chance * is_contender
        given = _softmax(np.where(is_contender, logits, _NEVER))
        slopes[..., DIRECT.start] = np.nan_to_num(given * chance.sum(axis=1, keepdims=True) - chance)
        slopes[..., DIRECT.start] *= np.sqrt(slope)  # in full, the last rounds would drown the others
        lateness = np.nan_to_num(TURNS_A_RUBY * missing + outputs[..., 1] - turns)
        slopes[..., DIRECT.start + 1] = PACE_WEIGHT * np.clip(lateness, -2, 2)
        slopes[:, 0, GUIDE] = GUIDE_WEIGHT * _guide_slopes(outlooks[:, 0, GUIDE], targets[:, 0, 6:])
        back = self._backward(4, hidden, slopes[..., DIRECT].reshape(-1, 2), gradients)
        back = slopes[..., :SHARED] = self._backward(3, joined, back, gradients).reshape(count, seats, SHARED)
        for step, rival in enumerate(rivals, 1):
            slopes[..., SHARED : 2 * SHARED] += np.roll(back * (rival == most), step, axis=1)


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _guide_slopes(guesses: Floats, regrets: Floats) -> Floats:
    """Returns the slopes of a cross-entropy among the places that were tried."""
    tried = regrets >= 0
    wanted = _softmax(np.where(tried, -regrets / GUIDE_TOLERANCE, _NEVER))
    return _softmax(np.where(tried, guesses, _NEVER)) - wanted

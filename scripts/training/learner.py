"""Fitting the network to samples: back-propagation and Adam."""

from itertools import pairwise

import numpy as np

from istanbul_widget.bots.network import Floats, Network

BATCH = 256
DECAY = 0.05
AVERAGING = 0.004  # the share of each step in the weights that play
GUIDE_WEIGHT = 0.15  # of the outputs that guess moves, beside the one that judges


class Learner:
    def __init__(self, sizes: list[int], rng: np.random.Generator) -> None:
        self.rng = rng
        self.layers: list[Floats] = []
        for inputs, outputs in pairwise(sizes):
            self.layers.append(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
            self.layers.append(np.zeros(outputs, np.float32))
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]
        self.steps = 0
        self.network = Network([layer.copy() for layer in self.layers], np.zeros(0))

    def fit(self, rows: Floats, targets: Floats, steps: int, rate: float) -> None:
        """Targets that are NaN teach nothing."""
        for _ in range(steps):
            picks = self.rng.integers(len(rows), size=BATCH)
            self._step(self._gradients(rows[picks], targets[picks]), rate)

    def _gradients(self, rows: Floats, targets: Floats) -> list[Floats]:
        signals = [rows]
        for index in range(0, len(self.layers), 2):
            signal = signals[-1] @ self.layers[index] + self.layers[index + 1]
            signals.append(np.maximum(signal, 0) if index + 2 < len(self.layers) else signal)
        error = np.clip(np.nan_to_num(signals.pop() - targets), -2, 2) / BATCH
        error[:, 1:] *= GUIDE_WEIGHT
        gradients: list[Floats] = []
        for index in range(len(self.layers) - 2, -1, -2):
            inputs = signals.pop()
            gradients[:0] = [inputs.T @ error, error.sum(axis=0)]
            if index:
                error = error @ self.layers[index].T * (inputs > 0)
        return gradients

    def _step(self, gradients: list[Floats], rate: float) -> None:
        self.steps += 1
        scale = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        parts = zip(self.layers, gradients, self.means, self.squares, self.network.layers, strict=True)
        for layer, gradient, mean, square, average in parts:
            # The tiny terms keep the numbers of unused inputs from turning subnormal, which is very slow.
            mean[:] += 0.1 * (gradient - mean + 1e-12)
            square[:] += 0.001 * (gradient * gradient - square + 1e-20)
            layer[:] -= scale * mean / (np.sqrt(square) + 1e-7) + rate * DECAY * (layer.ndim - 1) * layer
            average[:] += AVERAGING * (layer - average)

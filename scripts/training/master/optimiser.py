"""SOAP: Adam in the eigenvectors of a layer's gradients.

The network's inputs are strongly correlated, and plain Adam follows their weak directions slowly.
"""

import numpy as np

from istanbul_widget.bots.network import Floats

MOMENTUM = 0.9
SQUARES = 0.99
TALLY_EVERY = 5  # steps
TURN_EVERY = 100
_FIRST_STEPS = 20  # in which the eigenvectors are found anew each time


class Soap:
    """The state of one layer."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.steps = 0
        self.mean, self.square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.spreads: list[Floats] = [np.zeros((size, size), np.float32) for size in shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in shape)

    def direction(self, gradient: Floats) -> Floats:
        """Returns the step to take against a gradient, for a learning rate of 1."""
        self.steps += 1
        is_early = self.steps <= _FIRST_STEPS
        if is_early or self.steps % TALLY_EVERY == 0:
            for spread, matrix in zip(self.spreads, (gradient, gradient.T), strict=True):
                spread[:] += 0.02 * (matrix @ matrix.T - spread + 1e-20)
        turned = self.left.T @ gradient @ self.right
        # The tiny terms keep the numbers of unused inputs from turning subnormal, which is very slow.
        self.mean += (1 - MOMENTUM) * (turned - self.mean + 1e-15)
        self.square += (1 - SQUARES) * (turned * turned - self.square + 1e-20)
        unbiased = (1 - SQUARES**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        step = self.left @ (unbiased * self.mean / (np.sqrt(self.square) + 1e-8)) @ self.right.T
        if is_early or self.steps % TURN_EVERY == 0:
            self._turn()
        return np.asarray(step)

    def _turn(self) -> None:
        left, right = (np.linalg.eigh(spread)[1].astype(np.float32) for spread in self.spreads)
        rows, columns = left.T @ self.left, self.right.T @ right
        self.mean = rows @ self.mean @ columns
        self.square = rows**2 @ self.square @ columns**2
        self.left, self.right = left, right

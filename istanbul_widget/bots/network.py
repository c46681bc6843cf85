"""The judge that learned from self-play: a small network, and the weights that ship with the package."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine import State
from ..engine.actions.encounters import encounters_at
from ..engine.actions.turn import toll_at
from . import features
from .graph import Batch
from .options import arrivals
from .rule_of_thumb import finishing_cost

Floats = NDArray[np.floating[Any]]

WEIGHTS = Path(__file__).with_name("weights.npz")
LEAST_COST = 0.2  # of a position that is not finished: a turn, less the best standing in a tie
DECIMALS = 4  # far coarser than the differences between machines' arithmetic

# BLAS gives larger products to threads, which then spin in the user's kernel; it keeps ones of 8 rows.
_ROWS = 8


class Network:
    """Its first output is the turns still needed. The others guess what a move to each place gives away.

    `layers` are weights and biases in turn. `odds` are the coefficients in `chances.py`, with a row for
    each number of players: a lead is safer at some tables than at others.
    """

    def __init__(self, layers: Sequence[Floats], odds: Floats) -> None:
        self.layers = layers
        self.odds = odds

    @classmethod
    def load(cls, path: Path) -> Network:
        with np.load(path) as data:
            layers = [data[f"arr_{index}"].astype(np.float64) for index in range(len(data) - 1)]
            return cls(layers, data["odds"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(layer.astype(np.float32) for layer in self.layers), odds=self.odds)

    def outputs(self, rows: Floats) -> Floats:
        count, width = rows.shape
        signal = np.zeros((-(-count // _ROWS), _ROWS, width), self.layers[0].dtype)
        signal.reshape(-1, width)[:count] = rows
        for index in range(0, len(self.layers), 2):
            if index:
                np.maximum(signal, 0, out=signal)
            signal = signal @ self.layers[index]
            signal += self.layers[index + 1]
        return signal.reshape(-1, signal.shape[-1])[:count].round(DECIMALS)

    def judge(self, batches: Sequence[Batch]) -> list[float]:
        costs: list[float] = np.maximum(self.outputs(features.encode(batches))[:, 0], LEAST_COST).tolist()
        index = 0
        for origin, seat, states in batches:
            enough = origin.rubies_to_end
            for state in states:
                if state.players[seat].rubies >= enough:
                    costs[index] = finishing_cost(state, state.players[seat])
                index += 1
        return costs

    def promising_arrivals(self, starts: Sequence[State]) -> list[dict[int, list[State]]]:
        """Returns, for each start of a turn, the `arrivals` with the most promising place first."""
        rows = features.encode([Batch(state, state.current, [state]) for state in starts])
        guided = []
        for state, regrets in zip(starts, self.outputs(rows).tolist(), strict=True):
            places = arrivals(state)
            order = sorted((regrets[place] + cost_of_figures(state, place), place) for place in places)
            guided.append({place: places[place] for _, place in order})
        return guided


def cost_of_figures(state: State, place: int) -> float:
    """Estimates in turns what the merchants and others on a place will cost.

    The network does not see them.
    """
    families, governor, smuggler = encounters_at(state, place)
    catch = 0.4 * max(1, state.rules.catch_reward / 3)  # a card can be had in place of a small reward
    return 0.12 * toll_at(state, place) - catch * len(families) - 0.2 * (governor + smuggler)


@cache
def shipped_network() -> Network:
    """Returns the network whose weights come with the package."""
    return Network.load(WEIGHTS)

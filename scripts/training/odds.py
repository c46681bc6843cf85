"""Fitting the few coefficients that turn the seats' turns still needed into chances of winning."""

from collections.abc import Sequence

import numpy as np

from istanbul_widget.bots import chances
from istanbul_widget.bots.graph import Batch
from istanbul_widget.bots.network import Floats, Network
from istanbul_widget.engine.components import SETUPS

from .selfplay import GameRecord

NEWTON_STEPS = 12


def fit(network: Network, records: Sequence[GameRecord]) -> Floats:
    """A row for each number of players. One at which no game has ended takes the nearest one's games."""
    if not records:
        raise ValueError("No game has ended, so the odds cannot be fitted: train for more generations.")
    sizes = sorted({record.players for record in records})
    rows = {
        size: _likeliest(*_observations(network, [each for each in records if each.players == size]))
        for size in sizes
    }
    return np.array([rows[min(sizes, key=lambda size: abs(size - players))] for players in SETUPS])


def _likeliest(terms: Floats, alive: Floats, won: Floats) -> Floats:
    """The coefficients under which the games' winners were likeliest: a conditional logit."""
    odds = np.zeros(terms.shape[-1])
    for _ in range(NEWTON_STEPS):
        logits = terms @ odds
        weights = np.exp(logits - logits.max(axis=1, keepdims=True)) * alive
        expected = weights / weights.sum(axis=1, keepdims=True)
        centred = terms - (expected[..., None] * terms).sum(axis=1, keepdims=True)
        slope = np.einsum("ps,pst->t", won, centred) - odds
        curvature = np.einsum("ps,pst,psu->tu", expected, centred, centred) + np.eye(len(odds))
        odds = odds + np.linalg.solve(curvature, slope)
    return odds


def _observations(network: Network, records: Sequence[GameRecord]) -> list[Floats]:
    """The terms of every position, who was still in the race, and who won."""
    rows = []
    for record in records:
        seats = range(record.players)
        won = np.array([[seat in record.winners for seat in seats]]) / len(record.winners)
        batches = [Batch(start, seat, [end]) for start, end in record.turns for seat in seats]
        costs = np.array(network.judge(batches)).reshape(-1, 1, len(seats))
        for (_, end), row in zip(record.turns, costs, strict=True):
            rows.append((chances.terms(row, end.current), chances.can_still_win([end]), won))
    return [np.concatenate(part) for part in zip(*rows, strict=True)]

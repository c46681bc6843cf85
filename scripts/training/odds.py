"""Fitting the few coefficients that turn the seats' turns still needed into chances of winning."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from istanbul_widget.bots import chances
from istanbul_widget.bots.graph import Batch
from istanbul_widget.bots.network import Floats, Network

from .selfplay import Record

NEWTON_STEPS = 12


def fit(network: Network, records: Sequence[Record]) -> Floats:
    """The coefficients under which the games' winners were likeliest: a conditional logit."""
    if not records:
        raise ValueError("No game has ended, so the odds cannot be fitted: train for more generations.")
    tables = _observations(network, records)
    size = tables[0][0].shape[-1]
    odds = np.zeros(size)
    for _ in range(NEWTON_STEPS):
        slope, curvature = -odds, np.eye(size)
        for terms, alive, won in tables:
            logits = terms @ odds
            weights = np.exp(logits - logits.max(axis=1, keepdims=True)) * alive
            expected = weights / weights.sum(axis=1, keepdims=True)
            centred = terms - (expected[..., None] * terms).sum(axis=1, keepdims=True)
            slope = slope + np.einsum("ps,pst->t", won, centred)
            curvature += np.einsum("ps,pst,psu->tu", expected, centred, centred)
        odds = odds + np.linalg.solve(curvature, slope)
    return odds


def _observations(network: Network, records: Sequence[Record]) -> list[list[Floats]]:
    """For each number of players: the terms of every position, who was still in the race, and who won."""
    by_players: dict[int, list[tuple[Floats, Floats, Floats]]] = defaultdict(list)
    for record in records:
        seats = range(len(record.turns[0][0].players))
        won = np.array([[seat in record.winners for seat in seats]]) / len(record.winners)
        batches = [Batch(start, seat, [end]) for start, end in record.turns for seat in seats]
        costs = np.array(network.judge(batches)).reshape(-1, 1, len(seats))
        for (_, end), row in zip(record.turns, costs, strict=True):
            by_players[len(seats)].append((chances.terms(row, end.current), chances.still_in([end]), won))
    return [[np.concatenate(part) for part in zip(*rows, strict=True)] for rows in by_players.values()]

"""From the turns that each seat still needs to its chance of winning."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from ..engine import State
from ..engine.components import SETUPS
from ..engine.scoring import end_game, score
from .graph import Batch, costs_of
from .network import Floats, Network
from .slices import Work

# The share of a rival's setback that counts. It is judged at a glance, with no search for their way round.
# Counting all of it wins no measurably more games, and draws them out by a round with mutual spoiling.
RIVAL_WEIGHT = 0.5


def rivals_costs(network: Network, origin: State, ends: Sequence[State]) -> Work[Floats]:
    """For each position in which a turn may end, the turns that each seat needs. The mover's are 0."""
    costs = yield from _rivals_raw_costs(network, origin, [origin, *ends])
    shares = np.empty((len(ends), 1))
    for row, end in enumerate(ends):
        shares[row] = 1 if end.is_last_round else RIVAL_WEIGHT
        yield 0.2
    return np.asarray(costs[:1] + shares * (costs[1:] - costs[:1]))


def _rivals_raw_costs(network: Network, origin: State, ends: Sequence[State]) -> Work[Floats]:
    """Returns the network's cost for each rival in each position, with no search."""
    mover = origin.current
    # A rival's outlook depends on little of what the mover did, so most positions share one.
    outlooks: dict[object, int] = {}
    batches: list[Batch] = []
    rows = []
    for end in ends:
        tiles, rivals = end.players[mover].tiles, end.players[:mover] + end.players[mover + 1 :]
        key = (tiles, rivals, end.gem, end.sultan, end.post, end.small_market[0], end.large_market[0])
        if key not in outlooks:
            outlooks[key] = len(outlooks)
            table = replace(origin, players=origin.seating(replace(origin.players[mover], tiles=tiles)))
            outlook = [replace(end, discard=origin.discard, neutrals=origin.neutrals)]
            batches += [Batch(table, seat, outlook) for seat in range(len(end.players)) if seat != mover]
            yield 1
        rows.append(outlooks[key])
        yield 0.5
    costs = np.array((yield from costs_of(batches, network.judge))).reshape(len(outlooks), -1)
    return np.insert(costs, mover, 0, axis=1)[rows]


def terms(costs: Floats, mover: int) -> Floats:
    """What the odds of each seat are a weighted sum of: its gap to the leader, against the time left."""
    seats = np.arange(costs.shape[1])
    moved = np.broadcast_to(seats <= mover, costs.shape)
    rounds = costs + (moved | (costs <= 0))
    lead = rounds.min(axis=1, keepdims=True)
    gap = rounds - lead
    left = np.maximum(lead, 0) + 0.5
    wait = np.broadcast_to((seats - mover - 1) % len(seats) / len(seats), costs.shape)
    parts = [gap, np.minimum(gap, 1), wait, moved]
    return np.stack([part * scale for part in parts for scale in (left**-0.5, 1 / left)], axis=-1)


def can_still_win(ends: Sequence[State]) -> Floats:
    """1 for the seats that can still win. In the last round, of those who have moved only the best can."""
    alive = np.ones((len(ends), len(ends[0].players)))
    for row, end in zip(alive, ends, strict=True):
        if end.is_last_round:
            scores = [score(player) for player in end_game(end).players]
            row[: end.current + 1] = [each == max(scores) for each in scores[: end.current + 1]]
    return alive


def winning_chances(odds: Floats, costs: Floats, ends: Sequence[State]) -> Floats:
    """Each seat's chance in each position, given every seat's turns still needed. Rows sum to 1."""
    logits = (terms(costs, ends[0].current) * odds[costs.shape[1] - min(SETUPS)]).sum(axis=-1)
    if ends[0].current == costs.shape[1] - 1:
        logits[[end.is_last_round for end in ends]] = 0  # the game is over, and a tie is shared evenly
    weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * can_still_win(ends)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))

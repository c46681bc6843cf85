"""What the network says of positions between two turns, with no search."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from msgspec import Struct

from ...engine import Player, State
from ...engine.components import CARD_LIRA, UNKNOWN
from ...engine.goods import Goods
from ...engine.scoring import after_cashing, score
from ..graph import Value
from ..network import Floats
from ..options import arrivals
from ..slices import CALLING_A_JUDGE, JUDGING, SLICE, Work
from .fields import Surroundings, row, surroundings
from .network import GUIDE, TableNetwork, race

DECIMALS = 7  # far coarser than the differences between machines' exponentials
_READING_A_SEAT = 5  # units of work, for its surroundings and its row
_CASHING = 4  # units of work, to score a seat in the last round

Arrivals = dict[int, list[State]]


class SharedPart(Struct, frozen=True, gc=False):
    """All that the rivals' rows, and the mover's surroundings, hold of a turn's end.

    A search keeps one for each position, so it is hidden from the garbage collector, as the nodes are.
    """

    mover: Player | tuple[object, ...]
    rivals: tuple[Player, ...]
    small_demand: Goods
    large_demand: Goods
    tracks: tuple[int, ...]
    figures: tuple[object, ...]
    discard: tuple[object, ...]


def shared_part(end: State) -> SharedPart:
    players, mover = end.players, end.current
    me, under = players[mover], end.discard[-2:-1]
    return SharedPart(
        me if me.rubies >= end.rubies_to_end else (me.merchant, me.family, me.tiles),
        players[:mover] + players[mover + 1 :],
        end.small_market[0],
        end.large_market[0],
        (end.gem, end.sultan, end.post),
        (end.governor, end.smuggler, end.neutrals),
        (end.discard[-1:], under == ("lira",), under == ("good",)),
    )


def judge_ends(network: TableNetwork, ends: Iterable[tuple[SharedPart, State]]) -> Work[list[Value]]:
    """Returns the value of each position that ends a turn. Each comes after its `shared_part`."""
    values: list[Value] = []
    batch = _Batch()
    for shared, end in ends:
        batch.add_end(shared, end)
        if batch.units >= SLICE // 2:
            values += batch.values(network, network.outlooks(batch.rows))
            yield CALLING_A_JUDGE + batch.units
            batch = _Batch()
    if batch.rows:
        values += batch.values(network, network.outlooks(batch.rows))
        yield CALLING_A_JUDGE + batch.units
    return values


def judge_starts(network: TableNetwork, starts: Sequence[State]) -> Work[list[tuple[Value, Arrivals]]]:
    """Returns, for each start of a turn, its value and the `arrivals` with the most promising place first."""
    batch, found = _Batch(), []
    for start in starts:
        batch.add_start(start)
    outlooks = network.outlooks(batch.rows)
    values = batch.values(network, outlooks)
    yield CALLING_A_JUDGE + batch.units
    for start, value, seats in zip(starts, values, batch.seats, strict=True):
        places, promise = arrivals(start), outlooks[seats[start.current], GUIDE].tolist()
        order = sorted((-promise[place - 1], place) for place in places)
        found.append((value, {place: places[place] for _, place in order}))
        yield len(places)
    return found


def contenders(state: State, following: int) -> list[bool]:
    """Returns, in the last round, whether each seat has a turn left or is not known to be beaten."""
    scores = [score(after_cashing(player)) for player in state.players]
    best = max(scores)
    return [
        0 < following <= seat or own._replace(lira=own.lira + CARD_LIRA * player.cards.count(UNKNOWN)) >= best
        for seat, (player, own) in enumerate(zip(state.players, scores, strict=True))
    ]


class _Batch:
    """Positions that the network judges at once. `seats` holds, for each, its seats' numbers in `rows`."""

    def __init__(self) -> None:
        self.rows: list[bytes] = []
        self.seats: list[list[int]] = []
        self.units = 0
        self._positions: list[tuple[State, int]] = []
        self._shared: dict[tuple[SharedPart, int], tuple[Surroundings, list[int]]] = {}

    def add_start(self, start: State) -> None:
        self._positions.append((start, start.current))
        self.seats.append([self._read(start, start.current, seat) for seat in range(len(start.players))])

    def add_end(self, shared: SharedPart, end: State) -> None:
        mover, count = end.current, len(end.players)
        following = (mover + 1) % count
        known = self._shared.get((shared, mover))
        if known is None:
            seats = [-1 if seat == mover else self._read(end, following, seat) for seat in range(count)]
            known = self._shared[shared, mover] = surroundings(end, following, mover), seats
        around, seats = known[0], known[1].copy()
        seats[mover] = len(self.rows)
        self.rows.append(row(end.players[mover], around))
        self.seats.append(seats)
        self._positions.append((end, following))
        is_last_round = around.leader or end.players[mover].rubies >= around.goal
        self.units += JUDGING + (_CASHING * count if is_last_round else 0)

    def values(self, network: TableNetwork, outlooks: Floats) -> list[Value]:
        count, goal = len(self.seats), self._positions[0][0].rubies_to_end
        outputs = network.compare(outlooks[np.array(self.seats)])
        players = chain.from_iterable([state.players for state, _ in self._positions])
        missing = goal - np.array([player.rubies for player in players]).reshape(count, -1)
        has_moved = np.arange(missing.shape[1]) < np.array([[following] for _, following in self._positions])
        logits, turns, _ = race(outputs, missing, has_moved)
        logits = network.calibrated(logits, turns)
        alive = np.ones(missing.shape, np.bool_)
        for index in np.flatnonzero(missing.min(axis=1) <= 0):
            state, following = self._positions[index]
            alive[index] = seats = contenders(state, following)
            is_in_doubt = any(
                UNKNOWN in each.cards for each, left in zip(state.players, seats, strict=True) if left
            )
            if not following and not is_in_doubt:
                logits[index] = 0  # the game is over, and a tie is shared evenly
        logits = np.where(alive, logits, -np.inf)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True)).round(DECIMALS)
        return list(map(tuple, np.hstack([weights / weights.sum(axis=1, keepdims=True), turns]).tolist()))

    def _read(self, state: State, following: int, seat: int) -> int:
        self.rows.append(row(state.players[seat], surroundings(state, following, seat)))
        self.units += _READING_A_SEAT
        return len(self.rows) - 1

"""Many games between bots, as one table."""

import random
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from joblib import delayed
from tqdm.auto import tqdm

from .._help import plain_signature
from ..engine import State, checks
from ..game import BotError, Game
from ..game.game import MAX_ROUNDS, LayoutChoice, RulesChoice
from ..game.seats import BotChoice
from ..guard.parcel import Parcel
from ..guard.stopping import Interrupted
from ..record.packing import pack, unpack
from .rows import Row, as_frame, game_rows, read_rows
from .schedule import Schedule, schedule
from .workers import check_n_jobs, gather

DEFAULT_ROUNDS = 1_000  # even `random` against itself seldom needs as many
MAX_GAMES = 10**9

Position = State | Mapping[str, Any]


class SimulationError(BotError):
    """A bot failed. `game` stands where it did, and `rows` holds the games that had been played."""

    rows: pd.DataFrame
    _record: str

    @property
    def game(self) -> Game:
        return unpack(self._record)


@plain_signature
def simulate(
    players: Sequence[BotChoice],
    games: int = 100,
    seed: int = 0,
    n_jobs: int | None = None,
    *,
    layout: LayoutChoice | Sequence[LayoutChoice] | None = None,
    rules: RulesChoice | Sequence[RulesChoice] | None = None,
    start: Position | Sequence[Position] | None = None,
    max_rounds: int = DEFAULT_ROUNDS,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays games between levels, objects, functions or files, and returns a row for each game and seat.

    The seats rotate from game to game. `layout`, `rules` and `start` are as for `Game`; give lists, and their
    combinations take turns. A game that outlasts `max_rounds`, or cannot be won, is marked unfinished.
    `n_jobs` is joblib's, and does not change the rows. Ctrl+C or SIGTERM returns the games that are done.
    `replay` gives any game again.
    """
    plan = schedule(players, seed, layout, rules, start)
    games = checks.number("games", games, 0, MAX_GAMES)
    max_rounds = checks.number("max_rounds", max_rounds, 1, MAX_ROUNDS)
    check_n_jobs(n_jobs)
    is_quiet = not checks.flag("progress", progress)
    parcel = Parcel(plan)
    results: list[list[Row]] = []
    tasks = (delayed(_play_sent)(parcel, number, max_rounds) for number in range(games))
    try:
        with tqdm(total=games, unit="game", disable=is_quiet) as bar:
            gather(tasks, results, bar, n_jobs)
    except KeyboardInterrupt as stop:
        warnings.warn(Interrupted(len(results), games, stop), stacklevel=2)
    except SimulationError as error:
        error.rows = as_frame(chain.from_iterable(results))
        raise
    return as_frame(chain.from_iterable(results))


def replay(rows: Any, game: int | None = None) -> Game:
    """The game of one row of a simulation, or game number `game` of many rows. No bot has to think again."""
    if isinstance(rows, tuple) and hasattr(rows, "_asdict"):  # from `itertuples`
        rows = rows._asdict()
    frame = read_rows(rows, ["record"] if game is None else ["game", "record"])
    if game is not None:
        frame = frame[frame["game"] == (game if isinstance(game, str) else _game_number(game))]
    records = frame["record"].unique()
    if len(records) != 1:
        raise ValueError(
            f"game: {len(records)} games match; give one row, or the number of one game among the rows"
        )
    try:
        return unpack(str(records[0]))
    except ValueError as error:
        raise ValueError(f"record: {error}") from None


def _game_number(value: object) -> int:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return checks.number("game", whole, 0, sys.maxsize)


def _play_sent(parcel: Parcel[Schedule], number: int, max_rounds: int) -> list[Row]:
    with parcel.opened() as plan:
        return _play(plan, number, max_rounds)


def _play(plan: Schedule, number: int, max_rounds: int) -> list[Row]:
    game = plan.game(number)
    before = game.at(0).round - 1
    try:
        with _seed_global_generators(game.seed):
            game.play_bots(max_rounds=before + max_rounds)
    except BotError as error:
        failure = SimulationError(f"Game {number}: {error}")
        failure._record = pack(game)
        raise failure from error.__cause__
    return game_rows(game, number, plan.setting(number), max_rounds)


@contextmanager
def _seed_global_generators(seed: int) -> Iterator[None]:
    """Seeds `random` and NumPy for one game, so that a user's bot that calls them is repeatable."""
    python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)  # noqa: NPY002

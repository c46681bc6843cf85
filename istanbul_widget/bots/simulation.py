"""Many games between bots, as one table."""

import json
import random
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from .._help import plain_signature
from ..engine import State, checks
from ..engine.layout import write_layout
from ..engine.rules import write_rules
from ..game import Bot, BotError, Game
from ..game.game import MAX_ROUNDS, LayoutChoice, RulesChoice
from ..record.packing import pack, unpack
from .rows import COLUMNS, read_rows
from .schedule import Schedule, schedule
from .workers import check_n_jobs, mute_cancel_warning

DEFAULT_ROUNDS = 1_000  # even `random` against itself seldom needs as many
MAX_GAMES = 10**9

_Row = tuple[Any, ...]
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
    players: Sequence[str | Bot],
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
    """Plays games between bots, given by level or as objects, and returns a row for each game and seat.

    The seats rotate from game to game. `layout`, `rules` and `start` are as for `Game`; give lists, and their
    combinations take turns. A game that outlasts `max_rounds`, or cannot be won, is marked unfinished.
    `n_jobs` is joblib's, and does not change the rows. Interrupting returns the games that are done.
    `replay` gives any game again.
    """
    plan = schedule(players, seed, layout, rules, start)
    games = checks.number("games", games, 0, MAX_GAMES)
    max_rounds = checks.number("max_rounds", max_rounds, 1, MAX_ROUNDS)
    check_n_jobs(n_jobs)
    is_quiet = not checks.flag("progress", progress)
    rows: list[_Row] = []
    try:
        with tqdm(total=games, unit="game", disable=is_quiet) as bar, mute_cancel_warning():
            tasks = (delayed(_play)(plan, number, max_rounds) for number in range(games))
            with closing(Parallel(n_jobs, return_as="generator_unordered")(tasks)) as results:
                for result in results:
                    rows += result
                    bar.update()
    except KeyboardInterrupt:
        done = len(rows) // len(plan.entrants)
        warnings.warn(f"Interrupted: the rows hold {done:,} of the {games:,} games.", stacklevel=2)
    except SimulationError as error:
        error.rows = _frame(rows)
        raise
    return _frame(rows)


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


def _frame(rows: list[_Row]) -> pd.DataFrame:
    rows.sort(key=lambda row: row[:2])
    return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object).astype(COLUMNS)


def _play(plan: Schedule, number: int, max_rounds: int) -> list[_Row]:
    game = plan.game(number)
    before = game.at(0).round - 1
    try:
        with _seed_global_generators(game.seed):
            game.play_bots(max_rounds=before + max_rounds)
    except BotError as error:
        failure = SimulationError(f"Game {number}: {error}")
        failure._record = pack(game)
        raise failure from error.__cause__
    state, setting = game.state, plan.setting(number)
    winners, rounds = state.winners, min(state.round - before, max_rounds)
    shuffled = isinstance(setting.layout, str) and setting.layout == "random"
    table = "random" if shuffled else _text(write_layout(state.layout)), _text(write_rules(state.rules))
    common = len(winners) > 1, state.is_over, game.seed, *table, setting.start_number, pack(game)
    rows = []
    for seat, (who, me) in enumerate(zip(game.players, state.players, strict=True)):
        won = seat in winners
        points = 1 / len(winners) if won else 0
        rows.append((number, seat, who.name or who.level, won, me.rubies, rounds, me.lira, points, *common))
    return rows


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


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

"""`tournament`: every bot against every other, each in a process of its own."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any

from joblib import delayed
from tqdm.auto import tqdm

from ..._help import plain_signature
from ...bots.rows import Row, as_frame
from ...bots.schedule import read_settings
from ...bots.simulation import MAX_GAMES
from ...bots.tournament.entrants import Entrant, read_entrants, strays_in
from ...bots.tournament.pairings import Pairings
from ...bots.workers import check_n_jobs, gather
from ...engine import checks
from ...engine.components import SETUPS
from ...engine.state import MAX_SEED
from ...game.game import MAX_ROUNDS, LayoutChoice, RulesChoice
from ...game.seats import BotChoice
from ...guard.messages import GUARDED
from ...guard.stopping import Interrupted
from ...storage.paths import FilePath
from .result import Tournament

if TYPE_CHECKING:
    from ...bots.tournament.referee import Referee
    from ...guard.process import Forfeit

DEFAULT_ROUNDS = 100  # three times what `easy` needs
_MOST_SECONDS = 86_400

# A referee mostly waits for the bots' processes, so a thread will do. Another back end can still be chosen.
_JOBLIB: dict[str, Any] = {"prefer": "threads", "batch_size": 1}


@plain_signature
def tournament(
    bots: Mapping[str, BotChoice] | Sequence[BotChoice] | FilePath,
    games: int = 20,
    seconds: float = 1,
    n_jobs: int | None = None,
    *,
    levels: Sequence[str] = (),
    seats: int = 2,
    seed: int = 0,
    layout: LayoutChoice | Sequence[LayoutChoice] | None = None,
    rules: RulesChoice | Sequence[RulesChoice] | None = None,
    max_rounds: int = DEFAULT_ROUNDS,
    progress: bool = True,
) -> Tournament:
    """Plays every bot against every other, and returns the `standings`, `crosstable`, `forfeits` and `rows`.

    `bots` is a dict of names and bots, a list of bots, or a folder of `.py` files, and `levels` adds ours.
    A bot is a level, an object with `choose(state)`, a function of the state, or a file. Every two meet in
    at least `games` games, at tables of `seats`, and each deal is played from every seat.

    Each bot has a process of its own, which is no sandbox. One that fails, or takes more than `seconds` for a
    choice, forfeits that game. The other arguments are as for `simulate`. Ctrl+C or SIGTERM returns the
    results so far.
    """
    _check_processes_can_start()
    from ...bots.tournament.referee import TOURNAMENT_COLUMNS, Referee
    from ...guard.pool import ProcessPool

    entrants = read_entrants(bots, levels)
    games = checks.number("games", games, 0, MAX_GAMES)
    seats = checks.number("seats", seats, min(SETUPS), max(SETUPS))
    seed = checks.number("seed", seed, -MAX_SEED, MAX_SEED)
    settings = read_settings(seats, layout, rules, None)
    limits = _checked_seconds(seconds), checks.number("max_rounds", max_rounds, 1, MAX_ROUNDS)
    check_n_jobs(n_jobs)
    is_quiet = not checks.flag("progress", progress)
    is_folder = isinstance(bots, (str, os.PathLike))
    strays = strays_in(bots) if is_folder else {}
    _check_enough(entrants, seats, strays)

    results: list[list[Row]] = []
    with closing(ProcessPool()) as pool:
        referee = Referee(pool, *limits)
        unfit = _unfit(referee, entrants, n_jobs, is_quiet=is_quiet)
        refused = {name: failure.reason for name, failure in unfit.items() if failure.kind == "doubt"}
        if refused and not is_folder:
            raise ValueError(f"bots: {'. '.join(refused.values())}")
        entrants = [each for each in entrants if each.name not in refused]
        refused |= strays
        _check_enough(entrants, seats, refused)
        pairings = Pairings(len(entrants), seats, games, settings, seed)
        tables = ((each, [entrants[index] for index in each.seated]) for each in pairings)
        tasks = (delayed(referee.play)(each, seated, _by_seat(unfit, seated)) for each, seated in tables)
        try:
            with tqdm(total=pairings.games, unit="game", disable=is_quiet, smoothing=0) as bar:
                gather(tasks, results, bar, n_jobs, **_JOBLIB)
        except KeyboardInterrupt as stop:
            warnings.warn(Interrupted(len(results), pairings.games, stop), stacklevel=2)
    rows = as_frame(chain.from_iterable(results), TOURNAMENT_COLUMNS)
    ours = {each.name: each.level for each in entrants if each.level}
    return Tournament(rows, [each.name for each in entrants], ours, refused)


def _check_processes_can_start() -> None:
    if sys.platform == "emscripten":
        raise RuntimeError("A tournament needs processes, which Python in a browser lacks; use simulate.")
    if GUARDED in os.environ:
        raise RuntimeError(
            'A bot cannot start a tournament; in its file, put the call under `if __name__ == "__main__":`.'
        )


def _checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= _MOST_SECONDS:
        raise ValueError(
            f"seconds: expected a number above 0, up to {_MOST_SECONDS}, not {checks.brief(seconds)}"
        )
    return float(seconds)


def _check_enough(entrants: Sequence[Entrant], seats: int, refused: Mapping[str, str]) -> None:
    if len(entrants) < seats:
        shortage = f"bots: a table of {seats} needs as many bots, not {len(entrants)}"
        raise ValueError(". ".join([shortage, *refused.values()]))


def _unfit(
    referee: Referee, entrants: Sequence[Entrant], n_jobs: int | None, *, is_quiet: bool
) -> dict[str, Forfeit]:
    """Loads each user's bot once, so that one that cannot be loaded is not waited for in every game."""
    tasks = [delayed(referee.try_loading)(each) for each in entrants if not each.level]
    trials: list[tuple[str, Forfeit | None]] = []
    with tqdm(
        total=len(tasks), unit="bot", desc="Loading", leave=False, disable=is_quiet or not tasks
    ) as bar:
        gather(tasks, trials, bar, n_jobs, **_JOBLIB)
    return {name: failure for name, failure in sorted(trials) if failure}


def _by_seat(unfit: Mapping[str, Forfeit], seated: Sequence[Entrant]) -> dict[int, Forfeit]:
    return {seat: unfit[each.name] for seat, each in enumerate(seated) if each.name in unfit}

"""`rollout`: turns played out on joblib's workers, as one table."""

import warnings
from collections.abc import Iterable

import pandas as pd
from joblib import delayed
from tqdm.auto import tqdm

from .._help import plain_signature
from ..engine import State, checks, notation
from ..game.thinking import run_to_end
from ..guard.stopping import Interrupted
from .judgement import Played, Turn
from .rollouts import LEVEL, Rollout, Tally, plan_rollout
from .workers import check_n_jobs, gather

_COLUMNS = {
    "turn": "string",
    **dict.fromkeys(("win_rate", "low", "high"), "float64"),
    "games": "int64",
    **dict.fromkeys(("difference", "difference_low", "difference_high"), "float64"),
}


@plain_signature
def rollout(
    state: State,
    turns: Iterable[Turn | Played],
    games: int = 200,
    seed: int = 0,
    n_jobs: int | None = None,
    *,
    level: str = LEVEL,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays each turn and then `games` games to their end, and returns a row for each turn, in their order.

    `win_rate` is the mover's share of wins, with its 95% interval from `low` to `high`. `difference` is that
    share less the first turn's, with an interval of its own, which is the one that tells two turns apart.
    Each turn meets the same dice, and the same deals of the cards that the mover cannot see.

    A turn is a `Turn`, notation or actions. It is cut at its end or its first chance step, and bots of
    `level` play all the rest. `n_jobs` is joblib's, and does not change the rows. Interrupting returns the
    games that are done.
    """
    plan = plan_rollout(state, turns, games, seed, level)
    check_n_jobs(n_jobs)
    is_quiet = not checks.flag("progress", progress)
    results: list[tuple[float, ...]] = []
    tasks = (delayed(_play)(plan, number) for number in range(plan.games))
    try:
        with tqdm(total=plan.games, unit="deal", disable=is_quiet) as bar:
            gather(tasks, results, bar, n_jobs, return_as="generator")
    except KeyboardInterrupt as stop:
        if not results:
            raise
        warnings.warn(Interrupted(len(results), games, stop), stacklevel=2)
    tally = Tally(plan.lines)
    for shares in results:
        tally.add(shares)
    rows = [
        (notation.write(each.actions), *each.share, each.games, *each.difference) for each in tally.results()
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def _play(plan: Rollout, number: int) -> tuple[float, ...]:
    return run_to_end(plan.playing(number))

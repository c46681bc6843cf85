"""Handing games to joblib's workers."""

import warnings
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import Any

from joblib import Parallel, effective_n_jobs
from joblib.parallel import get_active_backend
from tqdm.auto import tqdm

from ..engine import checks
from ..guard.stopping import sigterm_as_interrupt

_TASKS_FOR_A_WORKER = 4  # in one lot, on a back end that gives its results only all together


def check_n_jobs(n_jobs: int | None) -> None:
    if n_jobs is not None and checks.number("n_jobs", n_jobs, -4096, 4096) == 0:
        raise ValueError("n_jobs: 0 workers cannot play; give their number, or -1 for all cores")


def gather(
    tasks: Iterable[Any], results: list[Any], bar: "tqdm[Any]", n_jobs: int | None, **options: Any
) -> None:
    """Runs joblib's tasks, and appends each result as it comes, so that an interrupt loses none.

    SIGTERM counts as an interrupt. `options` are those of `Parallel`.
    """
    with sigterm_as_interrupt() as check, warnings.catch_warnings():
        # On an interrupt, joblib advises asking for fewer results.
        warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning, r"joblib\.parallel")
        with closing(_results(tasks, n_jobs, options)) as stream:
            for result in stream:
                results.append(result)
                bar.update()
                check()


def _results(tasks: Iterable[Any], n_jobs: int | None, options: dict[str, Any]) -> Generator[Any, None, None]:
    if get_active_backend()[0].supports_return_generator:
        yield from Parallel(n_jobs, **{"return_as": "generator_unordered", **options})(tasks)
        return
    waiting, size = iter(tasks), _TASKS_FOR_A_WORKER * effective_n_jobs(n_jobs)
    with Parallel(n_jobs, **{**options, "return_as": "list"}) as parallel:
        while lot := list(islice(waiting, size)):
            yield from parallel(lot)

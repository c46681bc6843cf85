"""Handing games to joblib's workers."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine import checks


def check_n_jobs(n_jobs: int | None) -> None:
    if n_jobs is not None and checks.number("n_jobs", n_jobs, -4096, 4096) == 0:
        raise ValueError("n_jobs: 0 workers cannot play; give their number, or -1 for all cores")


@contextmanager
def mute_cancel_warning() -> Iterator[None]:
    """Hides joblib's advice, on an interrupt, to ask for fewer results."""
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", category=UserWarning, module=r"joblib\.parallel", message=r"\d+ tasks"
        )
        yield

"""Run as a script by test_simulation.py, so that its bots are classes of `__main__`, as a notebook's are."""

import os
import random
import sys
from contextlib import ExitStack


def main(backend):
    import joblib
    import pandas as pd
    import pytest

    from istanbul_widget import BotError, simulate

    with ExitStack() as stack:
        options = {"games": 12, "max_rounds": 5, "progress": False}
        alone = simulate([Mine(backend), "random"], n_jobs=1, **options)
        if backend == "dask":
            from distributed import Client, LocalCluster

            loopback = {"host": "127.0.0.1", "dashboard_address": None}
            scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
            cluster = LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback)
            stack.enter_context(Client(stack.enter_context(cluster)))
            stack.enter_context(joblib.parallel_config(backend="dask"))
        else:
            options["n_jobs"] = 2
        pd.testing.assert_frame_equal(
            simulate([Mine(backend, not_in=os.getpid()), "random"], **options), alone
        )
        with pytest.raises(BotError, match=r"'Broken' in seat \d failed at step") as caught:
            simulate([Broken(), "random"], **options)
        assert f"seed {caught.value.game.seed}" in str(caught.value)


class Mine:
    def __init__(self, backend, not_in=None):
        # A Dask worker's own threads draw from the global generator too.
        self.own = random.Random(1) if backend == "dask" else None
        self.not_in = not_in

    def choose(self, state):
        assert os.getpid() != self.not_in
        return (self.own or random).choice(state.legal_actions())


class Broken:
    def choose(self, state):
        return "buy"


if __name__ == "__main__":
    main(sys.argv[1])

"""Run as a script by test_simulation.py, so that its bots are classes of `__main__`, as a notebook's are."""

import importlib
import os
import random
import sys
import time
from contextlib import ExitStack
from pathlib import Path

LAST = "state.legal_actions()[-1]"
LOCK = "import threading\nlock = threading.Lock()"  # so that the module cannot be sent whole
OPTIONS = {"games": 8, "max_rounds": 3, "progress": False}


def main(backend):
    import joblib
    import pandas as pd
    import pytest

    from istanbul_widget import BotError, simulate

    sys.path.append(str(Path.cwd()))
    alone = simulate([Mine(backend), "random"], **OPTIONS)
    with ExitStack() as stack:
        if backend == "dask":
            from distributed import Client, LocalCluster

            loopback = {"host": "127.0.0.1", "dashboard_address": None}
            scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
            cluster = LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback)
            stack.enter_context(Client(stack.enter_context(cluster)))
        stack.enter_context(joblib.parallel_config(backend=backend, n_jobs=2))
        not_in = None if backend == "threading" else os.getpid()
        pd.testing.assert_frame_equal(simulate([Mine(backend, not_in), "random"], **OPTIONS), alone)
        with pytest.raises(BotError, match=r"'Broken' in seat \d failed at step") as caught:
            simulate([Broken(), "random"], **OPTIONS)
        assert f"seed {caught.value.game.seed}" in str(caught.value)
        if backend != "threading":
            check_edits_are_played(backend)
            check_a_tournament(backend)


def check_edits_are_played(backend):
    from istanbul_widget import simulate
    from istanbul_widget.bots.simulation import replay

    def openings(bot):
        rows = simulate([bot, bot], **OPTIONS)
        return {str(replay(row).history[0].action) for row in rows.itertuples()}

    for place in (2, 11):
        choose = (
            f"def choose(state):\n    return '{{}}' if state.round == 1 and state.phase == 'move' else {LAST}"
        )
        Path("edited.py").write_text(choose.format(f"move {place}"))
        Path("locked.py").write_text(f"{LOCK}\n{choose.format(f'move {place}')} if lock else None")
        importlib.invalidate_caches()
        edited, locked = (importlib.reload(importlib.import_module(name)) for name in ("edited", "locked"))
        for bot in (edited.choose, "edited.py", *([locked.choose] if backend == "loky" else [])):
            assert openings(bot) == {f"move {place}"}
    Path("edited.py").unlink()  # what is loaded here counts, and no worker needs the file
    assert openings(edited.choose) == {"move 11"}


def check_a_tournament(backend):
    import psutil

    from istanbul_widget import tournament

    result = tournament([Mine(backend, os.getpid()), Broken()], 2, 30, max_rounds=3, progress=False)
    assert result.standings[["bot", "won", "forfeits"]].to_numpy().tolist() == [
        ["Mine", 2, 0],
        ["Broken", 0, 2],
    ]
    while True:  # the test's timeout ends this, if the workers never let their bots go
        try:
            if not any(
                "guard.host" in str(each.cmdline()) for each in psutil.Process().children(recursive=True)
            ):
                break
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.1)


class Mine:
    def __init__(self, backend, not_in=None):
        # Other threads draw from the global generator too.
        self.own = random.Random(1) if backend in ("dask", "threading") else None
        self.not_in = not_in

    def choose(self, state):
        assert os.getpid() != self.not_in
        return (self.own or random).choice(state.legal_actions())


class Broken:
    def choose(self, state):
        return "buy"


if __name__ == "__main__":
    main(sys.argv[1])

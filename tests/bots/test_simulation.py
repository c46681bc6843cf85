import itertools
import json
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from istanbul_widget import BotError, Rules, simulate
from istanbul_widget.analysis.summary import win_rates
from istanbul_widget.analysis.tables import write_csv
from istanbul_widget.bots.simulation import replay
from istanbul_widget.engine.layout import NAMED
from istanbul_widget.engine.rules import read_rules

LAST_ROUND = {"round": 9, "players": [{"rubies": 6, "lira": 9}, {}]}


def run(players, games=4, **options):
    return simulate(players, games, **{"max_rounds": 5, "progress": False, **options})


class Idler:
    def choose(self, state):
        legal = state.legal_actions()
        return next((action for action in legal if str(action) == "end"), legal[0])


class Moody:
    """Depends on its own past, and on both global generators."""

    calls = 0

    def choose(self, state):
        self.calls += 1
        legal = state.legal_actions()
        return legal[(self.calls + random.randrange(9) + np.random.randint(9)) % len(legal)]  # noqa: NPY002


def failing(after, failure):
    calls = itertools.count()

    class Fragile(Idler):
        def choose(self, state):
            if state.round == 1 and state.phase == "move" and next(calls) == after:
                return failure()
            return super().choose(state)

    return Fragile()


def test_a_real_game_ends_and_opens_again():
    rows = simulate(["easy", "bot:random"], games=1, progress=False)
    assert list(rows)[:6] == ["game", "seat", "bot", "won", "rubies", "rounds"]
    assert rows[["bot", "won", "points", "finished"]].to_numpy().tolist() == [
        ["easy", True, 1, True],
        ["random", False, 0, True],
    ]
    game = replay(rows)
    assert (game.seed, game.state.round, game.state.winners) == (rows.seed[0], rows.rounds[0], (0,))
    assert [player.rubies for player in game.state.players] == rows.rubies.tolist()


def test_seats_rotate_within_each_setting():
    rows = run(
        ["random", Idler(), Moody()], 12, layout=["long", "random"], rules=["guide", Rules(max_steps=1)]
    )
    assert rows.bot[:6].tolist() == ["random", "Idler", "Moody", "Moody", "random", "Idler"]
    assert rows.groupby(["layout", "rules", "bot", "seat"]).size().tolist() == [1] * 36
    assert set(rows.layout) == {"long", "random"}
    assert rows.seed.nunique() == 12


def test_house_rules_show_in_the_rows_the_summary_and_the_replay():
    tables = ["standard", Rules(toll=5, rubies_to_end=1)]
    rows = simulate(["easy", "easy"], 4, rules=tables, max_rounds=12, progress=False)
    games = rows.drop_duplicates("game")
    assert list(games["finished"]) == [False, False, True, True]
    assert read_rules(json.loads(games["rules"].iloc[-1])) == replay(rows, game=3).state.rules == tables[1]
    assert sorted(win_rates(rows, by="rules")["win_rate"]) == [0, 0.5]


def test_a_layout_may_be_rows_or_a_list_of_those():
    assert set(run([Idler()] * 2, layout=NAMED["long"]).layout) == {"long"}
    assert set(run([Idler()] * 2, layout=[NAMED["long"], "short"]).layout) == {"long", "short"}


def test_start_positions_shared_wins_and_unfinished_games():
    tie = {"players": [{"rubies": 6, "lira": 0}] * 2}
    rows = run([Idler()] * 2, 6, start=[LAST_ROUND, tie, {"round": 9, "players": [{}, {}]}])
    columns = ["start", "won", "points", "shared", "finished", "rounds"]
    assert rows.query("seat == 0 and game % 2 == 0")[columns].to_numpy().tolist() == [
        [0, True, 1, False, True, 1],
        [1, True, 0.5, True, True, 1],
        [2, False, 0, False, False, 5],
    ]


def test_rows_depend_on_the_seed_alone():
    bot, before = Moody(), random.getstate()
    rows = run([bot, "random"], 6)
    assert (bot.calls, random.getstate()) == (0, before)
    pd.testing.assert_frame_equal(run([bot, "random"], 3), rows[:6])
    assert not set(run([bot, "random"], 6, seed=1).record) & set(rows.record)


def test_different_bots_of_one_name_are_told_apart():
    bot = Idler()
    assert run([bot, Idler(), bot, "random", "random"], 1).bot.tolist() == [
        *("Idler 1", "Idler 2", "Idler 1", "random", "random")
    ]


def test_any_row_gives_its_game_again_also_from_csv(tmp_path):
    rows = run([Moody(), "random"], layout="random")
    write_csv(rows, tmp_path / "rows.csv")
    game = replay(rows, 3)
    assert game.names == ("Random bot", "Moody")
    assert [player.lira for player in game.state.players] == rows.lira[6:].tolist()
    for row in (
        rows.iloc[7],
        list(rows.itertuples())[6],
        rows[7:],
        pd.read_csv(tmp_path / "rows.csv").iloc[6],
    ):
        assert replay(row).history == game.history
    for arguments in [(rows,), (rows, 4), (rows[["game"]],), ({"record": rows.record[0][:99]},)]:
        with pytest.raises(ValueError, match=r"^(game|rows|record): "):
            replay(*arguments)


@pytest.mark.parametrize(
    ("failure", "cause"), [(lambda: 1 / 0, "ZeroDivision"), (lambda: "buy", "Cannot buy")]
)
def test_a_failing_bot_is_reported_and_nothing_is_lost(failure, cause):
    with pytest.raises(BotError, match=cause) as caught:
        run([failing(3, failure), Idler()], 9)
    game = caught.value.game
    assert str(caught.value).startswith(
        f"Game 3: The bot 'Fragile' in seat 1 failed at step {len(game.history)} "
        f"of the game with seed {game.seed}"
    )
    assert caught.value.rows.game.unique().tolist() == [0, 1, 2]


def test_interrupting_keeps_the_finished_games(capsys, request):
    # A job in the background inherits a SIGINT that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    bot = failing(3, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.warns(UserWarning, match="3 of the 9 games"):
        rows = run([bot, Idler()], 9, progress=True)
    assert rows.game.tolist() == [0, 0, 1, 1, 2, 2]
    assert "3/9" in capsys.readouterr().err


def test_no_games_give_no_rows_of_the_same_types():
    assert run([Idler()] * 2, 0).dtypes.equals(run([Idler()] * 2, 1).dtypes)


def locked():
    bot = Idler()
    bot.lock = threading.Lock()
    return bot


@pytest.mark.parametrize(
    "options",
    [
        {"players": "random"},
        {"players": ["random"]},
        {"players": ["random", "Ayşe"]},
        {"players": ["random", Idler]},
        {"players": ["random", locked()]},
        {"games": -1},
        {"seed": "x"},
        {"n_jobs": 0},
        {"layout": ["short", "round"]},
        {"rules": []},
        {"max_rounds": 0},
    ],
    ids=lambda options: next(iter(options)),
)
def test_bad_arguments_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}"):
        run(**{"players": ["random", "random"], **options})


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading", "dask"])
def test_each_back_end_plays_the_code_that_is_loaded_here(backend, tmp_path):
    script = Path(__file__).with_name("on_workers.py")
    environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    subprocess.run([sys.executable, script, backend], cwd=tmp_path, env=environment, check=True, timeout=300)

import os
import signal
import subprocess
import sys

import pandas as pd
import pytest

from istanbul_widget import simulate
from istanbul_widget.bots.simulation import replay
from istanbul_widget.cli import main

QUICK = ["simulate", "random", "random", "--max-rounds", "3"]


def test_it_prints_the_summary_and_writes_the_rows(tmp_path, capsys):
    file = tmp_path / "rows.csv"
    options = ["--games", "4", "--seed", "5", "--layout", "long", "--layout", "short", "--jobs", "1"]
    assert main([*QUICK, *options, "--csv", str(file)]) == 0
    output = capsys.readouterr()
    assert "Unfinished: 4" in output.out
    assert "win_rate" in output.out
    assert "4/4" in output.err
    expected = simulate(["random"] * 2, 4, 5, layout=["long", "short"], max_rounds=3, progress=False)
    pd.testing.assert_frame_equal(pd.read_csv(file), expected, check_dtype=False)


def test_house_rules_take_turns_on_top_of_a_preset(tmp_path):
    file = tmp_path / "rows.csv"
    options = [
        "--rules",
        "guide",
        "--toll",
        "2",
        "--toll",
        "5",
        "--max-steps",
        "3",
        "--games",
        "4",
        "--jobs",
        "1",
    ]
    assert main([*QUICK, *options, "--csv", str(file)]) == 0
    played = [replay(pd.read_csv(file), game).state.rules for game in range(4)]
    assert [rules.toll for rules in played] == [2, 2, 5, 5]
    assert {(rules.max_steps, rules.mosque_price) for rules in played} == {(3, "all")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "easy", "genius"], "'genius' is not one of random, easy"),
        (["simulate", "easy"], "2 to 5 players"),
        ([*QUICK, "--toll", "11"], "toll: expected a whole number from 1 to 10"),
        ([*QUICK, "--games", "0"], "--games"),
        ([*QUICK, "--csv", "no/such/folder.csv"], "does not exist"),
    ],
)
def test_a_mistake_takes_one_line_and_plays_no_game(arguments, cause, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_reaches_the_workers_too_and_keeps_the_finished_games(tmp_path):
    file = tmp_path / "rows.csv"
    command = [
        sys.executable,
        "-m",
        "istanbul_widget",
        *QUICK,
        "--games",
        "1000000",
        "--jobs",
        "2",
        "--csv",
        file,
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        shown = (line for line in process.stderr if "/1000000" in line and " 0/" not in line)
        for _ in range(5):
            next(shown)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=120)
    assert process.returncode == 130
    assert "Interrupted" in errors
    assert f"Games: {len(pd.read_csv(file)) // 2}." in output

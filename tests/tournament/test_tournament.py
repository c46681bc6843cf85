"""Whole tournaments, with bots in real processes."""

import os
import random
import sys
import threading
import time
from functools import cache

import pandas as pd
import psutil
import pytest

from istanbul_widget import load, tournament
from istanbul_widget.analysis.summary import summarize
from istanbul_widget.bots.simulation import replay
from istanbul_widget.cli import main
from istanbul_widget.game.thinking import as_seen
from istanbul_widget.guard import process

SHORT = {"rubies_to_end": 1}
IDLE = "def choose(state):\n    return state.legal_actions()[-1]\n"


def run(bots, games=2, **options):
    return tournament(bots, games, **{"max_rounds": 3, "progress": False, "seconds": 30, **options})


def idle(state):
    return state.legal_actions()[-1]


def failing(failure):
    return lambda state: idle(state) if state.round == 1 else failure()


def loop():
    while True:
        pass


def leave_a_child_and_exit():
    if os.fork():
        os._exit(4)
    time.sleep(600)


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


FAULTS = {
    "raises": (lambda: {}["\ud800\n"], "error", "KeyError", "in <lambda>"),
    "runs dry": (lambda: next(iter(())), "error", "StopIteration", "next(iter(()))"),
    "asks": (input, "error", "EOFError", "EOFError"),
    "cheats": (lambda: "buy", "illegal", "Cannot buy", "IllegalAction"),
    "forgets": (lambda: None, "illegal", "Is a `return` missing?", "IllegalAction"),
    "exits": (lambda: sys.exit(3), "exit", "exit(3)", "sys.exit(3)"),
    "dies": (lambda: os._exit(7), "exit", "status 7", "status 7"),
    "loops": (loop, "timeout", "more than 0.2 s", "in loop"),
    "blocks": (lambda: threading.Event().wait(), "timeout", "more than 0.2 s", "in wait"),
}
if sys.platform == "linux":
    FAULTS["forks"] = (leave_a_child_and_exit, "exit", "status 4", "status 4")
    FAULTS["aborts"] = (os.abort, "exit", "SIGABRT", "test_tournament.py")
    FAULTS["dozes"] = (lambda: time.sleep(3), "timeout", "more than 0.2 s", "time.sleep(3)")


@pytest.mark.parametrize(("failure", "fault", "reason", "traceback"), FAULTS.values(), ids=FAULTS)
def test_a_bot_that_fails_forfeits_with_its_reason_traceback_and_game(failure, fault, reason, traceback):
    result = run({"bad": failing(failure), "good": idle}, seconds=0.2)
    assert result.standings[["bot", "games", "won", "forfeits"]].to_numpy().tolist() == [
        ["good", 2, 2, 0],
        ["bad", 2, 0, 2],
    ]
    for row in result.forfeits.itertuples():
        game = result.game(row.game)
        assert (row.bot, row.fault, game.state.current, game.state.round) == ("bad", fault, row.seat, 2)
        assert reason in row.reason
        assert traceback in row.traceback
        assert game.history[-1].comment == f"bad: {row.reason}"
        assert replay(row).history == game.history


def test_imports_are_off_the_clock(tmp_path):
    for name in ("_early", "_late"):
        (tmp_path / f"{name}.py").write_text("import time\ntime.sleep(0.7)")
    (tmp_path / "aki.py").write_text("import _early\n" + IDLE.replace("return", "import _late; return"))
    result = run([tmp_path / "aki.py", idle], seconds=0.3)
    assert result.forfeits.empty


def test_a_file_that_never_loads_is_waited_for_once(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "LOADING_SECONDS", 1)
    log = tmp_path / "log"
    (tmp_path / "aki.py").write_text(f"import time\nopen({str(log)!r}, 'a').write('x')\ntime.sleep(600)")
    result = run([tmp_path / "aki.py", idle], 4, seconds=0.5)
    assert list(result.forfeits.reason) == ["It took more than 1 s to load."] * 4
    assert log.read_text() == "x"


def test_a_bot_that_plays_on_by_itself_meets_the_states_of_the_game(tmp_path):
    log = tmp_path / "seen"

    def witness(state):
        with log.open("a") as file:
            print(state.to_dict(), file=file)
        return random.choice(state.legal_actions())

    rows = run([witness, "random"], max_rounds=100).rows.query("bot == 'witness'")
    steps = [
        (row, step) for row in rows.itertuples() for step in replay(row).history if step.seat == row.seat
    ]
    expected = [str(as_seen(step.before, row.seed).to_dict()) for row, step in steps if not step.is_chance]
    assert log.read_text().splitlines() == expected
    assert any(step.action.card_given_up for _, step in steps)


def test_a_bot_that_dies_in_the_middle_of_a_turn_leaves_the_game_there():
    result = run([lambda state: "move 2" if state.phase == "move" else os._exit(1), "random"])
    assert [str(result.game(game).history[-1].action) for game in (0, 1)] == ["move 2"] * 2


def test_short_sleeps_show_as_thinking_time():
    result = run([lambda state: time.sleep(0.02) or idle(state), idle], max_rounds=1)
    assert result.standings.set_index("bot").seconds["lambda"] >= (0.02 if os.name == "posix" else 0)


def test_a_bots_process_holds_no_hidden_card_and_no_game(tmp_path):
    log = tmp_path / "seen"

    def spy(state):
        import gc

        assert not [each for each in gc.get_objects() if type(each).__name__ in ("Game", "Fixture")]
        with log.open("a") as file:
            print([player.cards for player in state.players], file=file)
        return idle(state)

    result, expected, true = run([spy, "random"], max_rounds=1), [], []
    for row in result.rows.query("bot == 'spy'").itertuples():
        for step in replay(row).history:
            if step.seat == row.seat and not step.is_chance:
                expected.append(str([each.cards for each in as_seen(step.before, row.seed).players]))
                true.append(str([each.cards for each in step.before.players]))
    assert log.read_text().splitlines() == expected != true


CALLS = []


@cache
def depth(number):
    return depth(number - 1) + 1 if number else 0


def moody(state):
    """Depends on its own past, on both global generators, and on the order of a set."""
    import numpy as np

    CALLS.append(depth(3))
    legal = list(set(map(str, state.legal_actions())))
    return legal[(len(CALLS) + random.randrange(9) + np.random.randint(9)) % len(legal)]  # noqa: NPY002


def test_the_games_are_the_same_for_any_n_jobs():
    one, two = (run([moody, idle], 6, n_jobs=n).rows.drop(columns=["seconds", "longest"]) for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    assert not one.forfeit.any()


def test_at_a_larger_table_the_others_share_a_forfeited_game():
    result = run([idle, idle, failing(lambda: None)], 2, seats=3)
    assert result.rows.groupby("bot").points.sum().to_dict() == {"idle 1": 1.5, "idle 2": 1.5, "lambda": 0}
    assert result.crosstable.loc["idle 1"].dropna().to_dict() == {"idle 2": 0.5, "lambda": 1}


def test_a_level_anchors_the_ratings_and_has_no_time_limit():
    result = run({"house": "Normal", "$<b>$": "random"}, 4, seconds=1e-6, rules=SHORT, max_rounds=60)
    best, worst = result.standings.itertuples()
    assert (best.bot, best.rating, best.won, worst.won, worst.forfeits) == ("house", 1320, 4, 0, 0)
    assert -2000 < worst.low < worst.rating < worst.high < best.high
    assert 0 < best.seconds <= best.longest
    assert summarize(result.rows).by_bot.win_rate.to_dict() == {"house": 1, "$<b>$": 0}
    assert "<b>" not in result._repr_html_()
    ax = result.plot(lang="ja")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["house", r"\$<b>\$"]
    assert [bars[0].get_xdata()[0] for bars in ax.containers if len(bars[0].get_xdata())] == [1320]


def test_no_games_give_empty_tables():
    result = run(["easy", "hard"], 0)
    assert (list(result.standings.games), len(result.rows)) == ([0, 0], 0)
    assert "Games: 0" in repr(result)


def test_the_command_plays_a_folder_as_a_class_hands_it_in(tmp_path, capsys):
    folder, out = tmp_path / "class", tmp_path / "results"
    folder.mkdir()
    files = {
        "=1+1.py": IDLE,
        "random.py": "import random\nassert random.choice\n" + IDLE,
        "typo.py": "def choose(state)",
        "again.py": f"from istanbul_widget import tournament\ntournament({str(folder)!r})",
        "vague.py": "def one(state): pass\ndef two(state): pass",
        "late.py": "import json\ndef choose(state):\n    return json.loads('')",
        "ben.ipynb": "{}",
        "chie.py.txt": IDLE,
        "dai/bot.py": IDLE,
        "weights.npy": "",
        "_helper.py": "",
        "._random.py": "\0",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    options = ["--games", "2", "--max-rounds", "2", "--jobs", "2", "--level", "random", "--out", str(out)]
    assert main(["tournament", str(folder), *options]) == 0
    output = capsys.readouterr()
    assert "30/30" in output.err
    for line in (
        "Left out: vague.py: any of one, two",
        "':' (line 1)",
        "(char 0) (line 3)",
        "cannot start a",
    ):
        assert line in output.out
    left_out = [line.split(": ")[1] for line in output.out.splitlines() if line.startswith("Left out")]
    assert left_out == ["vague.py", "ben.ipynb", "chie.py.txt", "dai"]
    forfeits = pd.read_csv(out / "standings.csv").set_index("bot").forfeits.to_dict()
    assert forfeits == {"'=1+1": 0, "random 1": 0, "random 2": 0, "typo": 10, "again": 10, "late": 6}
    assert "'=1+1" in pd.read_csv(out / "crosstable.csv")
    first = pd.read_csv(out / "forfeits.csv").iloc[0]
    assert first.bot in load(out / f"game-{first.game}.json").names
    assert (out / "ratings.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_that_is_given_by_name_and_leaves_its_bot_in_doubt_is_refused(tmp_path):
    (tmp_path / "aki.py").write_text("depth = 1")
    with pytest.raises(ValueError, match=r"^bots: aki\.py: there is no bot"):
        run({"Aki": tmp_path / "aki.py", "Ben": idle, "easy": "easy"})


@pytest.mark.parametrize(
    "options",
    [
        {"bots": "no such folder"},
        {"bots": ["easy"]},
        {"bots": ["easy", "Ayşe"]},
        {"bots": ["easy", "missing.py"]},
        {"bots": ["easy", dict]},
        {"bots": ["easy", lambda state, lock=threading.Lock(): None]},  # noqa: B008
        {"bots": {1: "easy", 2: "hard"}},
        {"levels": "easy"},
        {"games": -1},
        {"seats": 6},
        {"seconds": 0},
        {"seconds": "1"},
        {"seconds": float("nan")},
        {"layout": "round"},
        {"n_jobs": 0},
    ],
    ids=lambda options: next(iter(options)),
)
def test_bad_arguments_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}"):
        run(**{"bots": ["easy", "random"], **options})

"""A bot as a function or a file, wherever a bot is taken."""

import sys
from functools import partial

import pytest

from istanbul_widget import Game, play, simulate
from istanbul_widget.record import dumps, loads

FIRST = "state.legal_actions()[0]"
LAST = "state.legal_actions()[-1]"


def function(name, choice):
    return f"def {name}(state):\n    return {choice}\n"


def kind(name, choice):
    return f"class {name}:\n    def choose(self, state):\n        return {choice}\n"


def last(state, index=-1):
    return state.legal_actions()[index]


def moves(bot):
    game = Game([bot, "Ken"], seed=1)
    game.play_bots()
    return [str(step.action) for step in game.history]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def write(text, name="aki.py"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        function("choose", LAST),
        function("mine", LAST) + function("_helper", FIRST) + "from copy import copy\n",
        function("helper", FIRST) + function("choose", LAST),
        function("helper", FIRST) + kind("Mine", LAST),
        kind("Mine", "state.legal_actions()[self.index]") + "mine = Mine()\nmine.index = -1\n",
        kind("Old", FIRST) + kind("New", LAST) + "bot = New()\n",
        kind("New", LAST) + function("choose", FIRST) + "bot = New\n",
        "from istanbul_widget import bots\nadviser = bots.create('easy')\n" + function("mine", LAST),
        function("choose", LAST) + "if __name__ == '__main__':\n    raise SystemExit\n",
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
        + kind("Mine", LAST)
        + "    depth: int = 1\n",
        ("\ufeff# 亜紀\n" + function("choose", LAST)).replace("\n", "\r\n"),
        ("# coding: cp932\n# 亜紀\n" + function("choose", LAST)).encode("cp932"),
    ],
)
def test_the_bot_of_a_file_is_found(text, write):
    assert moves(write(text)) == moves(last) != moves(partial(last, index=0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("depth = 3", "there is no bot"),
        (kind("Old", FIRST) + kind("New", LAST), "any of Old, New could be"),
        (kind("Old", FIRST) + function("choose", LAST), "any of Old, choose could be"),
        (function("one", FIRST) + function("two", LAST), "any of one, two could be"),
        ("from istanbul_widget import bots\nbot = bots.create('easy')\n" + function("choose", LAST), "both"),
        ("bot = 'Aki'", "`bot` is neither"),
        ("def choose(state)", "SyntaxError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_file_that_leaves_it_in_doubt_or_cannot_run_is_refused(text, cause, write):
    with pytest.raises(ValueError, match=rf"^players\[0\]: aki.py.*{cause}"):
        moves(write(text))


@pytest.mark.parametrize("entry", ["missing.py", lambda: None, lambda one, two: None])
def test_what_is_no_bot_is_refused(entry):
    with pytest.raises(ValueError, match=r"^players\[0\]: "):
        moves(entry)


def test_play_and_simulate_take_them_under_their_own_names(write):
    path = write(function("choose", LAST))
    players = [str(path), last, lambda state: last(state, 0)]
    assert play(["You", *players], autosave=False).game.names == ("You", "aki", "last", "lambda")
    rows = simulate([*players, "random"], 1, max_rounds=1, progress=False)
    assert list(rows.bot) == ["aki", "last", "lambda", "random"]


def test_a_name_in_a_saved_game_runs_no_file(write):
    path = write("raise SystemExit")
    text = dumps(Game(["Aki", "Ken"])).replace("Aki", path.as_posix())
    assert loads(text).branch(0).players[0].bot is None


def test_each_game_of_a_simulation_runs_the_file_anew(write):
    text = "seen = []\n" + function("choose", f"seen.append(state.round) or seen == sorted(seen) and {LAST}")
    assert len(simulate([write(text), "random"], 2, max_rounds=3, progress=False)) == 4


def test_an_edited_helper_beside_the_file_is_read_again(write):
    path = write("from _akis_helper import INDEX\n" + function("choose", "state.legal_actions()[INDEX]"))
    for index in (0, -1):
        write(f"INDEX = {index}", "_akis_helper.py")
        assert moves(path) == moves(partial(last, index=index))

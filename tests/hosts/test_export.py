"""What a replay holds, and what it says that it leaves out, from Python, the command and the board."""

import gzip
import json
import re
from base64 import b64decode
from copy import copy

import pytest

from istanbul_widget import cli, play
from tests.live.support import send
from tests.record.games import stored


def recorded(page):
    data = gzip.decompress(b64decode(re.search(r'id="replay">([^<]*)<', page)[1])).decode()
    return data, [json.loads(line)["game"]["step"] for line in data.split("\n")[2:]]


@pytest.fixture
def retried():
    """A finished game, taken back to its second round as *Try again from here* does."""
    game = copy(stored().branch(-1))
    for node in game.tree.line:
        node.comment = ""
    game.comment(30, "later on")
    game.tree.go_to(next(node for node in game.tree.line if node.state.round == 2))
    return game, len(game.history), len(stored().history)


def test_python_warns_unless_the_line_was_chosen(retried, tmp_path, recwarn):
    game, kept, played = retried
    with pytest.warns(UserWarning, match=f"{played - kept} of the {played} steps"):
        written = game.export(tmp_path / "a.html")
    assert "1 step." in written.left_out
    page = written.path.read_text(encoding="utf-8")
    assert recorded(page)[1] == list(range(kept + 1))
    assert written.holds in re.search("<h1>.*</h1>", page)[0]
    assert game.export(tmp_path / "a.html", line="current") == written
    assert not recwarn
    assert len(game.history) == kept


def test_a_range_keeps_its_numbers_and_only_its_comments(retried, tmp_path):
    game = retried[0]
    for start, has_comment in ((30, True), (31, False)):
        written = game.export(tmp_path / "a.html", line="played", start=start, stop=35)
        data, steps = recorded(written.path.read_text(encoding="utf-8"))
        assert steps == list(range(start, 36))
        assert ("later on" in data) == ("comment" not in written.left_out) == has_comment


def test_a_variation_is_exported_and_counted(retried, tmp_path):
    game, kept, _ = retried
    played = game.tree.tip.children[0].action
    game.apply(next(a for a in game.state.legal_actions() if a != played), at=kept)
    for line in (1, game.variations[1]):
        written = game.export(tmp_path / "a.html", line=line, start=kept)
        assert recorded(written.path.read_text(encoding="utf-8"))[1] == [kept, kept + 1]
        assert "variation" in written.holds
    assert "1 step of a variation" in game.export(tmp_path / "a.html", line="Main", stop=3).left_out


def test_the_command_says_it_on_standard_error(retried, tmp_path, capsys):
    game, kept, played = retried
    game.save(tmp_path / "a.json")
    assert cli.main(["export", str(tmp_path / "a.json")]) == 0
    out, err = capsys.readouterr()
    assert out == f"{tmp_path / 'a.html'}\n"
    assert f"{played - kept} of the {played} steps" in err
    assert "--line played" in err
    assert cli.main(["export", str(tmp_path / "a.json"), "--line", "played", "--start", "-2"]) == 0
    assert recorded((tmp_path / "a.html").read_text(encoding="utf-8"))[1] == [played - 1, played]
    assert cli.main(["export", str(tmp_path / "a.json"), "--line", "7"]) == 1


def test_the_board_says_it_before_the_download(retried):
    game, kept, played = retried
    table = play(game, autosave=False)
    plan = send(table, "plan_replay", line="current", start=0, stop=None)
    assert plan["lines"] == ["current", "played"]
    assert f"{played - kept} of the {played} steps" in plan["leftOut"]
    assert send(table, "plan_replay", line="played", start=0, stop=10**6)["leftOut"] == ""
    assert recorded(send(table, "export_replay", line="played", start=40, stop=42)["text"])[1] == [40, 41, 42]

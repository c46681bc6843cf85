import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from istanbul_widget import load
from istanbul_widget.record import dumps, loads, schema
from tests.record.games import STORED, edited, short_game

FORK = {"parent": 0, "fork": 0, "turns": ["move 2"]}
BAD = {
    "empty": b"  \n",
    "not valid JSON at line 1": "move 2, leave",
    "not valid JSON at line 9": STORED.read_bytes().replace(b'"standard",', b'"standard",,'),
    "not text in UTF-8": edited(seed="花子").replace(r"\u82b1", "花").encode("shift-jis"),
    "not a saved game": '{"cells": [], "nbformat": 4}',
    "lacks": "[1, 2]",
    "newer format version 3": edited(version=3, expansion="mocha"),
    "version: expected a whole number": edited(version=True),
    "unknown field `varations`": edited(varations=[]),
    "seed: Expected `int`, got `str`": edited(seed="7"),
    "'seed' is there twice": STORED.read_bytes().replace(b'"seed": 7', b'"seed": 7, "seed": 8'),
    "5,000 digits": '{"seed": ' + "9" * 5000 + "}",
    "nested too deeply": "[" * 100_000,
    "more parts": "[" + "[]," * 700_000 + "[]]",
    "too large": b" " * (schema.MAX_BYTES + 1),
    "too long": edited(turns=["end," * schema.MAX_STEPS]),
    "step 3: Cannot buy": edited(turns=["move 2, leave, buy"]),
    "step 6: Cannot read": edited(turns=["move 2, leave, fill, end", "move 3, leaf"]),
    "step 5: .* round 1, not 2": edited(turns=["1. move 2; leave; fill; end", "2. move 3"]),
    "step 4: .* only a game with manual dice": edited(turns=["move 6, leave, take deck, draw unknown"]),
    "variation 2, step 1: Cannot move 13": edited(variations=[FORK, FORK | {"turns": ["move 13"]}]),
    "variation 1, parent": edited(variations=[FORK | {"parent": 1}]),
    "variation 1, fork: .* 0 to 344": edited(variations=[FORK | {"fork": 345}]),
    "only manual dice": edited(variations=[{"parent": 0, "fork": 5, "turns": ["roll 1 1"]}]),
    "comments: .* not 345": edited(comments={"345": "?"}),
    "comments: .* not 'last'": edited(comments={"last": "?"}),
    "surrogate": edited(comments={"1": "\ud800"}),
    "current.line": edited(current={"line": 3, "step": 0}),
    "current.step": edited(current={"line": 2, "step": 47}),
    r"start: players\[0\].lira": edited(start={"players": [{"lira": -1}, {}, {}]}),
    "rules: the start position has other": edited(rules="guide"),
    "players: 2 were given": edited(players=[{}, {}]),
    r"players\[2\]: .*'genius'": edited(players=[{}, {}, {"bot": "genius"}]),
    "expected the text or bytes": None,
}


@pytest.mark.parametrize("cause", BAD)
def test_the_cause_is_named(cause):
    with pytest.raises(ValueError, match=cause):
        loads(BAD[cause])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_cut_anywhere_is_called_truncated(encoding):
    data = dumps(short_game(10)).strip().encode(encoding)
    for length in range(4, len(data), 1 if encoding == "utf-8" else 7):
        with pytest.raises(ValueError, match="truncated"):
            loads(data[:length])


def test_brackets_in_a_comment_are_no_nesting():
    game = short_game(3)
    game.comment(1, '\\"' + "[{" * 100 + "</script>\\")
    assert loads(dumps(game)).history[0].comment == game.history[0].comment


def test_the_error_names_the_file(tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    with pytest.raises(ValueError, match=r"Cannot open .*notes\.json: not a saved game"):
        load(tmp_path / "notes.json")
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing.json")
    with pytest.raises(ValueError, match="path: expected"):
        load(0)


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from slots(data[key])


@settings(max_examples=200)
@given(
    st.data(),
    st.sampled_from([None, True, -1, 3, 2**70, 0.5, "", "\ud800", "end", [], [[]], {}, {"\ud800": 1}]),
)
def test_any_wrong_value_gives_a_game_or_a_value_error(data, value):
    document = json.loads(edited(turns=["move 5, leave"], comments={"1": "x"}, variations=[FORK]))
    holder, key = data.draw(st.sampled_from(list(slots(document))))
    holder[key] = value
    try:
        game = loads(json.dumps(document))
    except ValueError as error:
        assert type(error) is ValueError  # noqa: PT017
    else:
        assert loads(dumps(game)).history == game.history

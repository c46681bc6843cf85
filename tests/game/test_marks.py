"""Rings and arrows are kept with their step, wherever the game goes."""

import copy
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from istanbul_widget import Game, load
from istanbul_widget.record import dumps, loads

DRAWN = ((9, 2), ((7, 9), (9, 7)))


def marked():
    game = Game(2, seed=1)
    game.apply("move 2, leave, fill, end")
    game.mark(0, highlight=[7])
    game.mark(2, highlight=[9, 2], arrows=[(7, 9), (9, 7)])
    game.apply("move 3, leave", at=0)
    game.mark(1, arrows=[(3, 4)])
    game.variations[0].switch()
    return game


@pytest.mark.parametrize(
    "again",
    [
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: loads(dumps(game)),
    ],
)
def test_marks_stay_on_their_step_of_their_line(again):
    game = again(marked())
    assert [game.marks(step) for step in range(3)] == [((7,), ()), ((), ()), DRAWN]
    game.variations[1].switch()
    assert [game.marks(step) for step in (1, 2)] == [((), ((3, 4),)), ((), ())]


def test_a_branch_and_a_lone_step_keep_them():
    game = marked()
    assert game.branch(2).marks(2) == pickle.loads(pickle.dumps(game.history[1])).marks == DRAWN


def test_a_marked_step_that_is_taken_back_stays_as_a_variation():
    game = Game(2, seed=1)
    game.apply("move 2")
    game.mark(1, highlight=[2])
    game.undo()
    game.apply("move 3")
    assert len(game.variations) == 2


def test_a_file_has_version_2_only_while_a_line_has_marks():
    game = marked()
    assert '    "2": {"highlight": [9, 2], "arrows": [[7, 9], [9, 7]]}\n' in dumps(game)
    game.mark(0)
    game.mark(2)
    assert json.loads(dumps(game))["version"] == 2
    game.variations[1].delete()
    assert (json.loads(dumps(game))["version"], "marks" in dumps(game)) == (1, False)


def test_a_stored_file_with_marks_opens_and_is_written_the_same():
    path = Path(__file__).parents[1] / "record" / "version-2-marks.json"
    game = load(path)
    assert (game.marks(2), dumps(game)) == (DRAWN, path.read_text(encoding="utf-8"))


def test_arrays_and_repeats_read_as_plain_lists():
    game = Game(2)
    game.mark(0, highlight=np.array([9, 2, 9]), arrows=np.array([[7, 9], [9, 7], [7, 9]]))
    assert loads(dumps(game)).marks(0) == DRAWN


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("highlight", each) for each in (9, "9", [0], [17], [True], [9.5], {9: 1}, itertools.repeat(9))),
        *(("arrows", each) for each in ((7, 9), [(7, 7)], [(7,)], [(7, 9, 2)], [{7, 9}], ["79"], [(7, 17)])),
    ],
)
def test_what_is_no_mark_is_refused_and_changes_nothing(field, value):
    game = marked()
    with pytest.raises(ValueError, match=f"^{field}: "):
        game.mark(2, **{field: value})
    assert game.marks(2) == DRAWN


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({"99": {"highlight": [9]}}, "marks: .* from 0 to 4, not 99"),
        ({"2": {"arrows": [[7, 7]]}}, "marks of step 2, arrows"),
        ({"2": {"highlight": [17]}}, "marks of step 2, highlight"),
        ({"2": {"circles": [9]}}, "circles"),
    ],
)
def test_a_file_with_bad_marks_names_the_cause(marks, cause):
    with pytest.raises(ValueError, match=cause):
        loads(json.dumps(json.loads(dumps(marked())) | {"marks": marks}))


def test_a_file_may_have_its_keys_in_any_letter_case():
    text = dumps(marked())
    for key in ("marks", "highlight", "arrows"):
        text = text.replace(key, key.upper())
    assert loads(text).marks(2) == DRAWN

import subprocess
import sys
from functools import reduce
from operator import getitem

import pytest

from istanbul_widget import State
from istanbul_widget.analysis.diff import full_position
from tests.record.games import stored

START = State.from_dict({"players": [{}, {}]})


def test_a_turn_at_a_warehouse():
    changes = START.diff(START.apply("move 2, leave, fill, end"))
    assert list(changes) == [
        (("current",), 0, 1),
        (("players", 0, "merchant"), 7, 2),
        (("players", 0, "stack"), 4, 3),
        (("players", 0, "assistants"), [], [2]),
        (("players", 0, "goods", "fabric"), 0, 2),
    ]
    assert changes.to_frame().iloc[-1].tolist() == ["players[0].goods.fabric", 0, 2]
    assert "players[0].merchant      7 -> 2" in repr(changes)
    assert changes._repr_html_().count("<tr>") == 6


def test_equal_states_have_no_changes():
    changes = START.diff(START)
    assert (len(changes), repr(changes), changes.to_frame().shape) == (0, "<Diff: no changes>", (0, 3))


def test_the_changes_of_every_step_turn_one_position_into_the_next():
    for step in stored().history:
        position = full_position(step.before)
        for (*way, key), before, after in step.before.diff(step.state):
            holder = reduce(getitem, way, position)
            assert holder[key] == before != after
            holder[key] = after
        assert State.from_dict(position) == step.state


def test_a_seat_that_only_one_state_has():
    changes = {change.field: change for change in START.diff(State.from_dict({"players": [{}, {}, {}]}))}
    assert (changes["players[2]"].before, changes["players[2]"].after["lira"]) == (None, 4)


def test_only_states_compare():
    with pytest.raises(ValueError, match="expected a State"):
        START.diff(stored())


def test_the_board_can_use_diffs_and_the_ledger_without_pandas():
    program = (
        "import sys, istanbul_widget.analysis.diff, istanbul_widget.analysis.ledger; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "matplotlib"} & set(loaded)

"""Worked cases: a position, the legal actions at each step, and how it ends."""

import json
from pathlib import Path

import pytest

from istanbul_widget import State

LINES = (Path(__file__).parent / "rule-cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", range(len(LINES)))
def test_case(line):
    case = json.loads(LINES[line])
    state = State.from_dict(case["start"])
    for step in case["steps"]:
        assert sorted(map(str, state.legal_actions())) == step["legal"]
        state = state.apply(step["action"])
    if "winners" in case:
        assert state.is_over
        assert list(state.winners) == case["winners"]
    else:
        position = state.to_dict()
        assert {key: position[key] for key in case["end"]} == case["end"]

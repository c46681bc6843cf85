"""A seed gives the same set-up and the same chance in every release: never regenerate these games."""

import json
from pathlib import Path

import pytest

from istanbul_widget import Game

STORED = [
    json.loads(line) for line in Path(__file__).with_name("playthroughs.jsonl").read_text().splitlines()
]
CHANCE = ("roll", "draw", "reveal")


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: f"seed {stored['game']['seed']}")
def test_a_seed_and_the_decisions_give_the_stored_game(stored):
    game, steps = Game(**stored["game"]), stored["steps"].split(", ")
    assert game.state.to_dict() == stored["start"]
    game.apply(", ".join(step for step in steps if not step.startswith(CHANCE)))
    assert list(map(str, game.history)) == steps
    assert game.state.to_dict() == stored["end"]
    assert list(game.state.winners) == stored["winners"]

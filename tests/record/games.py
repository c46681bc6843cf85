"""Games for the tests of saving and of analysis."""

import json
from pathlib import Path
from random import Random

from istanbul_widget import Game
from istanbul_widget.record import loads

STORED = Path(__file__).with_name("version-1.json")


def stored():
    """A finished game of Ayşe, 花子 and a bot, with comments and two variations."""
    return loads(STORED.read_bytes())


def edited(**changes):
    return json.dumps(json.loads(STORED.read_bytes()) | changes)


def wander(game, decisions, seed=0):
    rng = Random(seed)
    for _ in range(decisions):
        if not game.state.is_over:
            game.apply(rng.choice(game.state.legal_actions()))
    return game


def short_game(decisions=30, **options):
    return wander(Game(**{"players": ["Ayşe", "花子"], "seed": 7, **options}), decisions)

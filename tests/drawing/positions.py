"""States that strain a drawing."""

import random

from istanbul_widget.engine import State
from istanbul_widget.engine.components import CARD_COPIES


def position(players=2, **keys):
    return State.from_dict({"players": [{}] * players if isinstance(players, int) else players, **keys})


def everyone_at(place):
    player = {"merchant": place, "assistants": [place], "family": place}
    return position([{**player, "tiles": ["blue"]}] * 4 + [player], governor=place, smuggler=place)


def neutrals_at(place):
    player = {"merchant": place, "assistants": [place], "family": place, "tiles": ["blue"]}
    return position([player] * 2, governor=place, smuggler=place, neutrals=[place] * 3)


def most_to_draw():
    """Every assistant is out, two places are thronged, and the Sultan asks for ten goods."""
    player = {"merchant": 15, "assistants": [13, 14, 15, 16], "family": 16}
    with_blue = {**player, "assistants": [10, 13, 14, 15, 16], "tiles": ["blue"]}
    return position([with_blue] * 3 + [player] * 2, sultan=10, gem=12, discard=["market"], post=4)


def richest():
    cards = [card for card, copies in CARD_COPIES.items() for _ in range(copies)]
    goods = dict.fromkeys(("fabric", "spice", "fruit", "jewelry"), 5)
    rich = {"lira": 999, "capacity": 5, "goods": goods, "tiles": ["red", "green", "yellow", "blue"]}
    return position([{**rich, "cards": cards, "rubies": 7}, {}, {}, {}, {}], sultan=11, gem=24)


def played(players, steps=300):
    """The states of a random game, which would rather do anything than end a turn."""
    rng, state = random.Random(players), position(players)
    for _ in range(steps):
        actions = state.legal_actions()
        state = state.apply(rng.choice([each for each in actions if str(each) != "end"] or actions))
        yield state

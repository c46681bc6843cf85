"""Short ways to set a table and play on it, so that a test reads like an example from the rulebook."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from istanbul_widget import Game, IllegalAction, State
from istanbul_widget.engine.components import CARD_COPIES
from istanbul_widget.engine.goods import GOODS
from istanbul_widget.engine.notation import parse
from scripts.soak import choice

_OWN = ("merchant", "assistants", "family", "lira", "capacity", "rubies", "tiles", "cards")


def position(*, rivals=({},), **facts):
    """Seat 0's turn, with no neutral merchants unless asked for.

    Keys of a player, and the names of the goods, describe seat 0; other keys describe the table.
    """
    me = {key: facts.pop(key) for key in _OWN if key in facts}
    me["goods"] = {good: facts.pop(good) for good in GOODS if good in facts}
    return State.from_dict({"neutrals": [], "players": [me, *rivals], **facts})


def at(place, step="action", **facts):
    """Seat 0 has arrived at a place, and stands at a later step of its turn."""
    return position(merchant=place, turn={"phase": step}, **facts)


def after(state, notation):
    return state.apply(notation)


def me(state, notation=None):
    """Seat 0, after some actions if any are given."""
    return (after(state, notation) if notation else state).players[0]


def legal(state, starting=""):
    """The notation of the legal actions, or of those that start in some way."""
    return {text for text in map(str, state.legal_actions()) if text.startswith(starting)}


def refusal(state, notation):
    """The reason that `apply` gives for refusing."""
    with pytest.raises(IllegalAction) as caught:
        state.apply(notation)
    return caught.value.refusal


def rule_case_steps():
    """Each step of the worked cases, which hold every kind of action, as (state, action)."""
    for line in (
        (Path(__file__).parent / "engine" / "rule-cases.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        case = json.loads(line)
        state = State.from_dict(case["start"])
        for step in case["steps"]:
            (action,) = parse(step["action"])
            yield state, action
            state = state.apply(action)


def all_cards_but(*cards):
    return sorted((Counter(CARD_COPIES) - Counter(cards)).elements())


def play_on(game, decisions=None, seed=0):
    """Makes so many random but purposeful decisions, or plays to the end. Returns the game."""
    rng, made = Random(seed), 0
    while not game.state.is_over and made != decisions:
        game.apply(choice(game.state, rng))
        made += 1
    return game


def close_finish():
    """A game of one round, in which Ayşe walks past the ruby that would have won it."""
    rival = {"merchant": 11, "lira": 15, "rubies": 5, "family": 4}
    start = position(merchant=9, lira=19, rubies=5, family=4, governor=2, smuggler=2, rivals=[rival])
    game = Game(["<b>Ayşe", "Kenji"], start=start, seed=1)
    game.apply("move 3, leave, fill, end, move 16, leave, buy, end")
    return game


def finished_game(players=3, seed=0, **options):
    return play_on(Game(players, seed=seed, **options), seed=seed)

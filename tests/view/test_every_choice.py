"""Over whole games: the page offers exactly what is legal."""

import json
from random import Random

import pytest

from istanbul_widget import Game, play
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.view.choices import panels
from istanbul_widget.view.viewpoint import Viewpoint
from scripts.soak import choice
from tests.live.support import clickable, view
from tests.support import finished_game, rule_case_steps


def check_clicks(game, lang):
    """Returns the kinds of action that were legal."""
    everybody = frozenset(range(len(game.players)))
    viewpoint = Viewpoint(game.tree.line, len(game.history), game.names, lang, everybody, acts=True)
    clicks = [
        action for panel in json.loads(encoded(panels(viewpoint))).values() for action in clickable(panel)
    ]
    legal = game.state.legal_actions()
    assert {action.split(", ")[0] for action in clicks} - {"draw unknown"} == set(map(str, legal))
    for action in clicks:
        game.state.apply(action)
    return {action.word for action in legal}


def test_every_kind_of_action_can_be_clicked():
    kinds_seen = set()
    for number, (state, _) in enumerate(rule_case_steps()):
        kinds_seen |= check_clicks(Game(start=state, dice="manual"), ("en", "ja")[number % 2])
    assert kinds_seen == set(KINDS) - {"show"}  # see test_real_table.py


@pytest.mark.parametrize(("players", "rules", "lang"), [(2, "standard", "ja"), (3, "guide", "en")])
def test_all_through_a_game_what_can_be_clicked_is_what_is_legal(players, rules, lang):
    game, rng = Game(players, "random", 1, rules, dice="manual"), Random(1)
    while not game.state.is_over and len(game.history) < 600:
        check_clicks(game, lang)
        game.apply(choice(game.state, rng))


def test_every_step_of_a_game_is_told_in_both_languages():
    game = finished_game(4, seed=5)
    for lang, full_stop in (("en", "."), ("ja", "ました。")):
        table = play(game, lang=lang, autosave=False)
        for step in range(1, len(game.history), 5):
            table.step = step
            line = view(table)["game"]["log"][-1]
            assert line["step"] == step
            assert line["text"].endswith(full_stop)
            assert "{" not in line["text"]
            assert "  " not in line["text"]

"""Over whole games: the page offers exactly what is legal, and gives no hidden card away."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from istanbul_widget import Game, play
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.game.tree import Step
from istanbul_widget.ui.view import Sight, encoded, game_view
from istanbul_widget.ui.view.choices import panels
from scripts.soak import choice
from tests.support import finished_game, rule_case_steps
from tests.ui.support import clickable, view


def check_clicks(game, lang):
    """Returns the kinds of action that were legal."""
    sight = Sight(game, game.tree.tip, lang, frozenset(range(len(game.players))), acts=True)
    clicks = [action for panel in json.loads(encoded(panels(sight))).values() for action in clickable(panel)]
    legal = game.state.legal_actions()
    assert {action.split(", ")[0] for action in clicks} == set(map(str, legal))
    for action in clicks:
        game.state.apply(action)
    return {action.word for action in legal}


def test_every_kind_of_action_can_be_clicked():
    kinds_seen = set()
    for number, (state, _) in enumerate(rule_case_steps()):
        kinds_seen |= check_clicks(Game(start=state, dice="manual"), ("en", "ja")[number % 2])
    assert kinds_seen == set(KINDS)


@pytest.mark.parametrize(("players", "rules", "lang"), [(2, "standard", "ja"), (3, "guide", "en")])
def test_all_through_a_game_what_can_be_clicked_is_what_is_legal(players, rules, lang):
    game, rng = Game(players, "random", 1, rules, dice="manual"), Random(1)
    while not game.state.is_over and len(game.history) < 600:
        check_clicks(game, lang)
        game.apply(choice(game.state, rng))


def with_other_secrets(node, seat, rng):
    """The same moment with the rivals' hidden cards, and the card just drawn, changed."""
    twin = Step.__new__(Step)
    for slot in ("children", "comment", "counts", "number", "visited", "parent", "action"):
        setattr(twin, slot, getattr(node, slot))
    twin.state = node.state.seen_by(seat, rng.getrandbits(32))
    if node.action.word == "draw" and node.seat != seat:
        twin.action = replace(node.action, card="gem" if node.action.card != "gem" else "far")
    return twin


@pytest.mark.parametrize("seat", [0, 2])
def test_a_view_does_not_depend_on_a_rivals_hidden_cards(seat):
    game, rng, differed = finished_game(3, seed=seat), Random(0), 0
    for node in game.history[:400]:
        twin = with_other_secrets(node, seat, rng)
        differed += twin.state != node.state
        acts = node.state.current == seat and not node.state.is_chance
        sights = [Sight(game, each, "en", frozenset({seat}), acts) for each in (node, twin)]
        real, other = ((game_view(each, None), acts and panels(each)) for each in sights)
        assert encoded(real) == encoded(other)
    assert differed > 100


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

"""The board's traits, linked and assigned in any combination."""

import itertools
from functools import cache

import ipywidgets
import numpy as np
import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

from istanbul_widget import Game, play
from tests.live.support import send, view


def game_of(steps):
    game = Game(2, seed=steps)
    while len(game.history) < steps:
        game.apply(game.state.legal_actions()[0])
    return game


def board(game):
    return play(game, autosave=False)


def slider_for(table):
    slider = ipywidgets.IntSlider()
    ipywidgets.dlink((table, "length"), (slider, "max"))
    ipywidgets.link((table, "step"), (slider, "value"))
    return slider


def assert_shows(table, game, step):
    table._throttle.flush()
    assert (table.game, table.step, table.length) == (game, step, len(game.history))
    assert table.state == game.at(step)
    shown = view(table)
    assert (shown["game"]["step"], shown.get("output"), shown["notice"]) == (step, None, "")


@pytest.mark.parametrize("names", [("game", "step"), ("step", "game")])
@pytest.mark.parametrize("assigned", range(3))
def test_a_chain_of_boards_follows_a_longer_game_and_a_shorter_one(names, assigned):
    boards = [board(game_of(3)) for _ in range(3)]
    boards[1].game = boards[2].game = boards[0].game
    for (one, other), name in itertools.product(itertools.pairwise(boards), names):
        ipywidgets.link((one, name), (other, name))
    slider = slider_for(boards[1])
    for game in (game_of(12), game_of(1)):
        boards[assigned].game = game
        for each in boards:
            assert_shows(each, game, len(game.history))
        assert slider.value == slider.max == len(game.history)


BOARDS = st.integers(0, 2)
CHANGES = st.tuples(
    st.sampled_from(["game", "step", "both", "both, step first", "slide", "seek", "play", "undo"]),
    BOARDS,
    st.integers(0, 12),
    st.integers(0, 12),
)
LINKS = st.permutations([(*pair, name) for pair in [(0, 1), (1, 2), (2, 0)] for name in ("game", "step")])


def change(kind, table, sliders, other_game, number):
    """Makes a change through one board, and returns the game and the step that all should then show."""
    game, step = table.game, table.step
    if kind == "game":
        table.game = other_game
        return other_game, step if other_game is game else len(other_game.history)
    if kind.startswith("both"):
        wanted = number % (len(other_game.history) + 1)
        values = [("game", other_game), ("step", wanted)]
        with table.hold_trait_notifications():
            for name, value in values if kind == "both" else reversed(values):
                setattr(table, name, value)
        # To assign a trait its own value is no assignment.
        return other_game, len(other_game.history) if wanted == step and other_game is not game else wanted
    if kind == "play":
        was_at_the_end = step == len(game.history)
        game.apply(game.state.legal_actions()[0])
        return game, len(game.history) if was_at_the_end else step
    if kind == "undo" and game.history:
        game.undo()
        return game, min(step, len(game.history))
    step = number % (len(game.history) + 1)
    if kind == "seek":
        send(table, "seek", step=step)
    elif kind == "slide" and sliders:
        sliders[0].value = step
    else:
        table.step = step
    return game, step


@settings(max_examples=40)
@given(LINKS, st.booleans(), st.lists(BOARDS, max_size=2), st.lists(CHANGES, min_size=3, max_size=8))
def test_linked_boards_and_sliders_agree_after_any_changes(links, is_ring, slid, changes):
    games = cache(game_of)
    boards = [board(games(4)) for _ in range(3)]
    for one, other, name in links:
        if is_ring or one != 2:
            ipywidgets.link((boards[one], name), (boards[other], name))
    sliders = [slider_for(boards[number]) for number in slid]

    for kind, through, size, number in changes:
        game, step = change(kind, boards[through], sliders, games(size), number)
        for each in boards:
            assert_shows(each, game, step)
        assert all((each.value, each.max) == (step, len(game.history)) for each in sliders)
    for each in boards:
        each.close()


def test_a_refused_value_among_held_ones_changes_nothing():
    game = game_of(3)
    table = board(game)

    def assign():
        with table.hold_trait_notifications():
            table.game, table.lang, table.step = game_of(5), "ja", 9

    with pytest.raises(ValueError, match="step"):
        assign()
    assert_shows(table, game, 3)
    assert table.lang == "en"


def test_an_observer_that_raises_shows_its_traceback_and_stops_no_other():
    table = board(game_of(3))

    def broken(change):
        raise KeyError("oops")

    table.observe(broken, "step")
    slider = slider_for(table)
    send(table, "seek", step=1)
    assert slider.value == 1
    assert all(part in view(table)["output"] for part in ("Traceback", "in broken", "KeyError: 'oops'"))

    with pytest.raises(KeyError):
        table.step = 2
    assert slider.value == table.step == 2

    send(table, "clear_output")
    table.unobserve(broken, "step")
    slider.value = 0
    assert_shows(table, table.game, 0)


def test_a_link_can_be_undone():
    table, slider = board(game_of(3)), ipywidgets.IntSlider()
    ipywidgets.link((table, "step"), (slider, "value")).unlink()
    table.step = 1
    assert slider.value == 3


@pytest.mark.parametrize("kind", [np.int8, np.int64, np.uint32])
def test_step_takes_numpys_integers(kind):
    table = board(game_of(3))
    table.step = kind(2)
    assert_shows(table, table.game, 2)
    assert type(table.step) is int
    with pytest.raises(traitlets.TraitError):
        table.step = kind(4)

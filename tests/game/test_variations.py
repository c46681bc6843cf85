"""Variations and comments."""

import pytest

from istanbul_widget import Game


@pytest.fixture
def game():
    """A main line, a variation from step 1, and one from that. The last is current."""
    game = Game(seed=1)
    game.apply("move 2, leave, fill")
    game.apply("end, move 3", at=1)
    game.apply("move 5", at=2)
    return game


def lines(game):
    return [(line.fork, ", ".join(map(str, line.actions))) for line in game.variations]


def current(game):
    return ", ".join(map(str, game.history))


def test_playing_from_an_earlier_step_keeps_the_old_line(game):
    assert lines(game) == [(0, "move 2, leave, fill"), (1, "end, move 3"), (2, "move 5")]
    assert current(game) == "move 2, end, move 5"
    assert [(line.is_main, line.is_current) for line in game.variations] == [(1, 0), (0, 0), (0, 1)]
    assert repr(game.variations[2]) == "<Variation from step 2 (current), 1 step: move 5>"


def test_playing_at_a_step_keeps_even_a_line_that_was_undone():
    game = Game(seed=1)
    game.apply("move 2"), game.undo(), game.apply("move 3", at=0)
    assert lines(game) == [(0, "move 2"), (0, "move 3")]


def test_playing_a_line_again_does_not_double_it(game):
    before = lines(game)
    game.apply("move 2, end, move 3", at=0)
    assert lines(game) == before


def test_history_at_and_redo_follow_the_line_switched_to(game):
    game.variations[1].switch()
    assert (current(game), game.at(3).players[1].merchant) == ("move 2, end, move 3", 3)
    game.undo(), game.undo(), game.redo(), game.redo()
    assert current(game) == "move 2, end, move 3"


def test_a_promoted_line_becomes_the_main_one(game):
    game.variations[2].promote()
    assert lines(game) == [(0, "move 2, end, move 5"), (1, "leave, fill"), (2, "move 3")]
    assert game.variations[0].is_current


def test_deleting_a_line_takes_its_variations_along_and_leaves_it(game):
    _, outer, inner = game.variations
    outer.delete()
    assert (lines(game), current(game)) == ([(0, "move 2, leave, fill")], "move 2, leave, fill")
    for use in (inner.switch, inner.promote, outer.delete):
        with pytest.raises(ValueError, match="no longer part of the game"):
            use()


def test_redo_does_not_enter_a_deleted_line(game):
    game.undo(), game.variations[2].delete(), game.redo()
    assert current(game) == "move 2, end, move 3"


def test_the_main_line_cannot_be_deleted(game):
    with pytest.raises(ValueError, match="the main line cannot be deleted"):
        game.variations[0].delete()


def test_a_comment_is_set_and_removed(game):
    game.comment(2, "<b>Too soon?</b>")
    assert game.history[1].comment == "<b>Too soon?</b>"
    game.comment(2, "")
    assert game.history[1].comment == ""


@pytest.mark.parametrize(
    "text", [None, 3, "x" * 100_001, "\udc00"], ids=["none", "number", "long", "surrogate"]
)
def test_a_comment_is_text_that_can_be_saved(game, text):
    game.comment(1, "Kept.")
    with pytest.raises(ValueError, match=r"^comment: "):
        game.comment(1, text)
    assert game.history[0].comment == "Kept."


def test_undo_and_another_action_never_lose_comments_or_variations(game):
    game.undo(), game.undo(), game.undo(), game.apply("move 12")
    assert len(lines(game)) == 4
    game.comment(1, "Worth keeping."), game.undo(), game.apply("move 11")
    assert lines(game)[0] == (0, "move 2, leave, fill")  # it was left, not taken back
    assert {(0, "move 11"), (0, "move 12")} <= set(lines(game))

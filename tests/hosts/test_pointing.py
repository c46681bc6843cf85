"""Python points at the board, and the board tells Python which place was chosen."""

import ipywidgets
import numpy as np
import pytest
import traitlets

from istanbul_widget import Game, play
from istanbul_widget.record import dumps
from tests.live.support import send, send_about_game, view
from tests.support import close_finish


def played():
    game = Game(["Ayşe", "Kenji"], seed=1)
    game.apply("move 2, leave, fill, end")
    return game


def board(game=None, **options):
    return play(game or played(), autosave=False, **options)


def pointing(table):
    table._throttle.flush()
    return view(table).get("pointing")


@pytest.mark.parametrize(("step", "shown"), [(None, 4), (0, 0), (np.int64(3), 3), (-2, 3), (4, 4)])
def test_a_board_opens_at_a_step(step, shown):
    table = board(step=step, paused=True)
    assert (table.step, table.state, table.paused) == (shown, table.game.at(shown), True)
    assert (view(table)["game"]["step"], view(table)["controls"]["paused"]) == (shown, True)


@pytest.mark.parametrize("options", [{"step": 5}, {"step": "3"}, {"step": True}, {"paused": "no"}])
def test_a_bad_step_or_pause_is_refused(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}: "):
        board(**options)


def test_the_set_up_screen_has_no_step():
    with pytest.raises(ValueError, match="set-up screen has no steps"):
        play(step=3)


def test_what_python_points_at_stays_on_that_board_and_out_of_the_game():
    table = board()
    other, saved = board(table.game), dumps(table.game)
    table.highlight, table.arrows = np.array([9, 9]), [[7, 9]]
    table.highlight += [2]
    table.step = 1
    assert (table.highlight, table.arrows) == ([9, 2], [(7, 9)])
    assert pointing(table)["marks"] == [[9, 2], [[7, 9]]]
    assert (pointing(other), other.highlight, dumps(table.game)) == (None, [], saved)
    table.highlight = table.arrows = ()
    assert pointing(table) is None


@pytest.mark.parametrize(
    ("name", "value"),
    [("highlight", [17]), ("highlight", 9), ("arrows", (7, 9)), ("selected", 0), ("selected", "9")],
)
def test_what_is_no_place_is_refused_and_changes_nothing(name, value):
    table = board()
    table.highlight, table.arrows, table.selected = [1], [(1, 2)], 3
    with pytest.raises(traitlets.TraitError, match=f"^{name}: "):
        setattr(table, name, value)
    assert (table.highlight, table.arrows, table.selected) == ([1], [(1, 2)], 3)


def test_the_traits_link_with_widgets_both_ways():
    table = board()
    many, one = ipywidgets.SelectMultiple(options=range(1, 17)), ipywidgets.Dropdown(options=range(1, 17))
    ipywidgets.link((table, "highlight"), (many, "value"))
    ipywidgets.link((table, "selected"), (one, "value"))
    many.value, one.value = (3, 4), 5
    assert (table.highlight, pointing(table)["selected"]) == ([3, 4], 5)
    table.highlight = [6]
    send(table, "select", place=7)
    assert (many.value, one.value) == ((6,), 7)


@pytest.mark.parametrize("seat", [None, 1, "spectator"])
@pytest.mark.parametrize(("game", "step"), [(played, None), (played, 0), (close_finish, None)])
def test_any_viewer_selects_any_place_and_plays_nothing(game, step, seat):
    table, heard = board(game(), step=step, seat=seat), []
    table.observe(lambda change: heard.append(change.new), "selected")
    saved = dumps(table.game)
    for place in range(1, 17):
        send(table, "select", place=place)
    assert (heard, dumps(table.game)) == (list(range(1, 17)), saved)


def test_a_click_only_selects_for_as_long_as_something_listens():
    table = board()
    table.observe(lambda _: None)
    send_about_game(table, "act", action="move 3", place=3)
    assert (table.selected, table.length, pointing(table)) == (3, 5, None)
    link = ipywidgets.dlink((table, "selected"), (ipywidgets.Label(), "value"), str)
    assert (pointing(table)["selectsFirst"], pointing(table)["selected"]) == (True, 3)
    link.unlink()
    assert pointing(table) is None


def test_marks_drawn_by_hand_reach_the_game_and_every_board():
    table, heard = board(step=2), []
    watcher = board(table.game, step=2, seat="spectator")
    watcher.observe(lambda change: heard.append(change.new), "marks")
    for origin, place in ((9, 9), (7, 9), (9, 9)):
        send_about_game(table, "mark", origin=origin, place=place)
    send_about_game(watcher, "erase_marks")
    assert heard == [((9,), ()), ((9,), ((7, 9),)), ((), ((7, 9),))]
    watcher._throttle.flush()
    assert (table.game.marks(2), view(watcher)["game"]["marks"]) == (table.marks, [[], [[7, 9]]])
    watcher.step = 3
    assert not watcher.marks


def test_the_saved_picture_shows_both_kinds_of_mark():
    table = board()
    plain = table._picture._picture()
    table.highlight = [9]
    pointed = table._picture._picture()
    table.highlight = []
    table.game.mark(-1, highlight=[9])
    assert plain != pointed == table._picture._picture()

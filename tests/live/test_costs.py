"""Costs that must stay linear, counted in calls and bytes so that no clock is needed."""

import cProfile
import pstats

from benchmarks.history import game_of
from benchmarks.library import export_peak, with_lines
from istanbul_widget import play
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from tests.live.support import send


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


def test_ten_times_the_lines_cost_about_ten_times_as_much():
    few, many = (play(with_lines(lines), autosave=False) for lines in (60, 600))
    assert len(send(many, "lines")["lines"]) == 600
    assert calls(lambda: send(many, "lines")) < 14 * calls(lambda: send(few, "lines"))
    assert calls(lambda: repr(many.game.variations)) < 14 * calls(lambda: repr(few.game.variations))


def test_an_export_does_not_hold_the_views_of_all_steps():
    short, long = game_of(20, seed=1), game_of(100, seed=1)
    replay_page(replay_excerpt(long))  # so that the caches are not counted
    assert export_peak(long) - export_peak(short) < 80 * 10_000

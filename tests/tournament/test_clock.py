"""What counts as a bot's own time, on a clock that the test turns."""

import pytest

from istanbul_widget.guard import clock
from istanbul_widget.guard.clock import Clock, Look

TICK = 0.01


@pytest.fixture(params=[True, False], ids=["linux", "elsewhere"])
def seconds_until_up(request, monkeypatch):
    """Gives when a limit of one second is up, for a process that gets a share of a core."""
    monkeypatch.setattr(clock, "_SYSTEM_SHOWS_SLEEP", request.param)

    def run(share, *, is_asleep=False, gap=TICK):
        now = 0
        monkeypatch.setattr(clock, "monotonic", lambda: now)
        watch = Clock(1)
        while not watch.is_up:
            now += gap
            watch.add(Look(int(now * share * 64) / 64, is_asleep and request.param))
        return now

    return run


@pytest.mark.parametrize("share", [1, 0.5, 0.1])
def test_a_loaded_machine_takes_nothing_from_a_bot_that_computes(seconds_until_up, share):
    assert seconds_until_up(share) == pytest.approx(1 / share, rel=0.03)


@pytest.mark.parametrize("gap", [TICK, 0.1])
def test_sleep_counts(seconds_until_up, gap):
    assert 1 <= seconds_until_up(0, is_asleep=True, gap=gap) <= 1.25


def test_a_pause_of_the_whole_machine_is_no_forfeit(seconds_until_up):
    assert seconds_until_up(0, is_asleep=True, gap=3600) > 3600


def test_a_process_that_has_stopped_itself_is_not_awaited_for_ever(seconds_until_up):
    assert seconds_until_up(0) < 41

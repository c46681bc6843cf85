"""A match with no widget and no thread, and with viewers on two threads."""

import asyncio
import gc
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from istanbul_widget import Game, load
from istanbul_widget.game.thinking import run_to_end
from istanbul_widget.live import protocol
from istanbul_widget.live.access import HOST, SPECTATOR, Access, Role
from istanbul_widget.live.bot_driver import Pacing
from istanbul_widget.live.match import Match, Matches
from istanbul_widget.live.scheduling import AsyncioScheduler
from scripts.soak import choice
from tests.live.headless import ManualScheduler, matches_on, play_to_the_end, viewer_of
from tests.live.waiting import until


def test_three_people_play_to_the_end_without_importing_a_widget_library():
    command = [sys.executable, "-m", "tests.live.headless"]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).split() == [
        "True",
        "[]",
    ]


def test_a_match_with_bots_runs_and_saves_with_no_thread_and_no_event_loop(monkeypatch, data_folder):
    monkeypatch.delattr(threading.Thread, "start")
    view = play_to_the_end(["Ayşe", "bot:easy"])
    (file,) = data_folder.glob("games/*[0-9a-f].json")
    assert len(load(file).history) == view.game.step


def test_a_match_runs_its_bots_in_the_way_that_it_is_handed():
    scheduler, game, asked = ManualScheduler(), Game(["bot:easy", "Ayşe"], seed=1), []

    def run_bot(search, on_choice, on_error):
        asked.append(run_to_end(search))
        on_choice(asked[-1])

    viewer = viewer_of(game, Matches(scheduler, matches_on(scheduler).library, run_bot), scheduler)
    scheduler.run_until_idle()
    assert asked == [step.action for step in game.history if not step.is_chance]
    assert viewer.view().game.current == 1


def test_a_game_has_one_match_whose_pace_all_its_viewers_read():
    scheduler, game = ManualScheduler(), Game(["Ayşe", "bot:easy"])
    matches = matches_on(scheduler)
    host, spectator = (viewer_of(game, matches, scheduler, access) for access in (HOST, SPECTATOR))
    host.handle(protocol.SetPace("fast"))
    assert (host.match, spectator.pacing) == (spectator.match, Pacing("fast", False))


def test_a_match_keeps_nothing_alive_once_its_viewers_are_gone():
    scheduler, game = ManualScheduler(), Game(2)
    matches = matches_on(scheduler)
    viewer = viewer_of(game, matches, scheduler)
    kept = weakref.ref(viewer.match), weakref.ref(game)
    assert isinstance(viewer.match, Match)
    del viewer, game
    gc.collect()
    assert [each() for each in kept] == [None, None]


@pytest.mark.parametrize("kind", ["click", "undo", "pause", "python"])
def test_each_viewer_is_told_of_a_change_once(kind):
    scheduler, game, told = ManualScheduler(), Game(["Ayşe", "bot:easy"], seed=1), []
    game.apply("move 2")
    matches = matches_on(scheduler)
    host, _ = viewers = [
        viewer_of(game, matches, scheduler, access, on_change=lambda access=access: told.append(access))
        for access in (HOST, SPECTATOR)
    ]
    revision = host.view().revision
    told.clear()
    if kind == "python":
        game.apply("leave, fill")
    else:
        messages = {"click": protocol.Act(revision, "leave, fill"), "undo": protocol.Undo(revision)}
        host.handle(messages.get(kind, protocol.Pause(True)))
    assert sorted(told) == [SPECTATOR, HOST]
    assert viewers[1].view().game.step == len(game.history)


def is_unlocked(game):
    """Whether this thread is outside the game's lock: only then can another thread take it."""
    taker = threading.Thread(target=lambda: game.variations, daemon=True)
    taker.start()
    taker.join(20)
    return not taker.is_alive()


def test_viewers_on_two_threads_are_each_told_on_their_own_loop_and_outside_the_lock():
    game, ready = Game(["Ayşe", "Kenji", "bot:random"], seed=1), threading.Barrier(2)
    shared = {}

    async def play_seat(seat):
        scheduler, rng, told = AsyncioScheduler(), Random(seat), []
        if seat == 0:
            shared["matches"] = matches_on(scheduler)
        ready.wait(20)

        def on_change():
            told.append((threading.current_thread(), is_unlocked(game)))

        viewer = viewer_of(game, shared["matches"], scheduler, Access(Role.PLAYER, seat), on_change=on_change)
        viewer.handle(protocol.SetPace("instant"))
        while True:
            await until(lambda: game.state.round > 6 or game.state.current == seat)
            if game.state.round > 6:
                break
            viewer.handle(protocol.Act(viewer.view().revision, str(choice(game.state, rng))))
        await asyncio.to_thread(ready.wait, 20)
        assert set(told) == {(threading.current_thread(), True)}
        assert len(told) > 20
        return viewer.view()

    with ThreadPoolExecutor(2) as threads:
        views = list(threads.map(lambda seat: asyncio.run(play_seat(seat)), (0, 1)))
    assert [(view.game.step, view.game.face_up, view.notice) for view in views] == [
        (len(game.history), [seat], "") for seat in (0, 1)
    ]

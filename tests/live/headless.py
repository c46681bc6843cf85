"""Three people play a whole game at one screen, with no widget library, no event loop and no thread.

Run as a script, it also checks that none of those was so much as imported or started.
"""

import heapq
import sys
import threading
from itertools import count
from random import Random

from istanbul_widget import Game
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.live import protocol
from istanbul_widget.live.access import HOST
from istanbul_widget.live.match import Matches
from istanbul_widget.live.screen import Settings
from istanbul_widget.live.viewer import HostLink, Viewer
from istanbul_widget.record.library import autosave_library
from scripts.soak import choice


class ManualScheduler:
    """Makes its calls when it is told to, and its clock leaps to each."""

    is_running = True

    def __init__(self):
        self._due, self._now, self._order = [], 0, count()

    def later(self, seconds, call):
        heapq.heappush(self._due, (self._now + seconds, next(self._order), call))

    def run(self, call):
        call()

    def run_until_idle(self):
        while self._due:
            self._now, _, call = heapq.heappop(self._due)
            call()


def matches_on(scheduler):
    return Matches(scheduler, autosave_library)


def viewer_of(game, matches, scheduler, access=HOST, **link):
    viewer = Viewer(matches, HostLink(scheduler, **link), access, Settings())
    viewer.show(game)
    return viewer


def play_to_the_end(players):
    """Plays every person's turns through messages, with steps back and undos. Returns the last view."""
    scheduler, game, rng = ManualScheduler(), Game(players, seed=2), Random(2)
    viewer = viewer_of(game, matches_on(scheduler), scheduler)
    while True:
        scheduler.run_until_idle()
        view = viewer.view()
        assert (view.game.step, view.notice, bool(encoded(view))) == (len(game.history), "", True)
        if view.game.result:
            return view
        if rng.random() < 0.05:
            viewer.handle(protocol.Seek(max(0, view.game.step - 3)))
            viewer.handle(protocol.Seek())
            viewer.handle(protocol.Undo(view.revision))
            continue
        viewer.handle(protocol.ShowHand(view.revision, True))
        viewer.handle(protocol.Act(view.revision, str(choice(game.state, rng))))
        assert len(game.history) > view.game.step


if __name__ == "__main__":
    del threading.Thread.start
    print(play_to_the_end(["Ayşe", "Kenji", "Zoe"]).game.result.headline.isprintable())
    print(sorted({"anywidget", "IPython", "ipywidgets", "traitlets", "tornado"} & set(sys.modules)))

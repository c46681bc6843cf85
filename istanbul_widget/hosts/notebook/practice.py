"""A board for `Career.practise`."""

from collections.abc import Sequence

from ...analysis.career.records import Puzzle
from ...live.access import HOST
from ...live.screen import Settings
from ...live.viewer import HostLink, Viewer
from .kernel import MATCHES
from .table import Table


def practice_board(puzzles: Sequence[Puzzle], lang: str) -> Table:
    """Returns a board that sets these puzzles, and saves nothing."""

    def make_viewer(host: HostLink) -> Viewer:
        viewer = Viewer(MATCHES, host, HOST, Settings(lang, autosave=False))
        viewer.screens.show_practice(puzzles)
        return viewer

    return Table(make_viewer)

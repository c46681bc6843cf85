"""What `invite` returns for a course."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine import checks
from ...game.seats import MAX_NAME, check_text
from ...live.access import HOST
from ...live.roll import RollScreen
from ...live.screen import Settings
from ...live.viewer import HostLink, Viewer
from ...teaching.progress import Progress
from ..server.classroom import SharedCourse
from .invitation import Link, OpenDoor
from .kernel import MATCHES
from .table import Table

if TYPE_CHECKING:
    import pandas as pd

    from ...teaching.classroom.results import ClassResults


class ClassInvitation(OpenDoor):
    """The link to a course, as `invite` returns it. In a cell it shows who is on which lesson, live."""

    _room: SharedCourse

    @property
    def link(self) -> str:
        """The one link for the whole class."""
        return Link(self._room.link(self._room.offered_tokens()[None]))

    def results(self) -> pd.DataFrame:
        """A row for each lesson of each learner, with the columns of `School.results`."""
        import pandas as pd

        course = self._room.course
        tables = [each.work.progress.table(course, self._lang) for each in self._room.learners]
        return (
            pd.concat(tables, ignore_index=True) if tables else Progress().table(course, self._lang).iloc[:0]
        )

    def report(self) -> ClassResults:
        """The class's table and the plot of who is stuck where, as `gather` makes them from files."""
        from ...teaching.classroom.results import results_of

        progress = {each.standing.name: each.work.progress for each in self._room.learners}
        return results_of(progress, self._room.course, self._lang)

    def withdraw(self) -> None:
        """Sends everybody away and puts a new link in the old one's place. All results stay."""
        self._check_open()
        self._room.withdraw()
        self._room.loop.settle()

    def free(self, name: str) -> None:
        """Lets a learner go on from another browser, which otherwise finds the name taken."""
        self._check_open()
        if not self._room.free(check_text("name", name, MAX_NAME)):
            raise ValueError(f"name: nobody has joined as {checks.brief(name)}")
        self._room.loop.settle()

    def _display_(self) -> Table:
        def make_viewer(host: HostLink) -> Viewer:
            viewer = Viewer(MATCHES, host, HOST, Settings(self._lang, autosave=False))
            viewer.screens.show_cover(RollScreen(self._room, viewer.settings))
            self._room.watch(viewer)
            return viewer

        return Table(make_viewer)

"""While the coach is on, the clicks that would be slips ask first."""

from ..engine import State
from ..teaching.coach import Slip, find_slips
from ..view.choices import panels
from ..view.hint import HintView
from ..view.parts import Offer, Panel, Target
from ..view.viewpoint import Viewpoint
from .hints import as_the_mover_sees_it, may_ask
from .jobs import Job, ViewerJobs


class SlipWarnings:
    """Adds the coach's questions to a viewer's panels. Until it has thought, a click goes through."""

    def __init__(self, jobs: ViewerJobs) -> None:
        self._jobs = jobs
        self._state: State | None = None
        self._job: Job[dict[str, Slip]] | None = None

    def catch_up(self, viewpoint: Viewpoint, *, is_on: bool) -> None:
        """Starts to look for slips in the position shown, unless that is under way."""
        if not is_on or viewpoint.is_past or not may_ask(viewpoint):
            self.stop()
        elif self._state != viewpoint.state:
            self.stop()
            clicks = [each.action for each in _clickable(panels(viewpoint))]
            self._state = viewpoint.state
            self._job = self._jobs.start(find_slips(as_the_mover_sees_it(viewpoint), clicks))

    def add_questions(self, viewpoint: Viewpoint, choices: dict[str, Panel], hint: HintView | None) -> None:
        """Makes each slip ask first, except a click that the hint points at: that has had more thought."""
        advised = hint.pointer.action if hint and hint.pointer else ""
        slips = self._job.result if self._job and self._state == viewpoint.state else None
        for each in _clickable(choices):
            if slips and each.action in slips and each.action != advised:
                each.confirm = slips[each.action].question(viewpoint.lang)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._state = self._job = None


def _clickable(choices: dict[str, Panel]) -> list[Offer | Target]:
    found: list[Offer | Target] = []
    for panel in choices.values():
        found += [*panel.targets.values(), *(offer for group in panel.groups for offer in group.offers)]
    return [each for each in found if each.action]

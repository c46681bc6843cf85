"""While the coach is on, the clicks that would be slips ask first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...game.tree import Node
from ...teaching.coach import Slip, known, watching
from ..job import Job
from ..view import Sight
from ..view.shapes import Offer, Panel, Target

if TYPE_CHECKING:
    from ..table import Table


class Watch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._node: Node | None = None
        self._face_up = False
        self._job: Job[dict[str, Slip]] | None = None

    def guard(self, sight: Sight, panels: dict[str, Panel]) -> None:
        """Adds the coach's questions to the panels. Until it has thought, a click goes through."""
        if not (self._table.coach and sight.acts) or sight.is_past or sight.state.is_chance:
            self.stop()
            return
        clickable = [each for panel in panels.values() for each in _clickable(panel) if each.action]
        face_up = sight.state.current in sight.hands
        if self._job is None or self._node is not sight.node or self._face_up != face_up:
            self.stop()
            state = known(sight.state, sight.game.seed, face_up=face_up)
            self._node, self._face_up = sight.node, face_up
            self._job = Job(self._table, watching(state, [each.action for each in clickable]))
        for each in clickable:
            if slip := (self._job.result or {}).get(each.action):
                each.confirm = slip.question(sight.lang)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._node = self._job = None


def _clickable(panel: Panel) -> list[Offer | Target]:
    return [*panel.targets.values(), *(offer for group in panel.groups for offer in group.offers)]

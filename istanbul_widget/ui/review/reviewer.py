"""A board's review of its game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis.grading import Report, grading, turns_in
from ...bots.judgement import BUDGET
from ...game import Game, Step
from ...game.tree import Node
from ..job import Job
from ..view import Sight
from ..view.shapes import Shape

if TYPE_CHECKING:
    from ..table import Table


class Status(Shape):
    """`shown` numbers the review that may be fetched. `is_left` if the game has gone off its line."""

    can_start: bool = False
    progress: tuple[int, int] | None = None
    shown: int = 0
    is_left: bool = False


class Reviewer:
    """It sees every hand, so it shows nothing unless the game is over or the board is in study mode."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._job: Job[Report] | None = None
        self._line: tuple[Node, ...] = ()
        self._count = self._turns_done = self._turns = 0

    def start(self, sight: Sight) -> None:
        if self._can_start(sight):
            self.stop()
            self._line = tuple(sight.game.tree.line)
            self._count, self._turns_done, self._turns = self._count + 1, 0, len(turns_in(self._line))
            self._job = Job(self._table, grading(self._line, sight.game.seed, BUDGET, self._after_turn))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._line = None, ()

    def report(self, sight: Sight) -> Report | None:
        """The review, if it is ready, is of the current line, and may be seen."""
        is_current = self._job is not None and sight.game.tree.on_line(self._line[-1])
        return self._job.result if self._job and is_current and self._is_open(sight) else None

    def come_back(self, game: Game) -> None:
        """Makes the reviewed line the current one again. What has been deleted of it is put back."""
        if self._line:
            with game.changing():
                for step in self._line:
                    if isinstance(step, Step) and not any(each is step for each in step.parent.children):
                        others = (each for each in step.parent.children if each.action != step.action)
                        step.parent.children = (*others, step)
                game.tree.go_to(self._line[-1])
            self._table.step = game.tree.tip.number

    def view(self, sight: Sight) -> Status | None:
        job = self._job
        if job and job.is_running:
            return Status(progress=(self._turns_done, self._turns))
        is_left = bool(job and job.result) and not sight.game.tree.on_line(self._line[-1])
        status = Status(self._can_start(sight), None, self._count if self.report(sight) else 0, is_left)
        return None if status == Status() else status

    def _is_open(self, sight: Sight) -> bool:
        return sight.game.state.is_over or self._table.study

    def _can_start(self, sight: Sight) -> bool:
        tip, job = sight.game.tree.tip, self._job
        is_covered = job is not None and (job.is_running or job.result is not None) and self._line[-1] is tip
        return self._is_open(sight) and tip.number > 0 and not is_covered

    def _after_turn(self) -> None:
        self._turns_done += 1
        self._table.refresh()

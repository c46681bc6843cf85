"""A viewer's review of its game: the progress, the findings, and going back to a key moment."""

from collections.abc import Callable

from ..analysis.grading import Decision, GradedGame, grade_game, turns_in
from ..bots.judgement import BUDGET
from ..game import Step
from ..game.tree import Node
from ..view.review import ReviewPage, ReviewStatus, review_page
from ..view.viewpoint import Viewpoint
from .cursor import Cursor
from .hints import Hints
from .jobs import Job, ViewerJobs
from .match import Match
from .protocol import BackToReview, FetchReview, ShowBetter, StartReview, TryAgain
from .screen import Handlers, Settings


class Reviewer:
    """Runs a review for one viewer, and takes it to the key moments.

    A review sees every hand, so it shows nothing unless the game has ended or the viewer is in study mode.
    `retry_seats` are the seats for which the viewer may take the game back.
    """

    def __init__(
        self,
        match: Match,
        settings: Settings,
        cursor: Cursor,
        hints: Hints,
        jobs: ViewerJobs,
        viewpoint: Callable[[], Viewpoint],
        retry_seats: frozenset[int],
    ) -> None:
        self._match, self._game, self._settings, self._cursor = match, match.game, settings, cursor
        self._hints, self._jobs, self._viewpoint, self._retry_seats = hints, jobs, viewpoint, retry_seats
        self._job: Job[GradedGame] | None = None
        self._line: tuple[Node, ...] = ()
        self._review_number = self._turns_done = self._turns = 0

    def handlers(self) -> Handlers:
        return {
            StartReview: lambda _: self.start(),
            FetchReview: self._page,
            ShowBetter: self._show_better,
            TryAgain: self._try_again,
            BackToReview: self._come_back,
        }

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._line = None, ()

    def status(self) -> ReviewStatus | None:
        job = self._job
        if job and job.is_running:
            return ReviewStatus(progress=(self._turns_done, self._turns))
        is_left = bool(job and job.result) and not self._game.tree.on_line(self._line[-1])
        status = ReviewStatus(self._can_start(), None, self._review_number if self._report() else 0, is_left)
        return None if status == ReviewStatus() else status

    def start(self) -> None:
        if self._can_start():
            self.stop()
            self._line = tuple(self._game.tree.line)
            self._review_number, self._turns_done, self._turns = (
                self._review_number + 1,
                0,
                len(turns_in(self._line)),
            )
            self._job = self._jobs.start(grade_game(self._line, BUDGET, self._after_turn))

    def _page(self, _: FetchReview) -> ReviewPage | None:
        report = self._report()
        return review_page(self._viewpoint(), report, self._retry_seats) if report else None

    def _show_better(self, message: ShowBetter) -> None:
        if decision := self._key_decision(message.turn):
            self._cursor.seek(decision.node.number)
            self._hints.explain(decision.best)

    def _try_again(self, message: TryAgain) -> None:
        decision = self._key_decision(message.turn)
        if decision and decision.node.state.current in self._retry_seats:
            with self._game.changing():
                self._game.tree.go_to(decision.node)
            self._cursor.seek()
            self._match.set_paused(False)
            self._hints.stop()

    def _come_back(self, _: BackToReview) -> None:
        """Makes the reviewed line the current one again. What has been deleted of it is put back."""
        if not self._line:
            return
        with self._game.changing():
            for step in self._line:
                if isinstance(step, Step) and not any(each is step for each in step.parent.children):
                    others = (each for each in step.parent.children if each.action != step.action)
                    step.parent.children = (*others, step)
            self._game.tree.go_to(self._line[-1])
        self._cursor.seek()

    def _report(self) -> GradedGame | None:
        """Returns the review if it is ready, is of the current line, and may be seen."""
        is_current = self._job is not None and self._game.tree.on_line(self._line[-1])
        return self._job.result if self._job and is_current and self._is_allowed() else None

    def _key_decision(self, number: int) -> Decision | None:
        report = self._report()
        turns = report.turns if report else ()
        return next((turn.key_decision for turn in turns if turn.number == number and turn.decisions), None)

    def _is_allowed(self) -> bool:
        return self._match.has_ended or self._settings.study

    def _can_start(self) -> bool:
        tip, job = self._game.tree.tip, self._job
        is_covered = job is not None and (job.is_running or job.result is not None) and self._line[-1] is tip
        return self._is_allowed() and tip.number > 0 and not is_covered

    def _after_turn(self) -> None:
        self._turns_done += 1
        self._jobs.on_progress()

"""A viewer's review of its game: the progress, the findings, and going back to a key moment."""

from collections.abc import Callable

from ..analysis.grading import Decision, GradedGame, turns_in
from ..analysis.reviewing import LineReview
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
from .secrets import may_review

_MOST_UPDATES = 100  # of the findings, which the page fetches whole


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
        self._review = LineReview((), None)
        self._seats = frozenset[int]()
        self._findings: GradedGame | None = None
        self._updates = self._turns_done = self._turns = 0

    def handlers(self) -> Handlers:
        return {
            StartReview: lambda message: self.start(message.seat),
            FetchReview: self._page,
            ShowBetter: self._show_better,
            TryAgain: self._try_again,
            BackToReview: self._come_back,
        }

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._findings = None

    def status(self) -> ReviewStatus | None:
        shown = self._updates if self._report() else 0
        if self._is_running():
            return ReviewStatus(progress=(self._turns_done, self._turns), shown=shown)
        is_left = self._findings is not None and not self._game.tree.on_line(self._line[-1])
        status = ReviewStatus(self._is_allowed() and not self._is_up_to_date(), None, shown, is_left)
        return None if status == ReviewStatus() else status

    def start(self, seat: int | None = None) -> None:
        """Reviews the current line for everybody, or for one seat and those that are graded already."""
        everybody = frozenset(range(len(self._game.players)))
        graded = self._seats if self._is_up_to_date() else frozenset()
        asked = everybody if seat is None else everybody & {seat}
        if self._is_allowed() and self._game.tree.tip.number and not asked <= graded:
            self._begin(graded | asked)

    def key_decision(self, number: int) -> Decision | None:
        """Returns the decision that the verdict on a turn is about, if the review may be seen."""
        report = self._report()
        turns = report.turns if report else ()
        return next((turn.key_decision for turn in turns if turn.number == number and turn.decisions), None)

    def _begin(self, seats: frozenset[int]) -> None:
        """Starts anew. Turns that were judged before cost nothing."""
        if self._job:
            self._job.cancel()
        file = self._match.autosaver.review_file() if self._settings.autosave else None
        self._review = LineReview(self._game.tree.line, file, found=self._review.found)
        self._seats, self._findings = seats, None
        self._turns_done, self._turns = 0, len(turns_in(self._line))
        self._job = self._jobs.start(self._review.grading(seats, self._after_turn))

    @property
    def _line(self) -> tuple[Node, ...]:
        return self._review.line

    def _page(self, _: FetchReview) -> ReviewPage | None:
        report = self._report()
        return review_page(self._viewpoint(), report, self._retry_seats) if report else None

    def _show_better(self, message: ShowBetter) -> None:
        if decision := self.key_decision(message.turn):
            self._cursor.seek(decision.node.number)
            self._hints.explain(decision.best)

    def _try_again(self, message: TryAgain) -> None:
        decision = self.key_decision(message.turn)
        if decision and decision.node.state.current in self._retry_seats:
            with self._game.changing():
                self._game.tree.go_to(decision.node)
            self._cursor.seek()
            self._match.set_paused(False)
            self._hints.stop()

    def _come_back(self, _: BackToReview) -> None:
        """Makes the reviewed line the current one again. What has been deleted of it is put back."""
        if not self._findings:
            return
        with self._game.changing():
            for step in self._line:
                if isinstance(step, Step) and not any(each is step for each in step.parent.children):
                    others = (each for each in step.parent.children if each.action != step.action)
                    step.parent.children = (*others, step)
            self._game.tree.go_to(self._line[-1])
        self._cursor.seek()

    def _report(self) -> GradedGame | None:
        """Returns the findings so far, if they are of the current line and may be seen."""
        is_current = self._findings is not None and self._game.tree.on_line(self._line[-1])
        return self._findings if is_current and self._is_allowed() else None

    def _is_allowed(self) -> bool:
        return may_review(self._match, study=self._settings.study)

    def _is_running(self) -> bool:
        return self._job is not None and self._job.is_running

    def _is_up_to_date(self) -> bool:
        """Whether no turn is left to review: there is none, or a review to the line's end is done or runs."""
        tip, job = self._game.tree.tip, self._job
        is_sound = job is not None and (job.is_running or job.result is not None)
        return tip.number == 0 or (is_sound and self._line[-1] is tip)

    def _after_turn(self, findings: GradedGame) -> None:
        self._turns_done += 1
        if self._turns_done == self._turns or self._turns_done % (1 + self._turns // _MOST_UPDATES) == 0:
            self._findings, self._updates = findings, self._updates + 1
        self._jobs.on_progress()

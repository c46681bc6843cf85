"""A viewer's analysis of the position shown: it thinks while its page is open, and ever more deeply."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..analysis.findings import Actions, Candidate, Findings, as_the_mover_knew_it, findings_of
from ..analysis.grading import Decision
from ..bots.options import is_final
from ..bots.rollouts import plan_rollout
from ..engine import Action, State
from ..game.thinking import SlicedSearch
from ..game.tree import Step, turn_of
from ..view.analysis import AnalysisView, findings_view
from ..view.viewpoint import Viewpoint
from .jobs import Job, ViewerJobs
from .pages import Pages
from .play_out import PlayOuts
from .protocol import OpenAnalysis, PlayOut, PlayTurn, ResumePlayOut, StopPlayOut
from .screen import Handlers

BUDGETS = (0, 500, 2000, 8000, 32_000)
TURNS_SHOWN = 4
VERDICT_GAMES = 200
_WITHOUT_A_LOOP = 2  # of the budgets, where a search cannot be left to run between clicks
_POSITIONS_KEPT = 300


class _Question(NamedTuple):
    """A position, with the turn that the game went on with."""

    state: State
    played: Actions


class Analyst:
    """Does nothing unless `is_allowed`. A view is looked up by the position shown, so it is never stale."""

    def __init__(
        self,
        jobs: ViewerJobs,
        pages: Pages,
        viewpoint: Callable[[], Viewpoint],
        is_allowed: Callable[[], bool],
        try_out: Callable[[Sequence[Action]], None],
    ) -> None:
        self._jobs, self._pages, self._viewpoint = jobs, pages, viewpoint
        self._is_allowed, self._try_out = is_allowed, try_out
        self._opened_among: set[str] | None = None  # the pages that showed the board then
        self._found: dict[_Question, Findings] = {}
        self._question: _Question | None = None
        self._job: Job[None] | None = None
        self._offered: dict[str, Candidate] = {}  # for that question, since a click may be on an older list
        self._play_outs = PlayOuts(jobs)

    def handlers(self) -> Handlers:
        return {
            OpenAnalysis: self._open,
            PlayTurn: self._play,
            PlayOut: self._play_out,
            StopPlayOut: lambda _: self._play_outs.stop(),
            ResumePlayOut: self._resume_play_out,
        }

    def stop(self) -> None:
        self._opened_among = None
        self._drop_question()
        self._play_outs.stop()

    def catch_up(self, viewpoint: Viewpoint) -> None:
        """Turns to the position shown."""
        if not self._is_open():
            self.stop()
        elif (question := _question_of(viewpoint)) != self._question:
            self._take_up(question)

    def view(self, viewpoint: Viewpoint) -> AnalysisView | None:
        view = AnalysisView(play_outs_started=self._play_outs.started)
        if not self._is_open():
            return view if self._is_allowed() else None
        view.is_open, view.can_play, view.play_out = True, viewpoint.acts, self._play_outs.view(viewpoint)
        if findings := self._found.get(_question_of(viewpoint)):
            budgets = self._budgets()
            depth = sum(budget <= findings.budget for budget in budgets), len(budgets)
            played = [step.action for step in _rest_of_turn(viewpoint) if not step.is_chance]
            view.findings = findings_view(viewpoint, findings, depth, played)
        return view

    def play_out_verdict(self, decision: Decision) -> None:
        """Opens the analysis, and plays a decision of the review out against the better one."""
        self._open(OpenAnalysis(on=True))
        known, lines = as_the_mover_knew_it(decision.state), [decision.best, decision.played]
        self._play_outs.start(decision.node, plan_rollout(known, lines, VERDICT_GAMES), decision.played)

    def _is_open(self) -> bool:
        """A page that is reloaded says no goodbye, so any that still shows the analysis must ask anew."""
        return self._is_allowed() and self._opened_among == set(self._pages.ids)

    def _open(self, message: OpenAnalysis) -> None:
        self._opened_among = set(self._pages.ids) if message.on else None

    def _play(self, message: PlayTurn) -> None:
        for candidate in self._named([message.turn]):
            self._try_out(candidate.plan.actions)

    def _play_out(self, message: PlayOut) -> None:
        if lines := [candidate.turn.actions for candidate in self._named(message.turns)]:
            viewpoint = self._viewpoint()
            state, played = _question_of(viewpoint)
            rollout = plan_rollout(as_the_mover_knew_it(state, played), lines, message.games)
            self._play_outs.start(viewpoint.node, rollout, played)

    def _resume_play_out(self, _: ResumePlayOut) -> None:
        if self._is_open():
            self._play_outs.resume(self._viewpoint().node.state)

    def _named(self, notations: Sequence[str]) -> list[Candidate]:
        """Returns those of the turns that have been offered for the position shown."""
        if not self._is_open() or self._question != _question_of(self._viewpoint()):
            return []
        return [self._offered[each] for each in dict.fromkeys(notations) if each in self._offered]

    def _budgets(self) -> Sequence[int]:
        return BUDGETS if self._jobs.scheduler.is_running else BUDGETS[:_WITHOUT_A_LOOP]

    def _drop_question(self) -> None:
        if self._job:
            self._job.cancel()
        self._question, self._job, self._offered = None, None, {}

    def _take_up(self, question: _Question) -> None:
        """Goes on from what is known of a position."""
        self._drop_question()
        self._question, known = question, self._found.get(question)
        if known:
            self._keep(question, known)
        if budgets := [each for each in self._budgets() if known is None or each > known.budget]:
            self._job = self._jobs.start(self._think(question, budgets, is_hurried=known is None))

    def _think(self, question: _Question, budgets: list[int], *, is_hurried: bool) -> SlicedSearch[None]:
        for findings in findings_of(
            question.state, budgets, TURNS_SHOWN, question.played, is_hurried=is_hurried
        ):
            if findings:
                self._keep(question, findings)
                self._jobs.on_progress()
            yield

    def _keep(self, question: _Question, findings: Findings) -> None:
        self._found.pop(question, None)
        self._found[question] = findings
        if len(self._found) > _POSITIONS_KEPT:
            del self._found[next(iter(self._found))]
        self._offered |= {str(each.turn): each for each in findings.candidates}


def _rest_of_turn(viewpoint: Viewpoint) -> list[Step]:
    """Returns the steps of the line from the position shown to the end of its turn."""
    line, turn = viewpoint.line, turn_of(viewpoint.node)
    nodes = (line[number] for number in range(viewpoint.step + 1, len(line)))
    steps = (node for node in nodes if isinstance(node, Step))
    return list(takewhile(lambda step: turn_of(step.parent) == turn, steps))


def _question_of(viewpoint: Viewpoint) -> _Question:
    """What was played counts once it reaches to the end of the turn or to a chance step, as a `Turn` does."""
    played: list[Action] = []
    for step in takewhile(lambda step: not step.is_chance, _rest_of_turn(viewpoint)):
        played.append(step.action)
        if is_final(step.before, step.state):
            return _Question(viewpoint.node.state, tuple(played))
    return _Question(viewpoint.node.state, ())

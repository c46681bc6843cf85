"""Practising one's mistakes: each is set as a puzzle, and any way that the judge finds sound solves it."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from ..analysis.career.records import Puzzle
from ..analysis.career.words import points
from ..analysis.grading import NOISE
from ..analysis.instructions import instructions
from ..analysis.plans import Play, plan_turn
from ..analysis.verdicts import TurnJudge
from ..bots.judgement import BUDGET
from ..bots.options import is_final
from ..engine import Action
from ..engine.hands import concealed
from ..engine.state import read_actions
from ..game import Step, seats
from ..game.thinking import run_to_end
from ..game.tree import Node
from ..view.choices import panels
from ..view.game import game_view
from ..view.practice import PracticeView, Stage
from ..view.viewpoint import Viewpoint
from ..view.words import labels
from .concealment import concealed_run
from .jobs import Job, ViewerJobs
from .moves import is_one_seats_choice
from .pages import Pages
from .protocol import Act, InPractice, Seek, View
from .screen import Handlers, Settings


class PracticeLinks(NamedTuple):
    """`on_change` is called when a click comes to mean something new. `leave` is the way out, if any."""

    on_change: Callable[[], None]
    leave: Callable[[], None] | None


class PracticeScreen:
    """A try reaches as far as the decision that the review graded: to the end of the turn, or to chance."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        settings: Settings,
        pages: Pages,
        jobs: ViewerJobs,
        links: PracticeLinks,
    ) -> None:
        self._puzzles, self._settings, self._pages, self._jobs, self._links = (
            puzzles,
            settings,
            pages,
            jobs,
            links,
        )
        self._index = 0
        self._missed: set[int] = set()  # the puzzles that were not solved at the first try
        self._job: Job[None] | None = None
        self._begin()

    def handlers(self) -> Handlers:
        return {Act: self._act, InPractice: self._take_request, Seek: lambda _: None}

    def catch_up(self) -> None:
        if self._stage == "judging" and self._job is None:
            self._job = self._jobs.start(self._judging())

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def fill(self, view: View) -> None:
        viewpoint, record = self._viewpoint(), self._puzzle.record
        choices = panels(viewpoint) if viewpoint.acts else {}
        view.game = game_view(viewpoint, self._step_before, self._pages.shape, choices)
        if viewpoint.state.current != record.seat:  # they would be the rival's, and read as one's own
            view.game.ways = []
        self._pages.add_narrow_scene(view, viewpoint.state, viewpoint.lang)
        has_next = self._index + 1 < len(self._puzzles)
        view.practice = PracticeView(
            labels=labels(viewpoint.lang, "career_page"),
            title=viewpoint.say("career.puzzle", number=self._index + 1, all=len(self._puzzles)),
            when=record.date.isoformat() if record.date else None,
            seat=record.seat,
            stage=self._stage,
            text=viewpoint.say("log.gap").join(self._sentences(viewpoint, is_last=not has_next)),
            can_retry=len(self._line) > 1,
            has_next=has_next,
            can_leave=self._links.leave is not None,
        )

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._index]

    @property
    def _tried(self) -> tuple[Step, ...]:
        return tuple(node for node in self._line if isinstance(node, Step))

    def _viewpoint(self) -> Viewpoint:
        record, lang = self._puzzle.record, self._settings.lang
        face_up, names = frozenset({record.seat}), seats.names(record.players, lang)
        line = concealed_run(self._line, face_up)
        return Viewpoint(line, len(line) - 1, names, lang, face_up, acts=self._stage == "asking")

    def _sentences(self, viewpoint: Viewpoint, *, is_last: bool) -> list[str]:
        slip, stage = self._puzzle.slip, self._stage
        if stage == "asking":
            played = instructions(self._plays(slip.played), viewpoint.lang, viewpoint.names)
            return [viewpoint.say("career.task", played=played, loss=points(slip.decision_loss))]
        if stage == "judging":
            return [viewpoint.say("career.judging")]
        if stage == "failed":
            return [
                viewpoint.say(
                    "career.again" if self._is(slip.played) else "career.failed", loss=points(self._loss)
                )
            ]
        key = "shown" if stage == "shown" else "found" if self._is(slip.better) else "as_good"
        told = [
            viewpoint.say(f"career.{key}", best=instructions(self._advice, viewpoint.lang, viewpoint.names))
        ]
        solved = len(self._puzzles) - len(self._missed)
        return told + [viewpoint.say("career.last", solved=solved, all=len(self._puzzles))] * is_last

    def _plays(self, actions: Sequence[Action]) -> list[Play]:
        state, plays = self._line[0].state, []
        for action in actions:
            plays.append((state, action))
            state = state.apply(action)
        return plays

    def _is(self, actions: Sequence[Action]) -> bool:
        """Whether the try has come to the same as these actions, in whatever order."""
        return self._line[-1].state == self._line[0].state.apply(actions)

    def _begin(self) -> None:
        self.stop()
        record, slip = self._puzzle
        self._line = [Node(slip.state)]
        self._stage: Stage = "asking"
        self._step_before: int | None = None
        self._loss = 0.0
        self._advice = run_to_end(plan_turn(concealed(slip.state, (record.seat,)), slip.better)).plays

    def _play(self, actions: Sequence[Action]) -> None:
        self._step_before = len(self._line) - 1
        for action in actions:
            self._line.append(self._line[-1].grow(action))

    def _act(self, message: Act) -> None:
        viewpoint, slip = self._viewpoint(), self._puzzle.slip
        if not viewpoint.acts or not is_one_seats_choice(viewpoint.state, message.action):
            return
        self._play(read_actions(viewpoint.state, message.action))
        if self._is(slip.better):
            self._stage = "solved"
        elif self._is(slip.played):
            self._judge(slip.decision_loss)
        elif is_final(slip.state, self._line[-1].state):
            self._stage = "judging"
        self._links.on_change()

    def _judging(self) -> Generator[None, None, None]:
        turn = yield from TurnJudge(self._tried, [node.state for node in self._line], BUDGET).grade(1)
        self._judge(turn.decisions[0].loss)
        self._links.on_change()

    def _judge(self, loss: float) -> None:
        """Passes what the review would not flag, if it is clearly better than the mistake."""
        self._loss = loss
        self._stage = "solved" if loss < min(NOISE, self._puzzle.slip.decision_loss / 2) else "failed"
        if self._stage == "failed":
            self._missed.add(self._index)

    def _take_request(self, message: InPractice) -> None:
        if message.ask == "leave":
            if self._links.leave:
                self._links.leave()
            return
        if message.ask != "again" and self._stage != "solved":
            self._missed.add(self._index)
        if message.ask == "next":
            self._index = min(self._index + 1, len(self._puzzles) - 1)
        self._begin()
        if message.ask == "answer":
            self._play(self._puzzle.slip.better)
            self._stage = "shown"
        self._links.on_change()

"""A viewer's rollouts: one runs at a time, and each can be stopped and taken up again."""

from ..analysis.findings import Actions
from ..analysis.plans import TurnPlan, plan_turn
from ..bots.rollouts import Rollout, TurnResult
from ..engine import State
from ..game.thinking import SlicedSearch
from ..game.tree import Node
from ..view.play_out import PlayOutView, trial_views
from ..view.viewpoint import Viewpoint
from .jobs import Job, ViewerJobs
from .scheduling import Call

_RUNS_KEPT = 50


class _Run:
    """The games from one position. Its `search` goes on from where it was left."""

    def __init__(self, node: Node, rollout: Rollout, played: Actions, tell: Call) -> None:
        self.state, self.step, self.rollout = node.state, node.number, rollout
        self.played = rollout.lines.index(played) if played in rollout.lines else None
        self.plans: list[TurnPlan] = []
        self.results: list[TurnResult] = []
        self.search = self._playing(tell)

    @property
    def games_done(self) -> int:
        return self.results[0].games if self.results else 0

    def _playing(self, tell: Call) -> SlicedSearch[None]:
        for line in self.rollout.lines:
            plan = yield from plan_turn(self.rollout.state, line)
            self.plans.append(plan._replace(plays=plan.plays[: len(line)]))  # the bots choose the rest
        tell()
        for results in self.rollout.running():
            if results:
                self.results = results
                tell()
            yield


class PlayOuts:
    """Keeps the last run of each position. The one that is running is shown wherever the viewer stands."""

    def __init__(self, jobs: ViewerJobs) -> None:
        self._jobs = jobs
        self._runs: dict[State, _Run] = {}
        self._latest: tuple[_Run, Job[None]] | None = None
        self.started = 0

    def start(self, node: Node, rollout: Rollout, played: Actions) -> None:
        self._runs.pop(node.state, None)
        self._runs[node.state] = _Run(node, rollout, played, self._jobs.on_progress)
        if len(self._runs) > _RUNS_KEPT:
            del self._runs[next(iter(self._runs))]
        self.started += 1
        self.resume(node.state)

    def resume(self, state: State) -> None:
        if run := self._runs.get(state):
            self.stop()
            self._latest = run, self._jobs.start(run.search)

    def stop(self) -> None:
        if self._latest:
            self._latest[1].cancel()

    def view(self, viewpoint: Viewpoint) -> PlayOutView | None:
        running = self._latest[0] if self._latest and self._latest[1].is_running else None
        run = running or self._runs.get(viewpoint.node.state)
        if run is None:
            return None
        name, level = viewpoint.names[run.state.current], viewpoint.say(f"names.bot.{run.rollout.level}")
        return PlayOutView(
            title=viewpoint.say("analysis.play_out.title", round=run.state.round, name=name),
            about=viewpoint.say("analysis.play_out.about", level=level, name=name),
            step=_step_of(run, viewpoint),
            is_running=running is not None,
            progress=(run.games_done, run.rollout.games),
            trials=trial_views(viewpoint, run.plans, run.results, run.played),
        )


def _step_of(run: _Run, viewpoint: Viewpoint) -> int | None:
    steps = (step for step in (viewpoint.step, run.step) if step < len(viewpoint.line))
    return next((step for step in steps if viewpoint.line[step].state == run.state), None)

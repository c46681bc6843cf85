"""The hint that a viewer is shown: asked for, opened step by step, and kept while it is followed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..engine import Action, State
from ..engine.hands import concealed
from ..game.tree import Node, Step
from ..teaching.coach import Hint, hinting
from ..view.hint import HintDepth, HintView, hint_view
from ..view.viewpoint import Viewpoint
from .jobs import Job, ViewerJobs
from .protocol import AskHint, HideHint
from .screen import Handlers, Notice


@dataclass
class _Request:
    node: Node
    face_up: frozenset[int]
    job: Job[Hint]
    depth: HintDepth


def may_ask(viewpoint: Viewpoint) -> bool:
    return viewpoint.acts and not viewpoint.state.is_chance


def as_the_mover_sees_it(viewpoint: Viewpoint) -> State:
    """Hides the rivals' hands even where the viewer sees them: the coach advises as a player would play."""
    return concealed(viewpoint.state, (viewpoint.state.current,))


class Hints:
    def __init__(self, jobs: ViewerJobs, viewpoint: Callable[[], Viewpoint]) -> None:
        self._jobs, self._viewpoint = jobs, viewpoint
        self._request: _Request | None = None

    def handlers(self) -> Handlers:
        return {AskHint: self._ask, HideHint: lambda _: self.stop()}

    def explain(self, actions: Sequence[Action]) -> None:
        """Shows a given way to play, with its reason."""
        self._start(self._viewpoint(), actions, HintDepth.MOVE)

    def stop(self) -> None:
        if self._request:
            self._request.job.cancel()
        self._request = None

    def catch_up(self, viewpoint: Viewpoint) -> None:
        """Drops a hint that no longer applies."""
        if self._actions_done(viewpoint) is None:
            self.stop()

    def view(self, viewpoint: Viewpoint) -> HintView | None:
        request, done = self._request, self._actions_done(viewpoint)
        if request is None or done is None:
            return None
        hint = request.job.result
        return hint_view(viewpoint, hint, request.depth, done) if hint else HintView()

    def _ask(self, _: AskHint) -> None:
        """Starts on a hint, or opens more of it."""
        viewpoint, request = self._viewpoint(), self._request
        if not may_ask(viewpoint):
            return
        if request is None or self._actions_done(viewpoint) is None:
            self._start(viewpoint, (), HintDepth.IDEA)
        elif hint := request.job.result:
            has_place = request.depth == HintDepth.IDEA and hint.place()
            request.depth = HintDepth.PLACE if has_place else HintDepth.MOVE

    def _start(self, viewpoint: Viewpoint, actions: Sequence[Action], depth: HintDepth) -> None:
        self.stop()
        if not viewpoint.legal:
            raise Notice(viewpoint.say("coach.show_cards"))
        job = self._jobs.start(hinting(as_the_mover_sees_it(viewpoint), actions))
        self._request = _Request(viewpoint.node, viewpoint.face_up, job, depth)

    def _actions_done(self, viewpoint: Viewpoint) -> int | None:
        """Counts the hint's actions that have been played; `None` if it no longer applies."""
        request, node, played = self._request, viewpoint.node, list[Action]()
        if request is None or request.face_up != viewpoint.face_up:
            return None
        hint = request.job.result
        if hint is None:
            return 0 if node is request.node and request.job.is_running else None
        while isinstance(node, Step) and node.number > request.node.number:
            played += [] if node.is_chance else [node.action]
            node = node.parent
        is_followed = node is request.node and played[::-1] == hint.actions[:-1][: len(played)]
        return len(played) if is_followed and not viewpoint.state.is_chance else None

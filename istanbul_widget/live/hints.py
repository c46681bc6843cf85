"""The hint that a viewer is shown: asked for, opened step by step, and kept while it is followed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..engine import Action, State
from ..engine.hands import concealed, with_hindsight
from ..game.tree import Node, Step, turn_of
from ..teaching.coach import Hint, find_hint
from ..view.hint import HintDepth, HintView, hint_view, look_first_view
from ..view.parts import Panel
from ..view.pointer import asks_for_a_look
from ..view.viewpoint import Viewpoint
from .jobs import Job, ViewerJobs
from .protocol import AskHint, HideHint
from .screen import Handlers


@dataclass
class _Request:
    """A hint that was asked for at `node`. It has no `job` if nothing can be played with the cards down."""

    node: Node
    face_up: frozenset[int]
    job: Job[Hint] | None
    depth: HintDepth

    @property
    def hint(self) -> Hint | None:
        return self.job.result if self.job else None


def may_ask(viewpoint: Viewpoint) -> bool:
    """Whether this viewer has a decision to make, on which the coach could advise."""
    return viewpoint.acts and not viewpoint.state.is_chance


def as_the_mover_sees_it(viewpoint: Viewpoint) -> State:
    """Hides the rivals' hands even where the viewer sees them: the coach advises as a player would play."""
    return concealed(viewpoint.state, (viewpoint.state.current,))


class Hints:
    """Keeps one viewer's hint in step with the position shown."""

    def __init__(self, jobs: ViewerJobs, viewpoint: Callable[[], Viewpoint]) -> None:
        self._jobs, self._viewpoint = jobs, viewpoint
        self._request: _Request | None = None

    def handlers(self) -> Handlers:
        return {AskHint: self._ask, HideHint: lambda _: self.stop()}

    def explain(self, actions: Sequence[Action]) -> None:
        """Shows a given way to play, with its reason."""
        self._start(self._viewpoint(), actions, HintDepth.MOVE)

    def stop(self) -> None:
        if self._request and self._request.job:
            self._request.job.cancel()
        self._request = None

    def catch_up(self, viewpoint: Viewpoint) -> None:
        """Drops a hint that no longer applies, and thinks again once the player's cards are turned up."""
        request = self._request
        if request is None or self._applies(viewpoint):
            return
        is_turned_up = viewpoint.state.current in viewpoint.face_up - request.face_up
        if is_turned_up and may_ask(viewpoint) and turn_of(viewpoint.node) == turn_of(request.node):
            self._start(viewpoint, (), request.depth)
        else:
            self.stop()

    def view(self, viewpoint: Viewpoint, panels: dict[str, Panel]) -> HintView | None:
        """Returns what is left of the hint, with its pointer into the panels that the viewer is shown."""
        request = self._request
        if request is None or not self._applies(viewpoint):
            return None
        if request.job is None or asks_for_a_look(panels):
            return look_first_view(viewpoint)
        hint = _rest(request, viewpoint)
        return hint_view(viewpoint, panels, hint, request.depth) if hint else HintView()

    def _ask(self, _: AskHint) -> None:
        """Starts on a hint, or opens more of it."""
        viewpoint, request = self._viewpoint(), self._request
        if request is None or not self._applies(viewpoint):
            if may_ask(viewpoint):
                self._start(viewpoint, (), HintDepth.IDEA)
        elif hint := _rest(request, viewpoint):
            has_place = request.depth == HintDepth.IDEA and hint.place
            request.depth = HintDepth.PLACE if has_place else HintDepth.MOVE

    def _start(self, viewpoint: Viewpoint, actions: Sequence[Action], depth: HintDepth) -> None:
        self.stop()
        state = as_the_mover_sees_it(viewpoint)
        if actions:  # at a real table, they may play a card that was named only later
            state = concealed(with_hindsight(viewpoint.node.state, actions), (state.current,))
        job = self._jobs.start(find_hint(state, actions)) if viewpoint.legal or actions else None
        self._request = _Request(viewpoint.node, viewpoint.face_up, job, depth)

    def _applies(self, viewpoint: Viewpoint) -> bool:
        request = self._request
        if request is None or request.face_up != viewpoint.face_up:
            return False
        return _actions_done(request, viewpoint.node) is not None


def _rest(request: _Request, viewpoint: Viewpoint) -> Hint | None:
    """Returns what is still to play of a hint that applies, or `None` while the coach thinks."""
    done = _actions_done(request, viewpoint.node)
    return (
        request.hint.rest(done, as_the_mover_sees_it(viewpoint))
        if request.hint and done is not None
        else None
    )


def _actions_done(request: _Request, node: Node) -> int | None:
    """Counts the hint's actions that were played on the way to a node; `None` if it was left or used up."""
    hint, played = request.hint, list[Action]()
    if hint is None:
        has_failed = request.job is not None and not request.job.is_running
        return 0 if node is request.node and not has_failed else None
    while isinstance(node, Step) and node.number > request.node.number:
        played += [] if node.is_chance else [node.action]
        node = node.parent
    is_followed = node is request.node and played[::-1] == hint.actions[:-1][: len(played)]
    return len(played) if is_followed else None

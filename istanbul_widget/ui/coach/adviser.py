"""The hint that a board shows: asked for, opened step by step, and kept while it is followed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine import Action
from ...game.tree import Node, Step
from ...teaching.coach import Hint, hinting, known
from ..job import Job
from ..messages import AboutGame, Message
from ..view import Sight
from ..view.cards import opener
from ..view.shapes import Shape

if TYPE_CHECKING:
    from ..table import Table

IDEA, PLACE, MOVE = 1, 2, 3


class HintView(Shape):
    """Empty while the coach thinks. `more` names the next step; the rest is what to point at."""

    text: str = ""
    reason: str = ""
    more: str = ""
    place: int = 0
    action: str = ""
    opens: str = ""


@dataclass
class _Asked:
    node: Node
    face_up: bool
    job: Job[Hint]
    step: int


class Adviser:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._asked: _Asked | None = None

    def ask(self, sight: Sight) -> None:
        """Starts on a hint, or opens its next step."""
        if self._asked is None or self._done(sight) is None:
            self._start(sight, (), IDEA)
        elif hint := self._asked.job.result:
            self._asked.step = PLACE if self._asked.step == IDEA and hint.place() else MOVE

    def explain(self, sight: Sight, actions: Sequence[Action]) -> None:
        """Shows a given way to play, with its reason."""
        self._start(sight, actions, MOVE)

    def stop(self) -> None:
        if self._asked:
            self._asked.job.cancel()
        self._asked = None

    def view(self, sight: Sight) -> HintView | None:
        asked, done = self._asked, self._done(sight)
        if asked is None or done is None:
            self.stop()
            return None
        hint, lang = asked.job.result, sight.lang
        if hint is None:
            return HintView()
        place = hint.place(done)
        if asked.step == IDEA:
            return HintView(hint.idea(lang), _caveat(sight, asked), "place" if place else "move")
        if asked.step == PLACE and place:
            look = sight.say("coach.place", place=sight.place(place))
            return HintView(hint.idea(lang), look, "move", place)
        action = hint.actions[done]
        reason = sight.say("coach.gap").join(filter(None, [hint.reason(lang), _caveat(sight, asked)]))
        move = hint.move(lang, sight.names, done)
        return HintView(move, reason, "", place, str(action), opener(action))

    def _start(self, sight: Sight, actions: Sequence[Action], step: int) -> None:
        self.stop()
        face_up = sight.state.current in sight.hands
        state = known(sight.state, sight.game.seed, face_up=face_up)
        if not state.legal_actions():
            raise ValueError(sight.say("coach.show_cards"))
        self._asked = _Asked(sight.node, face_up, Job(self._table, hinting(state, actions)), step)

    def _done(self, sight: Sight) -> int | None:
        """How many of the hint's actions have been played; `None` if it no longer applies."""
        asked, node, played = self._asked, sight.node, list[Action]()
        if asked is None or asked.face_up != (sight.state.current in sight.hands):
            return None
        hint = asked.job.result
        if hint is None:
            return 0 if node is asked.node and asked.job.is_running else None
        while isinstance(node, Step) and node.number > asked.node.number:
            played += [] if node.is_chance else [node.action]
            node = node.parent
        is_followed = node is asked.node and played[::-1] == hint.actions[:-1][: len(played)]
        return len(played) if is_followed and not sight.state.is_chance else None


def _caveat(sight: Sight, asked: _Asked) -> str:
    return "" if asked.face_up or not sight.me.cards else sight.say("coach.face_down")


def may_ask(sight: Sight) -> bool:
    return sight.acts and not sight.state.is_chance


class AskHint(AboutGame, tag="hint"):
    def act(self, table: Table, sight: Sight) -> None:
        if may_ask(sight):
            table.adviser.ask(sight)


class HideHint(Message, tag="hide_hint"):
    def handle(self, table: Table) -> None:
        table.adviser.stop()

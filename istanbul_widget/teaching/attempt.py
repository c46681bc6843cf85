"""A learner's try at a lesson: a real game, whose dice and rivals follow the lesson's script."""

from contextlib import suppress
from typing import Literal

from ..engine import Action, State
from ..engine.actions.turn import Leave
from ..game import Bot, Game, Seat, Step
from ..game.tree import Node
from ..locales import say
from .script import Script, ScriptState, steps_in
from .search import Search, Solution, TooWide

AttemptStatus = Literal["playing", "solved", "failed"]

# How many moments a search may look at: after every click, and when the learner is waiting for it anyway.
GLANCE = 1_500
THOUGHT = 150_000
NEAR_PAR = 2  # steps over par that still earn two stars


def stars(steps: int, par: int) -> int:
    return 1 + (steps <= par + NEAR_PAR) + (steps <= par)


class Attempt(Game):
    """What the lesson does not script goes against the learner, so that no lesson is passed by luck."""

    def __init__(self, script: Script, lang: str = "en") -> None:
        self.script = script
        self._statuses: dict[ScriptState, AttemptStatus] = {}
        self._ways: dict[ScriptState, Solution | None] = {}
        super().__init__(start=script.start.state, seed=0)
        self.speak(lang)

    def speak(self, lang: str) -> None:
        """Seats the cast under their names in a language. The learner always has the first name."""
        seats, own = len(self.state.players), self.script.seat
        self.players = tuple(
            Seat(say(lang, f"lessons.cast.{(seat - own) % seats}"), None if seat == own else _Rival(self))
            for seat in range(seats)
        )

    @property
    def moment(self) -> ScriptState:
        return self._moment(self.tree.tip)

    @property
    def choices(self) -> list[Step]:
        """The learner's own steps."""
        return [step for step in self.history if step.seat == self.script.seat and not step.is_chance]

    @property
    def steps_taken(self) -> int:
        return steps_in(step.action for step in self.choices)

    @property
    def status(self) -> AttemptStatus:
        """A try has failed as soon as it is plain that not even luck could save it."""
        return self._status(self.tree.tip)

    @property
    def awaits_learner(self) -> bool:
        return self.status == "playing" and self.script.is_learners(self.moment)

    def way_on(self) -> Solution | None:
        """The learner's actions from here to the goal; `None` if there is no sure way, or none was found."""
        known = self.rest_of_solution()
        if known is not None:
            return known
        moment = self.moment
        if moment not in self._ways:
            self._ways[moment] = None
            with suppress(TooWide):
                for line in Search(self.script, THOUGHT).improving(moment):
                    self._ways[moment] = line
        return self._ways[moment]

    def rest_of_solution(self) -> Solution | None:
        """`None` once the learner has gone another way."""
        return self._rest(self.tree.tip)

    def take_back(self) -> None:
        """Goes back to before the last choice; after a failed try, to where the goal was still in reach."""
        with self.changing():
            failed, search = self.status == "failed", Search(self.script, THOUGHT // 10)
            for step in reversed(self.choices):
                self.tree.take_back(step.parent)
                # On the board, one click both moves and leaves the assistant.
                if not isinstance(step.action, Leave) and not (failed and self._is_lost(step.parent, search)):
                    break

    def bot_to_act(self) -> Bot | None:
        bot = super().bot_to_act()
        return bot if bot and self.status == "playing" else None

    def _moment(self, node: Node) -> ScriptState:
        moment = self.script.start
        for step in _way_to(node):
            if self.script.is_solved(moment):
                break  # one click may play on past the goal
            moment = self.script.after(moment, step.action)
        return moment

    def _rest(self, node: Node) -> Solution | None:
        seat, solution = self.script.seat, self.script.solution
        played = tuple(step.action for step in _way_to(node) if step.seat == seat and not step.is_chance)
        return solution[len(played) :] if played == solution[: len(played)] else None

    def _status(self, node: Node) -> AttemptStatus:
        moment = self._moment(node)
        if moment not in self._statuses:
            if self.script.is_solved(moment):
                self._statuses[moment] = "solved"
            else:
                lost = self._is_lost(node, Search(self.script, GLANCE, lucky=True))
                self._statuses[moment] = "failed" if lost else "playing"
        return self._statuses[moment]

    def _is_lost(self, node: Node, search: Search, unknown: bool = False) -> bool:
        try:
            return self._rest(node) is None and search.line(self._moment(node)) is None
        except TooWide:
            return unknown

    def _rolled(self, node: Node, waiting: list[Action]) -> Action:  # noqa: ARG002
        outcomes = self.script.outcomes(self._moment(node))
        if len(outcomes) == 1:
            return outcomes[0]
        odds, search = dict(node.state.chance_outcomes()), Search(self.script, THOUGHT // 10)
        for outcome in sorted(outcomes, key=lambda each: -odds[each]):
            if self._is_lost(Step(node, outcome), search, unknown=True):
                return outcome
        return super()._rolled(node, [])


class _Rival:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def choose(self, _: State, /) -> Action:
        return self.attempt.script.rival_action(self.attempt.moment)


def _way_to(node: Node) -> list[Step]:
    steps = []
    while isinstance(node, Step):
        steps.append(node)
        node = node.parent
    return steps[::-1]

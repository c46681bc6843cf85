"""A learner's try at a lesson: a real game, whose dice and rivals follow the lesson's script."""

from random import Random
from typing import Literal

from ..engine import Action, State
from ..engine.actions.turn import Leave, Pay
from ..game import Bot, Game, Seat, Step
from ..game.tree import Node
from ..locales import say
from .goals import matches
from .judge import judge_of
from .quiz import Quiz
from .script import Script, ScriptState, steps_in
from .search import Solution

AttemptStatus = Literal["playing", "solved", "failed"]

NEAR_PAR = 2  # steps over par that still earn two stars


def stars(steps: int, par: int, slips: int = 0) -> int:
    """The stars, from one to three, for a solution in so many steps. Each slip costs one."""
    by_steps = 1 + (steps <= par + NEAR_PAR) + (steps <= par) if par else 3
    return max(1, by_steps - slips)


class Attempt(Game):
    """A try at a lesson. Unless its dice are fair, what is not scripted goes against the learner.

    Fair dice come from `luck`, and fall anew after a step is taken back.
    """

    def __init__(self, script: Script, lang: str = "en") -> None:
        self.script = script
        self.judge = judge_of(script)
        self.luck = Random()
        self.quiz = Quiz(script.lesson.questions, script.start.state, self.luck)
        self._poor_choices = 0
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
    def position(self) -> ScriptState:
        return self.position_at(self.tree.tip)

    @property
    def choices(self) -> list[Step]:
        """The learner's own steps."""
        return [step for step in self.history if step.seat == self.script.seat and not step.is_chance]

    @property
    def steps_taken(self) -> int:
        return steps_in(step.action for step in self.choices)

    @property
    def slips(self) -> int:
        """The wrong answers, and under the goal `best` the poor choices that were taken back."""
        return self.quiz.slips + self._poor_choices

    @property
    def status(self) -> AttemptStatus:
        """Whether the try is solved, or has failed: it has as soon as no sure way to the goal is left."""
        script, tip, position = self.script, self.tree.tip, self.position
        if self.quiz.current:
            return "solved" if self.quiz.is_answered and not script.has_goal else "playing"
        if script.is_solved(position):
            return "solved"
        # The rivals only follow their script, so nothing is lost in the middle of their turns.
        is_rivals = isinstance(tip, Step) and script.seat not in (tip.seat, tip.state.current)
        is_lost = script.is_out_of_turns(position) or (not is_rivals and self.is_lost_at(tip))
        return "failed" if is_lost and not self._has_reason_to_come(position) else "playing"

    @property
    def awaits_learner(self) -> bool:
        return not self.quiz.current and self.status == "playing" and self.script.is_learners(self.position)

    @property
    def losing_choice(self) -> Step:
        """The choice of a failed try before which the goal was last in reach, or may have been."""
        return next(step for step in reversed(self.choices) if not self.is_lost_at(step.parent))

    @property
    def is_unlucky(self) -> bool:
        """Whether a failed try was lost by fair dice, after a choice that left the goal in reach."""
        choice = self.losing_choice
        return self.script.is_fair and choice.state.is_chance and not self.is_lost_at(choice)

    def is_lost_at(self, node: Node) -> bool | None:
        """Whether no way leads from a step of this try to the goal; `None` if that is not known.

        Unless the dice are fair, the way must be a sure one.
        """
        return self._rest(node) is None and self.judge.is_lost(self.position_at(node))

    def way_on(self) -> Solution | None:
        """The learner's actions from here to the goal; `None` if there is no sure way, or none was found."""
        rest = self.rest_of_solution()
        return self.judge.best_line(self.position) if rest is None else rest

    def rest_of_solution(self) -> Solution | None:
        """What is still to play of the stored solution; `None` once the learner has gone another way."""
        return self._rest(self.tree.tip)

    def take_back(self) -> None:
        """Goes back to before the last choice; after a failed try, to before the choice that lost it."""
        with self.changing():
            has_failed = self.status == "failed"
            last = self.losing_choice if has_failed else self.tree.tip
            self._poor_choices += has_failed and self.script.expectation is not None
            for step in reversed(self.choices):
                # On the board, one click both moves and leaves the assistant.
                if step.number <= last.number:
                    self.tree.take_back(step.parent)
                    if not isinstance(step.action, Leave):
                        break

    def bot_to_act(self) -> Bot | None:
        bot = super().bot_to_act()
        return bot if bot and self.status == "playing" else None

    def position_at(self, node: Node) -> ScriptState:
        position = self.script.start
        for step in _way_to(node):
            if self.script.is_solved(position):
                break  # one click may play on past the goal
            position = self.script.after(position, step.action)
        return position

    def _rest(self, node: Node) -> Solution | None:
        seat, solution = self.script.seat, self.script.solution
        way = _way_to(node)
        if self.script.expectation or (self.script.is_fair and any(step.is_chance for step in way)):
            return None  # the judge knows better
        played = tuple(step.action for step in way if step.seat == seat and not step.is_chance)
        return solution[len(played) :] if played == solution[: len(played)] else None

    def _has_reason_to_come(self, position: ScriptState) -> bool:
        """Whether the learner is about to gamble on an action for which the lesson has a reason `after`."""
        patterns, state = [each.after for each in self.script.wrong if each.after], position.state
        if not patterns or not self.script.is_learners(position) or self.script.is_out_of_turns(position):
            return False
        for phase, formality in (("assistant", Leave()), ("toll", Pay())):
            if state.phase == phase and state.refusal(formality) is None:
                state = state.apply(formality)
        actions = [action for action in state.legal_actions() if action.places]
        is_open = any(matches(pattern, action) for pattern in patterns for action in actions)
        return is_open and not self.judge.is_beyond_luck(position)

    def _chance_outcome(self, node: Node) -> Action:
        """What chance does: as scripted, or fairly, or else what loses the try, if anything does."""
        position = self.position_at(node)
        first, *others = self.script.outcomes(position)
        if not others:
            return first
        if self.script.is_fair:
            outcomes, chances = zip(*position.state.chance_outcomes(), strict=True)
            fallen: Action = self.luck.choices(outcomes, chances)[0]
            return fallen
        harmful = self.judge.losing_outcome(position) if self._rest(node) is None else None
        return harmful or super()._chance_outcome(node)


class _Rival:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def choose(self, _: State, /) -> Action:
        return self.attempt.script.rival_action(self.attempt.position)


def _way_to(node: Node) -> list[Step]:
    steps = []
    while isinstance(node, Step):
        steps.append(node)
        node = node.parent
    return steps[::-1]

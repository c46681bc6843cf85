"""Whether a lesson's goal can still be reached, and how. Exhaustive, within a budget."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from ..engine import Action
from .best_case import BestCase
from .lesson import MAX_STEPS
from .script import Script, ScriptState, is_step, steps_in

Solution = tuple[Action, ...]
Chance = Literal["every", "poorest", "any"]

_POOR_DRAWS = 2  # any one card may happen to be of use
_DEEPEST = 300  # calls; well within Python's own limit


class OverBudget(Exception):
    """The budget ran out before the answer was known."""


class Search:
    """Finds lines of play that reach a lesson's goal.

    `chance` says on which outcomes a line must work: on `every` one that the lesson does not script, on
    just the `poorest` few of them, or on `any` one at all, whatever the script says.

    `budget` is the number of positions that it may still look at. What it has found out stays known, so
    that a search whose budget is set anew goes on where it stopped.
    """

    def __init__(self, script: Script, budget: int = 0, chance: Chance = "every") -> None:
        self.script = script
        self.budget = budget
        self.chance = chance
        self._best_case = BestCase(script)
        self._known: dict[tuple[ScriptState, int, int], Solution | None] = {}

    def line(self, position: ScriptState) -> Solution | None:
        """The learner's actions that reach the goal in the fewest turns, if any do. Raises `OverBudget`.

        Where the right choice depends on chance, the line is that for the outcome which takes longest.
        """
        return next(self.improving(position), None)

    def improving(self, position: ScriptState) -> Iterator[Solution]:
        """Ever better lines, down to the fewest steps that the fewest turns allow. Raises `OverBudget`."""
        for turns in range(min(position.turns + 1, self.script.turns), self.script.turns + 1):
            steps = MAX_STEPS
            while steps >= 0 and (line := self._line(position, turns, steps, 0)) is not None:
                yield line
                steps = min(steps, steps_in(line)) - 1
            if steps < MAX_STEPS:
                return

    def _line(self, position: ScriptState, turns: int, steps: int, depth: int) -> Solution | None:
        script = self.script
        while not script.is_solved(position):
            self.budget -= 1
            if self.budget < 0 or depth > _DEEPEST:
                raise OverBudget
            if script.is_out_of_turns(position, turns):
                return None
            if position.state.is_chance:
                return self._after_chance(position, turns, steps, depth + 2)
            if position.state.current == script.seat:
                return self._after_choice(position, turns, steps, depth + 2)
            position = script.after(position, script.rival_action(position))
        return ()

    def _after_choice(self, position: ScriptState, turns: int, steps: int, depth: int) -> Solution | None:
        key = position, turns, steps
        if key not in self._known:
            found = None
            actions = [] if self._is_hopeless(position, turns) else position.state.legal_actions()
            for action in (
                reversed(actions) if self.chance == "any" else actions
            ):  # with luck, bold calls first
                # Without a limit the steps stay uncounted, so that all ways to a position share one entry.
                left = steps if steps == MAX_STEPS else steps - is_step(action)
                if left >= 0:
                    rest = self._line(self.script.after(position, action), turns, left, depth)
                    if rest is not None:
                        found = (action, *rest)
                        break
            self._known[key] = found
        return self._known[key]

    def _after_chance(self, position: ScriptState, turns: int, steps: int, depth: int) -> Solution | None:
        is_lucky = self.chance == "any"
        outcomes = position.state.legal_actions()[::-1] if is_lucky else self.script.outcomes(position)
        afters = (self.script.after(position, outcome) for outcome in outcomes)
        found = (self._line(after, turns, steps, depth) for after in afters)
        if is_lucky:
            return next((line for line in found if line is not None), None)
        lines = []
        tried = _POOR_DRAWS if position.state.phase == "draw" else 1
        for line in islice(found, tried) if self.chance == "poorest" else found:
            if line is None:
                return None
            lines.append(line)
        return max(lines, key=steps_in)

    def _is_hopeless(self, position: ScriptState, turns: int) -> bool:
        if self.chance == "any":
            return self._best_case.is_too_late(position, turns)
        before = self._best_case.work
        is_hopeless = self._best_case.is_hopeless(position, turns)
        self.budget -= self._best_case.work - before
        return is_hopeless

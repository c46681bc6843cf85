"""Whether a lesson's goal can still be reached, and how. Exhaustive, within a budget."""

from collections.abc import Iterator

from ..engine import Action
from ..engine.components import (
    GEMSTONE_DEALER,
    GREAT_MOSQUE,
    POLICE_STATION,
    SMALL_MOSQUE,
    SULTANS_PALACE,
    WAINWRIGHT,
)
from .lesson import MAX_STEPS
from .script import Script, ScriptState, is_step, steps_in

Solution = tuple[Action, ...]

_RUBY_PLACES = {WAINWRIGHT, POLICE_STATION, SULTANS_PALACE, SMALL_MOSQUE, GREAT_MOSQUE, GEMSTONE_DEALER}
_DEEPEST = 300  # calls; well within Python's own limit


class TooWide(Exception):
    """The budget ran out before the answer was known."""


class Search:
    """Finds lines that work on every outcome that is not scripted or, if `lucky`, on any outcome at all.

    `budget` is the number of moments that all of its questions together may look at.
    """

    def __init__(self, script: Script, budget: int, *, lucky: bool = False) -> None:
        self.script = script
        self.budget = budget
        self.lucky = lucky
        self.turns = script.turns
        self._rubies = max(script.goal.rubies, script.goal.win * script.start.state.rubies_to_end)
        self._known: dict[tuple[ScriptState, int, int], Solution | None] = {}

    def line(self, moment: ScriptState, steps: int = MAX_STEPS) -> Solution | None:
        """The learner's actions that reach the goal within so many steps, if any do. Raises `TooWide`.

        Where the right choice depends on chance, the line is that for the outcome which takes longest.
        """
        return self._line(moment, steps, 0)

    def improving(self, moment: ScriptState) -> Iterator[Solution]:
        """Ever better lines, down to the fewest steps that the fewest turns allow. Raises `TooWide`."""
        for turns in range(min(moment.turns + 1, self.script.turns), self.script.turns + 1):
            self.turns, steps = turns, MAX_STEPS
            while steps >= 0 and (line := self.line(moment, steps)) is not None:
                yield line
                steps = min(steps, steps_in(line)) - 1
            if steps < MAX_STEPS:
                return

    def _line(self, moment: ScriptState, steps: int, depth: int) -> Solution | None:
        script = self.script
        while not script.is_solved(moment):
            self.budget -= 1
            if self.budget < 0 or depth > _DEEPEST:
                raise TooWide
            if script.is_out_of_turns(moment, self.turns) or self._is_too_late(moment):
                return None
            if moment.state.is_chance:
                return self._after_chance(moment, steps, depth + 2)
            if moment.state.current == script.seat:
                return self._best_choice(moment, steps, depth + 2)
            moment = script.after(moment, script.rival_action(moment))
        return ()

    def _best_choice(self, moment: ScriptState, steps: int, depth: int) -> Solution | None:
        key = moment, steps, self.turns
        if key not in self._known:
            found = None
            for action in moment.state.legal_actions():
                # Without a limit the steps stay uncounted, so that all ways to a moment share one entry.
                left = steps if steps == MAX_STEPS else steps - is_step(action)
                rest = self._line(self.script.after(moment, action), left, depth) if left >= 0 else None
                if rest is not None:
                    found = (action, *rest)
                    break
            self._known[key] = found
        return self._known[key]

    def _after_chance(self, moment: ScriptState, steps: int, depth: int) -> Solution | None:
        outcomes = moment.state.legal_actions()[::-1] if self.lucky else self.script.outcomes(moment)
        lines = []
        for after in dict.fromkeys(self.script.after(moment, outcome) for outcome in outcomes):
            line = self._line(after, steps, depth)
            if line is not None:
                lines.append(line)
            if (line is not None) == self.lucky:
                return line
        return max(lines, key=steps_in, default=None)

    def _is_too_late(self, moment: ScriptState) -> bool:
        """Whether a ruby is lacking, and what is left of the last turn cannot bring one."""
        state, script = moment.state, self.script
        if moment.turns + 1 < self.turns or state.players[script.seat].rubies >= self._rubies:
            return False
        if state.current != script.seat:
            return moment.turns >= self.turns
        if state.phase in ("assistant", "toll", "action", "family"):
            return state.site not in _RUBY_PLACES
        return state.phase == "encounters" and state.follow_up not in ("sultan", "gem")

"""What is known of the positions of one try: whether each is lost, and the best way on."""

from contextlib import suppress

from ..engine import Action
from .expectation import Expectation
from .script import Script, ScriptState
from .search import OverBudget, Search, Solution

# How many positions a search may look at. The first three run after a click, and the last for a hint.
TO_REFUTE = 16_000
TO_CONFIRM = 2_000
FOR_LUCK = 1_500
FOR_A_HINT = 40_000


class Judge:
    """Answers each question within a budget, so that no click is slow, and keeps what it has found out."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._poorest = Search(script, chance="poorest")
        self._sure = Search(script)
        self._lost: dict[ScriptState, bool | None] = {}
        self._lines: dict[ScriptState, Solution | None] = {}
        self._luck: dict[ScriptState, bool | None] = {}

    def is_lost(self, position: ScriptState) -> bool | None:
        """Whether no line is sure to reach the goal; `None` if the budget does not tell.

        Nearly every lost position is lost on the poorest outcomes of chance alone. That is far quicker to
        try than all of them, and ends at once where a line is left.
        """
        if position not in self._lost:
            is_lost = _has_no_line(self._poorest, position, TO_REFUTE)
            self._lost[position] = (
                _has_no_line(self._sure, position, TO_CONFIRM) if is_lost is False else is_lost
            )
        return self._lost[position]

    def is_beyond_luck(self, position: ScriptState) -> bool | None:
        """Whether no outcomes of chance at all would reach the goal; `None` if the budget does not tell."""
        if position not in self._luck:
            self._luck[position] = _has_no_line(Search(self.script, chance="any"), position, FOR_LUCK)
        return self._luck[position]

    def best_line(self, position: ScriptState) -> Solution | None:
        """The shortest sure line that the budget finds, if it finds one."""
        if position not in self._lines:
            self._lines[position], self._sure.budget = None, FOR_A_HINT
            with suppress(OverBudget):
                for line in self._sure.improving(position):
                    self._lines[position] = line
                    self._sure.budget = min(self._sure.budget, TO_CONFIRM)
        return self._lines[position]

    def losing_outcome(self, position: ScriptState) -> Action | None:
        """At a chance step, the likeliest outcome that leaves no sure line; if in doubt, the poorest one."""
        outcomes, odds = self.script.outcomes(position), dict(position.state.chance_outcomes())
        self._sure.budget = TO_CONFIRM
        try:
            likeliest_first = sorted(outcomes, key=lambda each: -odds[each])
            afters = ((each, self.script.after(position, each)) for each in likeliest_first)
            return next((each for each, after in afters if self._sure.line(after) is None), None)
        except OverBudget:
            return outcomes[0]


class FairJudge(Judge):
    """For fair dice, with which a try goes on for as long as luck can save it."""

    def is_lost(self, position: ScriptState) -> bool | None:
        return self.is_beyond_luck(position)

    def best_line(self, position: ScriptState) -> Solution | None:
        """A sure line if one is found, or else one that luck can bring to the goal."""
        with suppress(OverBudget):
            return super().best_line(position) or Search(self.script, TO_REFUTE, "any").line(position)
        return None


class MeanJudge(FairJudge):
    """For the goal `best`: a try is lost by a choice with a lesser mean, whatever the dice then do."""

    def __init__(self, script: Script, expectation: Expectation) -> None:
        super().__init__(script)
        self._expectation = expectation

    def is_beyond_luck(self, position: ScriptState) -> bool:
        return position.has_erred

    def best_line(self, position: ScriptState) -> Solution | None:
        """The best choices up to the next roll."""
        line, state = [], position.state
        while not (position.has_erred or state.is_chance or self._expectation.is_done(state)):
            line.append(self._expectation.best_choices(state)[0])
            state = state.apply(line[-1])
        return tuple(line) or None


def judge_of(script: Script) -> Judge:
    if script.expectation:
        return MeanJudge(script, script.expectation)
    return FairJudge(script) if script.is_fair else Judge(script)


def _has_no_line(search: Search, position: ScriptState, budget: int) -> bool | None:
    search.budget = budget
    try:
        return search.line(position) is None
    except OverBudget:
        return None

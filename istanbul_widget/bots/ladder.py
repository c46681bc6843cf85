"""The six opponents."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from operator import index
from random import Random

from ..engine import Action, State, checks
from ..engine.components import PLACES
from ..engine.hands import concealed
from ..game.thinking import run_to_end
from . import expert, judgement, rule_of_thumb
from .graph import Batch, Graph, Judge, Plan, judged_lines
from .master import search as master
from .network import shipped_network
from .options import sensible
from .slices import Work, empty, in_slices

LEVELS = ("random", "easy", "normal", "hard", "expert", "master")
SEARCHING = ("expert", "master")

PLACES_TRIED = 4  # by `hard`
AFTER_CHANCE = 5  # the rest of a turn gets this many times less thought than its start


class Opponent:
    """One of our bots. Its choices depend on its seed and the states that it is shown, never on the clock."""

    def __init__(self, level: str, seed: int, budget: int | None = None) -> None:
        self.level = self.name = level
        self.seed = seed
        self.budget = budget
        self._random = Random(seed)
        self._plan: dict[State, Action] = {}

    def choose(self, state: State) -> Action:
        """One legal action. Raises `ValueError` if no player is to act."""
        return run_to_end(self.think(state))

    def think(self, state: State) -> Generator[None, None, Action]:
        """`choose` in slices of a few milliseconds. A thought that is dropped leaves no trace."""
        judgement.check_decision(state)
        if self.level == "random":
            return self._random.choice(state.legal_actions())
        state = concealed(state, (state.current,))
        if state not in self._plan:
            options = sensible(state)
            if len(options) == 1:
                return options[0]
            line = yield from in_slices(self._best_line(state))
            self._plan = _steps(state, line)
        return self._plan[state]

    def _best_line(self, state: State) -> Work[Plan]:
        if self.level not in SEARCHING:
            return self._best_at_a_glance(state)
        budget = judgement.BUDGET if self.budget is None else self.budget
        budget //= 1 if state.phase == "move" else AFTER_CHANCE
        return expert.best_line(state, budget) if self.level == "expert" else master.best_line(state, budget)

    def _best_at_a_glance(self, state: State) -> Work[Plan]:
        """Returns the line whose own turn ends best, with no look at later turns."""
        places: Sequence[int] = PLACES
        if self.level == "hard" and state.phase == "move" and not state.is_last_round:
            places = list(shipped_network().promising_arrivals([state])[0])[:PLACES_TRIED]
        graph = Graph(state)
        nodes = yield from judged_lines(graph, self._judge(state), places=places)
        costs = {}
        for line, node in nodes.items():
            costs[line] = round(node.cost, expert.DECIMALS)
            yield 0.3
        least = min(costs.values())
        best = [line for line, cost in costs.items() if cost == least]
        yield from empty(nodes)
        yield from graph.release()
        return Random(f"{self.seed}/{state.round}").choice(best)

    def _judge(self, state: State) -> Judge:
        if state.is_last_round:
            return rule_of_thumb.judge_last_round
        if self.level == "hard":
            return _blended_judge
        return (rule_of_thumb.NEWCOMER if self.level == "easy" else rule_of_thumb.REGULAR).judge

    def __repr__(self) -> str:
        budget = "" if self.budget is None else f", budget={self.budget}"
        return f"bots.create({self.level!r}, seed={self.seed}{budget})"


def _blended_judge(batches: Sequence[Batch]) -> list[float]:
    """Averages the costs that the network and the `normal` bot give."""
    learned, habitual = shipped_network().judge(batches), rule_of_thumb.REGULAR.judge(batches)
    return [(one + other) / 2 for one, other in zip(learned, habitual, strict=True)]


def _steps(state: State, line: Plan) -> dict[State, Action]:
    plan = {}
    for action in line:
        plan[state] = action
        state = state.apply(action)
    return plan


def create(level: str, seed: int = 0, *, budget: int | None = None) -> Opponent:
    """One of our bots. Raises `ValueError` for a level that is not in `LEVELS`.

    `budget` is how many positions of later turns `expert` or `master` may look at for a turn.
    """
    level = checks.name("level", level, LEVELS)
    if budget is not None:
        if level not in SEARCHING:
            raise ValueError(f"budget: {level!r} does not search; only {' and '.join(SEARCHING)} take one")
        budget = judgement.checked_budget(budget)
    try:
        return Opponent(level, index(seed), budget)
    except TypeError:
        raise ValueError(f"seed: expected a whole number, not {checks.brief(seed)}") from None

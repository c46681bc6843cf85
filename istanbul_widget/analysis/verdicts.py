"""Judging one turn: the chances along it, what its decisions gave away, and its luck."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import reduce
from random import Random

from .. import bots
from ..bots.judgement import evaluating, ranking
from ..bots.ladder import AFTER_CHANCE
from ..engine import Action, State
from ..engine.components import UNKNOWN
from ..engine.hands import as_known, concealed, dealt_anew
from ..game import Step
from .grading import TRIFLE, Decision, GradedTurn, decisions_in
from .mistakes import kind_of
from .plans import plan_turn

METHOD = 1  # raised with any change to the figures, so that kept ones are not used

Chances = tuple[float, ...]

_QUICK = 4  # the first look at a decision gets this many times less thought than the second
_DEALS = 20  # of the cards that are still to be shown when the last turn is over


class TurnJudge:
    """Judges the `steps` of a turn, given the `states` of their line in hindsight. Yields between slices.

    Chart, luck and loss are all read from `chances`, so they cannot rest on different knowledge.
    """

    def __init__(self, steps: tuple[Step, ...], states: Sequence[State], budget: int) -> None:
        self._steps, self._states, self._budget = steps, states, budget
        self._chances: dict[State, Chances] = {}

    def chart(self, before: Chances | None) -> Generator[None, None, tuple[Chances, ...]]:
        """Returns the chances before the turn, unless they are given, and after each of its steps."""
        start = self._steps[0].number - 1
        if before:
            self._chances[self._states[start]] = before
        rows = []
        for state in self._states[start : self._steps[-1].number + 1]:
            rows.append((yield from self.chances(state)))
        return tuple(rows)

    def chances(self, state: State) -> Generator[None, None, Chances]:
        if state not in self._chances:
            self._chances[state] = yield from chances_in(state)
        return self._chances[state]

    def grade(self, number: int) -> Generator[None, None, GradedTurn]:
        """Judges the turn's decisions, and sums its luck."""
        decisions, luck = [], 0.0
        for run in decisions_in(self._steps):
            decisions.append((yield from self._decision(run)))
        for step in self._steps:
            if step.is_chance:
                luck += yield from self._luck(step)
        turn = GradedTurn(number, self._steps, tuple(decisions), luck)
        if not turn.is_flagged:
            return turn
        worst = turn.key_decision
        better = yield from plan_turn(concealed(worst.state, (turn.seat,)), worst.best)
        rest = [step for step in self._steps if step.number > worst.node.number]
        return replace(turn, kind=kind_of(rest, better))

    def _luck(self, step: Step) -> Generator[None, None, float]:
        """Returns the mover's chance after what came, less the mean over all that might have come.

        That is nothing for a card that stays unknown, or for showing one that hindsight knows already.
        """
        before, after, seat = self._states[step.number - 1], self._states[step.number], step.seat
        was, now = (state.players[seat].cards.count(UNKNOWN) for state in (before, after))
        if now > was or before.phase == "show":
            return 0.0
        mean = 0.0
        for outcome, probability in before.chance_outcomes():
            mean += probability * (yield from self.chances(before.apply(outcome)))[seat]
        return (yield from self.chances(after))[seat] - mean

    def _decision(self, run: list[Step]) -> Generator[None, None, Decision]:
        """Sets what was played against the best that its player could see."""
        node, played = run[0].parent, tuple(step.action for step in run)
        state = self._states[node.number]
        if all(len(step.before.legal_actions()) == 1 for step in run):
            return Decision(node, state, played, played, 0, 0)
        budget = self._budget // (1 if state.phase == "move" else AFTER_CHANCE)
        turns = yield from ranking(state, budget // _QUICK, [played])
        loss = _gap(turns, played)
        if loss >= TRIFLE:
            turns = yield from ranking(state, budget, [played])
            loss = min(loss, _gap(turns, played))
        best, seat = turns[0], state.current
        if loss:
            advised = yield from self.chances(reduce(State.apply, best.actions, state))
            reached = yield from self.chances(self._states[run[-1].number])
            loss = max(0, min(loss, advised[seat] - reached[seat]))
        other = next((turn for turn in turns if turn.actions[0] != best.actions[0]), best)
        return Decision(node, state, played, best.actions if loss else played, loss, best.value - other.value)


def chances_in(state: State) -> Generator[None, None, Chances]:
    """Returns each seat's chance, with all cards seen that the state holds."""
    if state.phase != "show":
        return tuple(min(1.0, max(0.0, each)) for each in (yield from evaluating(as_known(state))))
    ends = [dealt_anew(state, Random(deal)).winners for deal in range(_DEALS)]
    return tuple(
        sum(1 / len(won) for won in ends if seat in won) / _DEALS for seat in range(len(state.players))
    )


def _gap(turns: list[bots.Turn], played: tuple[Action, ...]) -> float:
    return turns[0].value - next(turn.value for turn in turns if turn.actions == played)

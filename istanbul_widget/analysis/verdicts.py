"""Judging one turn: the chances along it, what its decisions gave away, and its luck."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import reduce
from random import Random
from typing import NamedTuple

from ..bots.graph import Plan
from ..bots.judgement import Turn, deepening, evaluating
from ..bots.ladder import AFTER_CHANCE
from ..bots.master.network import calibrated_network
from ..bots.master.outlook import Outlook
from ..bots.slices import in_slices
from ..engine import State
from ..engine.components import UNKNOWN
from ..engine.hands import as_known, concealed, dealt_anew
from ..game import Step
from .grading import NOISE, TRIFLE, Decision, GradedTurn, decisions_in
from .mistakes import kind_of
from .plans import plan_turn

METHOD = 4  # raised with any change to the figures, so that kept ones are not used

Chances = tuple[float, ...]

_QUICK = 16  # a quick search gets this many times less thought than a deep one
_PLAIN = 0.08  # a gap that a quick search sees, from which on no deep one is needed
_MOST_LOSS = 2  # times the gap that a search on the mover's own knowledge sees
_DOUBT = 1 / 3  # of a fall, but at most `NOISE`, is put down to the judge's own error
_SWING = 0.15  # between the outcomes of a chance step, from which on each gets a look ahead
_DEALS = 20  # of the cards that are still to be shown when the last turn is over


class _Look(NamedTuple):
    """What a search on the mover's knowledge finds.

    Its `best` way lies a `gap` ahead of the one played, and a `margin` ahead of any that starts otherwise.
    """

    best: Plan
    gap: float
    margin: float


class TurnJudge:
    """Judges the `steps` of a turn, given the `states` of their line in hindsight. Yields between slices.

    Chart, luck and loss are all read from these states by one network, so they rest on the same knowledge.
    """

    def __init__(self, steps: tuple[Step, ...], states: Sequence[State], budget: int) -> None:
        self._steps, self._states, self._budget = steps, states, budget
        self._outlook = Outlook(calibrated_network())
        self._glances: dict[State, Chances] = {}

    def chart(self, before: Chances | None) -> Generator[None, None, tuple[Chances, ...]]:
        """Returns the chances before the turn, unless they are given, and after each of its steps.

        Only the two ends are worth a look ahead: a chart is drawn through them.
        """
        start, *between, end = self._states[self._steps[0].number - 1 : self._steps[-1].number + 1]
        rows = [before or (yield from self._looking_ahead(start))]
        for state in between:
            rows.append((yield from self._at_a_glance(state)))
        return *rows, (yield from self._looking_ahead(end))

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

    def _at_a_glance(self, state: State) -> Generator[None, None, Chances]:
        if state not in self._glances:
            self._glances[state] = yield from chances_in(state)
        return self._glances[state]

    def _looking_ahead(self, state: State) -> Generator[None, None, Chances]:
        if state.is_over or state.phase == "show":
            return (yield from self._at_a_glance(state))
        return (yield from in_slices(self._outlook.chances(state)))

    def _luck(self, step: Step) -> Generator[None, None, float]:
        """Returns the mover's chance after what came, less the mean over all that might have come.

        That is nothing for a card that stays unknown, or for showing one that hindsight knows already.
        """
        before, after, seat = self._states[step.number - 1], self._states[step.number], step.seat
        was, now = (state.players[seat].cards.count(UNKNOWN) for state in (before, after))
        if now > was or before.phase == "show":
            return 0.0
        odds = [(before.apply(outcome), probability) for outcome, probability in before.chance_outcomes()]
        values = {}
        for state, _ in odds:
            values[state] = (yield from self._at_a_glance(state))[seat]
        judge = (
            self._looking_ahead if max(values.values()) - min(values.values()) > _SWING else self._at_a_glance
        )
        for state in dict.fromkeys([*values, after]):
            values[state] = (yield from judge(state))[seat]
        return values[after] - sum(probability * values[state] for state, probability in odds)

    def _decision(self, run: list[Step]) -> Generator[None, None, Decision]:
        """Sets what was played against the best that its player could see. A doubt gets a deep search."""
        node, played = run[0].parent, tuple(step.action for step in run)
        state = self._states[node.number]
        best, loss, looks = played, 0.0, list[_Look]()
        if all(len(step.before.legal_actions()) == 1 for step in run):
            return Decision(node, state, played, best, loss, 0)
        budget = self._budget // (1 if state.phase == "move" else AFTER_CHANCE)
        budgets = [0, budget // _QUICK]
        for turns in deepening(state, budgets, [played]):
            if turns is None:
                yield
                continue
            looks.append(_look(turns, played))
            if len(looks) == len(budgets):
                best, loss = yield from self._better(run, looks)
                if loss >= NOISE and looks[-1].gap < _PLAIN and budget not in budgets:
                    budgets.append(budget)
        return Decision(node, state, played, best if loss else played, loss, looks[-1].margin)

    def _better(self, run: list[Step], looks: list[_Look]) -> Generator[None, None, tuple[Plan, float]]:
        """Returns the best of the ways that the looks found, and how far the one played lowered the chart.

        A fall counts only as far as the searches bear it out; the rest is due to hidden cards, or is the
        judge's own error. The best of many ways is mostly one that the judge overrates, so a part of every
        fall is doubted too. It is never flagged unless the chart would stand higher after the best way.
        """
        state, seat = self._states[run[0].number - 1], run[0].seat
        if looks[-1].gap < TRIFLE:
            return looks[-1].best, looks[-1].gap
        ways = dict.fromkeys((look.best for look in reversed(looks) if look.gap), 0.0)
        for way in ways if len(ways) > 1 else ():
            seen = reduce(State.apply, way, concealed(state, (seat,)))
            ways[way] = (yield from self._looking_ahead(seen))[seat]
        best = max(ways, key=ways.__getitem__)
        before = (yield from self._looking_ahead(state))[seat]
        reached = (yield from self._looking_ahead(self._states[run[-1].number]))[seat]
        fall = max(0.0, min(before - reached, _MOST_LOSS * max(look.gap for look in looks)))
        loss = fall - min(NOISE, _DOUBT * fall)
        if (
            loss >= NOISE
            and (yield from self._looking_ahead(reduce(State.apply, best, state)))[seat] <= reached
        ):
            loss = NOISE - TRIFLE
        return best, loss


def _look(turns: list[Turn], played: Plan) -> _Look:
    best, own = turns[0], next(turn for turn in turns if turn.actions == played)
    other = next((turn for turn in turns if turn.actions[0] != best.actions[0]), best)
    return _Look(best.actions, best.value - own.value, best.value - other.value)


def chances_in(state: State) -> Generator[None, None, Chances]:
    """Returns each seat's chance, with all cards seen that the state holds."""
    if state.phase != "show":
        return tuple(min(1.0, max(0.0, each)) for each in (yield from evaluating(as_known(state))))
    ends = [dealt_anew(state, Random(deal)).winners for deal in range(_DEALS)]
    return tuple(
        sum(1 / len(won) for won in ends if seat in won) / _DEALS for seat in range(len(state.players))
    )

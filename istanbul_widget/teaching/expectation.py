"""What a line of play may bring with fair dice, exactly, and which choices bring most on average."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from ..engine import Action, IllegalAction, State
from ..engine.actions.chance import Outcome
from ..engine.goods import GOODS
from ..engine.phases import STEPS
from .lesson import Measure

MAX_STATES = 30_000


@dataclass(frozen=True)
class Prospect:
    """Each way in which chance can fall next, all equally likely. With none, `mean` is the amount itself."""

    mean: Fraction
    ways: tuple[tuple[Action, Prospect], ...] = ()

    @classmethod
    def over(cls, weighted: list[tuple[Action, Prospect, int]]) -> Prospect:
        ways = tuple((outcome, after) for outcome, after, weight in weighted for _ in range(weight))
        return cls(Fraction(sum(after.mean * weight for _, after, weight in weighted), len(ways)), ways)

    def distribution(self) -> dict[int, Fraction]:
        """The chance of each amount, from the least to the most."""
        if not self.ways:
            return {int(self.mean): Fraction(1)}
        chances: dict[int, Fraction] = {}
        afters = dict(self.ways)
        for outcome, weight in Counter(outcome for outcome, _ in self.ways).items():
            for amount, chance in afters[outcome].distribution().items():
                chances[amount] = chances.get(amount, 0) + chance * weight / len(self.ways)
        return dict(sorted(chances.items()))


class Expectation:
    """Follows the player to act through one turn. Each open choice is made for the best mean of `measure`.

    `is_done` says where to stop. Its methods raise `ValueError` if there is too much to follow.
    """

    def __init__(self, start: State, measure: Measure, is_done: Callable[[State], bool]) -> None:
        self.start, self.measure, self._is_done = start, measure, is_done
        self._known: dict[tuple[State, tuple[Action, ...]], Prospect] = {}

    def is_done(self, state: State) -> bool:
        return state.is_over or state.current != self.start.current or self._is_done(state)

    def amount(self, state: State) -> int:
        """Where the figure stands that is measured, or else what has been gained since the start."""
        if self.measure in ("governor", "smuggler"):
            return int(getattr(state, self.measure))
        return self._held(state) - self._held(self.start)

    def prospect(self, state: State, line: tuple[Action, ...] = ()) -> Prospect:
        """What comes of playing a line from a state, and then on until it is done."""
        if (state, line) not in self._known:
            if len(self._known) > MAX_STATES:
                raise ValueError("there are too many ways to play on; begin later in the turn")
            self._known[state, line] = self._prospect(state, line)
        return self._known[state, line]

    def mean_of(self, state: State, action: Action) -> Fraction:
        """The mean after a legal action."""
        return self.prospect(_after(state, action)).mean

    def best_choices(self, state: State) -> list[Action]:
        """The actions with the best mean, those that spend no card first."""
        best = self.prospect(state).mean
        found = [action for action in state.legal_actions() if self.mean_of(state, action) == best]
        return sorted(found, key=lambda action: action.needs_card is not None)

    def has_poor_choice(self) -> bool:
        """Whether the player can do anything that lowers the mean."""
        self.prospect(self.start)
        choosing = (each for each, _ in list(self._known) if not (each.is_chance or self.is_done(each)))
        return any(len(self.best_choices(each)) < len(each.legal_actions()) for each in choosing)

    def _prospect(self, state: State, line: tuple[Action, ...]) -> Prospect:
        if state.is_over or state.current != self.start.current or (not line and self._is_done(state)):
            return Prospect(Fraction(self.amount(state)))
        if state.is_chance:
            outcomes = cast("list[Outcome]", state.legal_actions())
            return Prospect.over(
                [(each, self.prospect(_after(state, each), line), each.weight(state)) for each in outcomes]
            )
        if line and (state.phase in STEPS or state.refusal(line[0]) is None):
            try:
                return self.prospect(state.apply(line[0]), line[1:])
            except IllegalAction as error:
                raise ValueError(str(error)) from None
        open_to = (self.prospect(_after(state, action), line) for action in state.legal_actions())
        return max(open_to, key=lambda prospect: prospect.mean)

    def _held(self, state: State) -> int:
        me = state.players[self.start.current]
        if self.measure == "goods":
            return me.goods.total
        return int(getattr(me.goods if self.measure in GOODS else me, self.measure))


def of_one_action(start: State, measure: Measure) -> Expectation:
    """The expectation up to the end of this turn's action; from the encounters, up to the end of the turn."""
    return Expectation(start, measure, lambda state: state.phase == "encounters" != start.phase)


def _after(state: State, action: Action) -> State:
    return action.play(state, state.players[state.current])

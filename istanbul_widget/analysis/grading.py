"""Going through a game with the expert: what each turn gave away, and what the dice and the deck did."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, get_args

from .. import bots
from ..bots.judgement import evaluating, ranking
from ..bots.ladder import AFTER_CHANCE
from ..engine import Action, State
from ..engine.hands import concealed
from ..game import Step
from ..game.tree import Node

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)

NOISE = 0.03  # a loss of winning chance below this may be the search's own error
_FLOORS: dict[Grade, float] = {
    "blunder": 0.15,
    "mistake": 0.07,
    "inaccuracy": NOISE,
    "good": 0.005,
    "best": 0,
}
_QUICK = 4  # the first look at a decision gets this many times less thought than the second
MOMENTS = 3


@dataclass(frozen=True)
class Decision:
    """What a player chose from `node` up to the next chance step or the end of the turn.

    `margin` is how far the best way lies ahead of the best one that starts with another action.
    """

    node: Node
    played: tuple[Action, ...]
    best: tuple[Action, ...]
    loss: float
    margin: float


@dataclass(frozen=True)
class GradedTurn:
    """One turn, numbered from 1, with what each of its decisions gave away and what chance did."""

    number: int
    steps: tuple[Step, ...]
    decisions: tuple[Decision, ...]
    luck: float

    @property
    def seat(self) -> int:
        return self.steps[0].seat

    @property
    def round(self) -> int:
        return self.steps[0].round

    @property
    def loss(self) -> float:
        return min(1, sum(decision.loss for decision in self.decisions))

    @property
    def grade(self) -> Grade:
        return next(grade for grade, floor in _FLOORS.items() if self.loss >= floor)

    @property
    def is_flagged(self) -> bool:
        return self.loss >= NOISE

    @property
    def key_decision(self) -> Decision:
        """The decision that lost most; in a sound turn, the one with most at stake."""
        return max(self.decisions, key=lambda each: each.loss if self.is_flagged else each.margin)


@dataclass(frozen=True)
class GradedGame:
    """A line with its turns graded. `chances[n]` holds each seat's chance of winning at `line[n]`."""

    line: tuple[Node, ...]
    chances: tuple[tuple[float, ...], ...]
    turns: tuple[GradedTurn, ...]

    def turns_of(self, seat: int) -> list[GradedTurn]:
        return [turn for turn in self.turns if turn.seat == seat]

    def turn_boundaries(self) -> list[int]:
        """Returns the steps between turns, at which a chart reads the chances."""
        return [0, *(turn.steps[-1].number for turn in self.turns)]

    def moments(self, seat: int) -> list[GradedTurn]:
        """Returns a seat's costliest slips and, if they are too few, the sound turns with most at stake."""
        turns = [turn for turn in self.turns_of(seat) if turn.decisions]
        slips = sorted((turn for turn in turns if turn.is_flagged), key=lambda turn: -turn.loss)
        finds = [
            turn for turn in turns if not turn.is_flagged and turn.key_decision.margin - turn.loss >= NOISE
        ]
        return [*slips, *sorted(finds, key=lambda turn: -turn.key_decision.margin)][:MOMENTS]


def turns_in(line: Sequence[Node]) -> list[tuple[Step, ...]]:
    """Splits the steps of a line into turns."""
    steps = (node for node in line if isinstance(node, Step))
    return [tuple(turn) for _, turn in groupby(steps, lambda step: (step.round, step.seat))]


def grade_game(
    line: Sequence[Node], budget: int, after_turn: Callable[[], object]
) -> Generator[None, None, GradedGame]:
    """Grades every turn of a line, and calls `after_turn` after each. Yields between slices."""
    chances, turns = [(yield from evaluating(line[0].state))], []
    for number, steps in enumerate(turns_in(line), 1):
        turns.append((yield from grade_turn(number, steps, budget)))
        for step in steps:
            chances.append((yield from evaluating(step.state)))
        after_turn()
    return GradedGame(tuple(line), tuple(chances), tuple(turns))


def grade_turn(number: int, steps: tuple[Step, ...], budget: int) -> Generator[None, None, GradedTurn]:
    """Judges a turn's decisions, and sums its luck. Yields between slices."""
    decisions, luck = [], 0.0
    for is_chance, group in groupby(steps, lambda step: step.is_chance):
        run = list(group)
        if is_chance:
            for step in run:
                luck += yield from _luck(step)
        else:
            decisions.append((yield from _judge_decision(run, budget)))
    return GradedTurn(number, steps, tuple(decisions), luck)


def _luck(step: Step) -> Generator[None, None, float]:
    """Returns the mover's chance after what came, less the mean over all that might have come."""
    values: dict[State, float] = {}
    mean = 0.0
    for outcome, probability in step.before.chance_outcomes():
        state = step.before.apply(outcome)
        if state not in values:
            values[state] = (yield from evaluating(state))[step.seat]
        mean += probability * values[state]
    return values[step.state] - mean


def _judge_decision(run: list[Step], budget: int) -> Generator[None, None, Decision]:
    """Sets what was played against the best. A loss counts if a quick and a deep search both see it."""
    node, played = run[0].parent, tuple(step.action for step in run)
    if all(len(step.before.legal_actions()) == 1 for step in run):
        return Decision(node, played, played, 0, 0)
    state = concealed(node.state, (node.state.current,))
    budget //= 1 if state.phase == "move" else AFTER_CHANCE
    turns = yield from ranking(state, budget // _QUICK, [played])
    loss = _loss(turns, played)
    if loss >= _FLOORS["good"]:
        turns = yield from ranking(state, budget, [played])
        loss = min(loss, _loss(turns, played))
    best = turns[0]
    other = next((turn for turn in turns if turn.actions[0] != best.actions[0]), best)
    return Decision(node, played, best.actions if loss else played, loss, best.value - other.value)


def _loss(turns: list[bots.Turn], played: tuple[Action, ...]) -> float:
    return turns[0].value - next(turn.value for turn in turns if turn.actions == played)


def signed_percent(share: float) -> str:
    """Writes a change in winning chance as a whole percentage with its sign."""
    whole = round(100 * share)
    return f"{whole:+}%".replace("-", "\N{MINUS SIGN}") if whole else "0%"

"""What a review finds: what each turn gave away, and what the dice and the deck did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, get_args

from ..engine import Action, State
from ..game import Step
from ..game.tree import Node
from .mistakes import Kind

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)

NOISE = 0.03  # a loss of winning chance below this may be the search's own error
TRIFLE = 0.005
_FLOORS: dict[Grade, float] = {
    "blunder": 0.15,
    "mistake": 0.07,
    "inaccuracy": NOISE,
    "good": TRIFLE,
    "best": 0,
}
MOMENTS = 3


@dataclass(frozen=True)
class Decision:
    """What a player chose from `node` up to the next chance step or the end of the turn.

    `state` is the node's in hindsight. `margin` is how far the best way lies ahead of the best one that
    starts with another action.
    """

    node: Node
    state: State
    played: tuple[Action, ...]
    best: tuple[Action, ...]
    loss: float
    margin: float


@dataclass(frozen=True)
class GradedTurn:
    """One turn, numbered from 1, with what each of its decisions gave away and what chance did.

    Only a flagged turn has a `kind` of mistake.
    """

    number: int
    steps: tuple[Step, ...]
    decisions: tuple[Decision, ...]
    luck: float
    kind: Kind | None = None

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
    """A line with the turns of some `seats` graded, as far as the review has come.

    `chances[n]` holds each seat's chance of winning at `line[n]`.
    """

    judge: str
    seats: frozenset[int]
    line: tuple[Node, ...]
    chances: tuple[tuple[float, ...], ...]
    turns: tuple[GradedTurn, ...]

    def turns_of(self, seat: int) -> list[GradedTurn]:
        return [turn for turn in self.turns if turn.seat == seat]

    def turn_boundaries(self) -> list[int]:
        """Returns the steps between turns, at which a chart reads the chances."""
        return [0, *(steps[-1].number for steps in turns_in(self.line[: len(self.chances)]))]

    def change(self, turn: GradedTurn) -> tuple[float, float]:
        """Returns the mover's chance before a turn, and after it."""
        return self.chances[turn.steps[0].number - 1][turn.seat], self.chances[turn.steps[-1].number][
            turn.seat
        ]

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


def decisions_in(steps: Sequence[Step]) -> list[list[Step]]:
    """Returns the runs of a turn's steps that lie between its chance steps."""
    return [list(run) for is_chance, run in groupby(steps, lambda step: step.is_chance) if not is_chance]


def signed_percent(share: float) -> str:
    """Writes a change in winning chance as a whole percentage with its sign."""
    whole = round(100 * share)
    return f"{whole:+}%".replace("-", "\N{MINUS SIGN}") if whole else "0%"

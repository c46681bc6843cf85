"""A question's trial: its exact figures, and rolling it over and over with fair dice."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..engine import State
from ..engine.actions.chance import ROLL_WAYS, Roll
from ..engine.phases import STEPS
from .expectation import Expectation, Prospect
from .lesson import Trial
from .script import blaming, destination, read_actions

FRAMES = 20  # in which the page shows one batch of rolls
MAX_ROLLS = 100_000

_TWO_DICE = Prospect.over(
    [
        (roll, Prospect(Fraction(sum(roll.dice))), ways)
        for roll, ways in ROLL_WAYS.items()
        if isinstance(roll, Roll)
    ]
)


class Odds:
    """A trial as the engine works it out. Raises `ValueError`, naming the field.

    It has a prospect for each line that it plays, and `places` says where each line goes, if anywhere.
    """

    def __init__(self, trial: Trial, start: State) -> None:
        self.measure = trial.measure
        self.compares = not isinstance(trial.play, str)
        self.prospects = [_TWO_DICE]
        self.places: list[int | None] = [None]
        if trial.measure == "total":
            if trial.play:
                raise ValueError(
                    "play: `total` is that of two dice alone; name what to `measure`, such as lira"
                )
            return
        texts = [trial.play] if isinstance(trial.play, str) else trial.play
        lines = [read_actions("play", text) for text in texts]
        if not all(lines):
            raise ValueError(f"play: name the actions that change the {trial.measure}")
        expectation = Expectation(start, trial.measure, lambda state: state.phase in STEPS)
        with blaming("play"):
            self.prospects = [expectation.prospect(start, line) for line in lines]
        self.places = [next(filter(None, map(destination, line[::-1])), None) for line in lines]


class Tally(NamedTuple):
    """How often each line has brought each amount in so many rolls, and the dice of the last one."""

    rolls: int
    counts: tuple[Counter[int], ...]
    dice: tuple[int, ...] = ()

    def mean(self, line: int = 0) -> Fraction:
        return Fraction(sum(amount * count for amount, count in self.counts[line].items()), self.rolls or 1)

    def share(self, amount: int) -> Fraction:
        return Fraction(self.counts[0][amount], self.rolls or 1)


class Experiment:
    """The rolls made so far. `frames` shows how the last batch came in, and ends with all of them."""

    def __init__(self, odds: Odds, luck: Random) -> None:
        self.odds, self._luck = odds, luck
        self.frames = [Tally(0, tuple(Counter() for _ in odds.prospects))]

    @property
    def rolls(self) -> int:
        return self.frames[-1].rolls

    def roll(self, times: int) -> None:
        if self.rolls >= MAX_ROLLS:
            return
        before, counts, _ = self.frames[-1]
        counts = tuple(each.copy() for each in counts)
        ends, self.frames = {times * (frame + 1) // FRAMES for frame in range(FRAMES)}, []
        for done in range(1, times + 1):
            dice = self._roll_once(counts)
            if done in ends:
                self.frames.append(Tally(before + done, tuple(each.copy() for each in counts), dice))

    def _roll_once(self, counts: tuple[Counter[int], ...]) -> tuple[int, ...]:
        """Plays each line with the same luck, so that they differ only by the choice. Returns the dice."""
        numbers: list[float] = []
        dice: tuple[int, ...] = ()
        for start, count in zip(self.odds.prospects, counts, strict=True):
            prospect, used = start, 0
            while prospect.ways:
                if used == len(numbers):
                    numbers.append(self._luck.random())
                outcome, prospect = prospect.ways[int(numbers[used] * len(prospect.ways))]
                used += 1
                if isinstance(outcome, Roll) and not dice:
                    dice = outcome.dice
            count[int(prospect.mean)] += 1
        return dice

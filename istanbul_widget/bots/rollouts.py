"""Playing games out from several turns, with the same cards and dice for each, to see which wins most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from ..engine import Action, State, checks
from ..engine.hands import with_hindsight
from ..engine.state import MAX_SEED
from ..game import dice
from .judgement import Played, Turn, check_decision, read_line
from .ladder import LEVELS, create

Line = tuple[Action, ...]

LEVEL = "hard"  # the strongest that plays a game in a fraction of a second
MAX_GAMES = 10**7
MAX_TURNS = 1_000
MAX_ROUNDS = 1_000  # even `random` against itself seldom needs as many

_Z = NormalDist().inv_cdf(0.975)
_STEPS_IN_A_SLICE = 20


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float


class TurnResult(NamedTuple):
    """The mover's `share` of wins after a turn, and that share less the first turn's, game by game."""

    actions: Line
    games: int
    share: Estimate
    difference: Estimate


class Rollout(NamedTuple):
    """The games to be played from a state after each of some lines. Make one with `plan_rollout`."""

    state: State
    lines: tuple[Line, ...]
    games: int
    seed: int
    level: str

    def playing(self, number: int) -> Generator[None, None, tuple[float, ...]]:
        """Plays one game after each line, and returns the mover's share of each win. Yields between slices.

        The cards that the mover cannot see are dealt anew for each number, and alike for all lines.
        """
        seed = dice.number(self.seed, "rollout", number)
        shares = {}
        for line in dict.fromkeys(self.lines):
            dealt = with_hindsight(self.state, line).seen_by(self.state.current, seed)
            winners = (yield from _playing_on(dealt, line, seed, self.level)).winners
            shares[line] = 1 / len(winners) if dealt.current in winners else 0.0
        return tuple(shares[line] for line in self.lines)

    def running(self) -> Generator[list[TurnResult] | None, None, None]:
        """Plays all the games. Yields `None` between slices, and the results so far after each number."""
        tally = Tally(self.lines)
        for number in range(self.games):
            tally.add((yield from self.playing(number)))
            yield tally.results()


class Tally:
    """Counts games as they come in. Their order does not change the results."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.games = 0
        self._lines = lines
        self._shares = [Counter[float]() for _ in lines]
        self._differences = [Counter[float]() for _ in lines]

    def add(self, shares: Sequence[float]) -> None:
        """Counts what `Rollout.playing` has returned."""
        self.games += 1
        for index, share in enumerate(shares):
            self._shares[index][share] += 1
            self._differences[index][share - shares[0]] += 1

    def results(self) -> list[TurnResult]:
        """Returns a result for each line, in their order. At least one game must have been counted."""
        same = Estimate(0.0, 0.0, 0.0)
        return [
            TurnResult(line, self.games, _share(won), same if line == self._lines[0] else difference(gaps))
            for line, won, gaps in zip(self._lines, self._shares, self._differences, strict=True)
        ]


def plan_rollout(
    state: State, turns: Iterable[Turn | Played], games: int = 200, seed: int = 0, level: str = LEVEL
) -> Rollout:
    """Checks the arguments of `bots.rollout`, and plays nothing yet. Raises `ValueError`."""
    check_decision(state)
    entries = [turns] if isinstance(turns, (str, Action, Turn)) else turns
    if isinstance(entries, Iterable):
        entries = list(entries)
    lines = tuple(read_line(state, each, "turns") for each in checks.items("turns", entries, MAX_TURNS))
    if not lines:
        raise ValueError("turns: give at least one, such as bots.rank_turns(state)[:3]")
    games, seed = (
        checks.number("games", games, 1, MAX_GAMES),
        checks.number("seed", seed, -MAX_SEED, MAX_SEED),
    )
    return Rollout(state, lines, games, seed, checks.name("level", level, LEVELS))


def _playing_on(state: State, line: Line, seed: int, level: str) -> Generator[None, None, State]:
    """Plays a line, and lets bots go on until the game is over, cannot be won, or has lasted too long."""
    bot, last_round = create(level, seed), state.round + MAX_ROUNDS
    for action in line:
        state = state.apply(action)
    asked = Counter[str]()
    steps = 0
    while not state.is_over and (state.phase != "move" or (state.round <= last_round and state.can_be_won)):
        state = state.apply(
            _outcome(state, seed, asked) if state.is_chance else (yield from bot.think(state))
        )
        steps += 1
        if steps % _STEPS_IN_A_SLICE == 0:  # a bot that does not search never yields
            yield
    return state


def _outcome(state: State, seed: int, asked: Counter[str]) -> Action:
    """Returns what chance does, by the round, the seat and what it is asked for.

    A `Game` counts its rolls along the line, so one roll more would shift all later dice. Here they stay.
    """
    stream = f"{state.round}/{state.current}/{state.phase}"
    point = dice.number(seed, stream, asked[stream]) / 2**64
    asked[stream] += 1
    *others, (last, _) = state.chance_outcomes()
    for outcome, probability in others:
        point -= probability
        if point < 0:
            return outcome
    return last


def _mean(counts: Counter[float]) -> float:
    return sum(value * count for value, count in sorted(counts.items())) / counts.total()


def _share(counts: Counter[float]) -> Estimate:
    """Returns a share of wins with Wilson's interval."""
    share, pull = _mean(counts), _Z**2 / counts.total()
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))


def difference(counts: Counter[float]) -> Estimate:
    """Returns the mean of paired differences, given how often each came, with Bonett and Price's interval.

    That adds one game won by each side alone, so that a few games that all end alike do not look certain.
    """
    padded = counts + Counter([-1.0, 1.0])
    mean, middle = _mean(counts), _mean(padded)
    squares = sum((value - middle) ** 2 * count for value, count in sorted(padded.items()))
    half = _Z * sqrt(squares) / padded.total()
    return Estimate(mean, max(-1.0, min(mean, middle - half)), min(1.0, max(mean, middle + half)))

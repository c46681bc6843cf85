"""What master makes of a position: each seat's chance of winning, and the turns open to the mover."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..engine import Action, State, checks
from ..engine.hands import as_known, concealed, with_hindsight
from ..engine.state import read_actions
from ..game.thinking import run_to_end
from .graph import THOROUGH, Plan, Value
from .master.chances import winning_chances
from .master.network import calibrated_network
from .master.search import Search
from .master.turn import DECIMALS, TableGraph, assign_values, chances_of, turns_of, worth
from .options import is_final
from .slices import Work, in_slices

Played = Sequence[Action] | Action | str

BUDGET = 8000
MOST_POSITIONS = 10**7


@dataclass(frozen=True)
class Turn:
    """A way to go on: `actions` reach to the end of the turn, or to its first chance step.

    `value` is the mover's chance of winning, `turns_left` how many more turns it expects to need, and
    `chances` every seat's chance.
    """

    actions: tuple[Action, ...]
    value: float
    turns_left: float
    chances: tuple[float, ...] = ()

    def __str__(self) -> str:
        return ", ".join(map(str, self.actions))

    def __repr__(self) -> str:
        return f"<Turn {self.value:.1%}: {self}>"


def evaluate(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, if the turn in progress is played out well. It sees every hand."""
    return run_to_end(evaluating(state))


def evaluating(state: State) -> Generator[None, None, tuple[float, ...]]:
    """`evaluate` in slices: yields every few milliseconds, and returns the chances."""
    _check_state(state)
    return in_slices(_evaluating(state))


def _evaluating(state: State) -> Work[tuple[float, ...]]:
    if state.is_over:
        winners = state.winners
        return tuple((seat in winners) / len(winners) for seat in range(len(state.players)))
    return (yield from winning_chances(calibrated_network(), as_known(state)))


def rank_turns(state: State, budget: int = BUDGET, include: Iterable[Played] = ()) -> list[Turn]:
    """The sensible turns open to the player to act, best first, judged on what that player can see.

    `budget` is how many positions of later turns may be looked at; with 0, none. Each entry of `include`, in
    notation or as actions, is ranked too however bad it is, and is looked at as closely as the best turn.
    It is cut at the end of the turn or its first chance step, and may stop short of that.
    """
    return run_to_end(ranking(state, budget, include))


def ranking(
    state: State, budget: int = BUDGET, include: Iterable[Played] = ()
) -> Generator[None, None, list[Turn]]:
    """`rank_turns` in slices: yields every few milliseconds, and returns the turns."""
    check_decision(state)
    return in_slices(_ranking(state, checked_budget(budget), _lines(state, include), ()))


def deepening(
    state: State, budgets: Iterable[int], include: Iterable[Played] = ()
) -> Generator[list[Turn] | None, None, None]:
    """`ranking` for rising budgets, each going on from the last. Yields the turns after each, else `None`."""
    check_decision(state)
    return _deepening(_Ranking(state, _lines(state, include), ()), map(checked_budget, budgets))


def _deepening(searches: _Ranking, budgets: Iterable[int]) -> Generator[list[Turn] | None, None, None]:
    yield from in_slices(searches.begin())
    for budget in budgets:
        yield (yield from in_slices(searches.turns(budget)))
    yield from in_slices(searches.release())


def action_values(state: State, budget: int = BUDGET) -> dict[Action, float]:
    """The mover's chance of winning after each legal action, if it goes on well from there. Best first."""
    check_decision(state)
    turns = run_to_end(
        _ranking(state, checked_budget(budget), (), [(each,) for each in state.legal_actions()])
    )
    values: dict[Action, float] = {}
    for turn in turns:
        values.setdefault(turn.actions[0], turn.value)
    return values


def _check_state(state: object) -> None:
    if not isinstance(state, State):
        raise ValueError(f"state: expected a State, such as game.state, not {checks.brief(state)}")


def check_decision(state: State) -> None:
    _check_state(state)
    if state.is_over:
        raise ValueError("state: the game is over, so there is nothing to choose")
    if state.is_chance:
        raise ValueError(f"state: chance is to act ({state.phase}), not a player")


def checked_budget(budget: object) -> int:
    return checks.number("budget", budget, 0, MOST_POSITIONS)


def _lines(state: State, include: Iterable[Played]) -> list[Plan]:
    return [
        read_line(state, each, "include") for each in ([include] if isinstance(include, str) else include)
    ]


def read_line(state: State, turn: object, argument: str) -> Plan:
    """Returns a turn's actions up to its end or its first chance step. Raises `IllegalAction`."""
    given = turn.actions if isinstance(turn, Turn) else turn
    parts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    line = []
    for action in [each for part in parts for each in read_actions(state, part)]:
        line.append(action)
        before, state = state, state.apply(action)
        if is_final(before, state):
            break
    if not line:
        raise ValueError(f"{argument}: a turn needs at least one action")
    return tuple(line)


def _ranking(state: State, budget: int, favoured: Sequence[Plan], extra: Sequence[Plan]) -> Work[list[Turn]]:
    searches = _Ranking(state, favoured, extra)
    yield from searches.begin()
    turns = yield from searches.turns(budget)
    yield from searches.release()
    return turns


class _Ranking:
    """The search behind a ranking, on what the mover knows.

    At a real table, a line may show what an unknown card is. The first favoured line shows it for all; any
    line that takes the cards for something else is judged apart, with no look at later turns.
    """

    def __init__(self, state: State, favoured: Sequence[Plan], extra: Sequence[Plan]) -> None:
        def knowledge(known: State, line: Plan) -> State:
            return concealed(with_hindsight(known, line) if known.real_table else known, (state.current,))

        self.mover = state.current
        self.search = Search(calibrated_network(), knowledge(state, next(iter(favoured), ())))
        self.favoured: list[Plan] = []
        self.extra: list[Plan] = []
        self.apart: dict[Plan, State] = {}
        self.values: dict[Plan, Value] = {}
        for lines, kept in ((favoured, self.favoured), (extra, self.extra)):
            for line in lines:
                if state.real_table and not _is_legal(self.search.graph.origin, line):
                    self.apart[line] = knowledge(state, line)
                else:
                    kept.append(line)

    def begin(self) -> Work[None]:
        yield from self.search.begin(self.favoured, self.extra)
        for line, known in self.apart.items():
            graph = TableGraph(known, THOROUGH)
            node = yield from graph.after(known, line)
            yield from assign_values(self.search.network, [graph])
            self.values[line] = node.value
            yield from graph.release()

    def turns(self, budget: int) -> Work[list[Turn]]:
        """Returns the turns, best first, once the search has spent this budget."""
        yield from self.search.deepen(budget)
        found = [*self.values.items(), *((line, node.value) for line, node in self.search.lines.items())]
        keys = np.empty((2, len(found)))
        for index, (line, value) in enumerate(found):
            keys[:, index] = len(line), -worth(value, self.mover)  # the last decides first
            yield 0.5
        turns: list[Turn] = []
        for index in np.lexsort(keys).tolist():
            line, value = found[index]
            chances = tuple(round(chance, DECIMALS) for chance in chances_of(value))
            if turns and chances[self.mover] > turns[-1].value:
                chances = turns[-1].chances  # it is slower, and gains too little to be told apart
            turns.append(Turn(line, chances[self.mover], max(0.0, turns_of(value)[self.mover]), chances))
            yield 1
        return turns

    def release(self) -> Work[None]:
        return self.search.release()


def _is_legal(state: State, line: Plan) -> bool:
    for action in line:
        if state.refusal(action):
            return False
        state = state.apply(action)
    return True

"""Analysing one position ever more deeply: each seat's chance, the best few turns, and what follows them."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field

from ..bots import Turn
from ..bots.judgement import deepening
from ..engine import Action, State
from ..engine.hands import concealed, with_hindsight
from ..game.thinking import SlicedSearch
from .contrast import Gist, best_by_place, gist_of, leaders
from .plans import TurnPlan, next_own_turn, plan_turn
from .verdicts import chances_in

TURNS_AHEAD = 3
_GISTS_IN_A_SLICE = 60

Actions = tuple[Action, ...]


@dataclass(frozen=True)
class Candidate:
    """A turn with its `plan` to the end, and the mover's `later` turns if the rivals stand still."""

    turn: Turn
    plan: TurnPlan
    later: tuple[TurnPlan, ...]


@dataclass(frozen=True)
class Findings:
    """What a search of `budget` makes of a `state`, which holds only what the player to act can know.

    The turn that was `played` may be one of the `best`. Where nobody is to choose, there are only `chances`.
    """

    state: State
    budget: int
    chances: tuple[float, ...]
    best: tuple[Candidate, ...] = ()
    played: Candidate | None = None
    places: dict[int, float] = field(default_factory=dict)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """The best turns, with the one that was played where its value puts it."""
        if self.played is None or self.played in self.best:
            return self.best
        ahead = sum(each.turn.value >= self.played.turn.value for each in self.best)
        return (*self.best[:ahead], self.played, *self.best[ahead:])


def as_the_mover_knew_it(state: State, played: Actions = ()) -> State:
    """Hides the rivals' hands, and names the unknown cards of a real table that the mover went on to play."""
    if state.phase in ("show", "over"):  # the hands are laid open
        return state
    return concealed(with_hindsight(state, played), (state.current,))


def findings_of(
    state: State, budgets: Sequence[int], count: int, played: Actions = (), *, is_hurried: bool = False
) -> Iterator[Findings | None]:
    """Yields `None` between slices, and findings with up to `count` best turns for each budget in turn.

    `played` is judged too, however bad it is. If `is_hurried`, the first findings have no later turns.
    """
    state = as_the_mover_knew_it(state, played)
    if state.is_chance or not state.legal_actions():
        yield Findings(state, budgets[-1], (yield from chances_in(state)))
        return
    study, reached = _Study(state, count, played), enumerate(budgets)
    for turns in deepening(state, budgets, [played] if played else []):
        if turns is None:
            yield None
        else:
            index, budget = next(reached)
            yield (yield from study.findings(turns, budget, looks_ahead=index > 0 or not is_hurried))


def next_findings(search: Iterator[Findings | None]) -> SlicedSearch[Findings]:
    """Takes a search of `findings_of` on by one budget."""
    while (findings := next(search)) is None:
        yield
    return findings


class _Study:
    """Keeps what is the same at every depth: each turn's gist and its plans."""

    def __init__(self, state: State, count: int, played: Actions) -> None:
        self._state, self._count, self._played = state, count, played
        self._gists: dict[Actions, Gist] = {}
        self._plans: dict[Actions, TurnPlan] = {}
        self._later: dict[Actions, tuple[TurnPlan, ...]] = {}

    def findings(self, turns: list[Turn], budget: int, *, looks_ahead: bool) -> SlicedSearch[Findings]:
        played = next((turn for turn in turns if turn.actions == self._played), None)
        if played:  # it stands for the turns that are worth just as much, such as its own in another order
            worth = [(turn.value, turn.turns_left) for turn in turns]
            turns.remove(played)
            turns.insert(worth.index((played.value, played.turns_left)), played)
        ranked = yield from self._with_gists(turns)
        best = []
        for turn in leaders(ranked)[: self._count]:
            best.append((yield from self._candidate(turn, looks_ahead)))
        own = (yield from self._candidate(played, looks_ahead)) if played else None
        return Findings(self._state, budget, turns[0].chances, tuple(best), own, best_by_place(ranked))

    def _with_gists(self, turns: list[Turn]) -> SlicedSearch[list[tuple[Turn, Gist]]]:
        for turn in turns:
            if turn.actions not in self._gists:
                self._gists[turn.actions] = gist_of(self._state, turn.actions)
                if len(self._gists) % _GISTS_IN_A_SLICE == 0:
                    yield
        return [(turn, self._gists[turn.actions]) for turn in turns]

    def _candidate(self, turn: Turn, looks_ahead: bool) -> SlicedSearch[Candidate]:
        actions = turn.actions
        if actions not in self._plans:
            self._plans[actions] = yield from plan_turn(self._state, actions)
        if looks_ahead and actions not in self._later:
            self._later[actions] = yield from _later_turns(self._plans[actions])
        return Candidate(turn, self._plans[actions], self._later.get(actions, ()))


def _later_turns(plan: TurnPlan) -> Generator[None, None, tuple[TurnPlan, ...]]:
    seat, later = plan.start.current, list[TurnPlan]()
    while len(later) < TURNS_AHEAD and not plan.end.is_last_round:
        plan = yield from plan_turn(next_own_turn(plan.end, seat))
        later.append(plan)
    return tuple(later)

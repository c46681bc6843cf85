"""Reviewing a line turn by turn, with no turn judged twice: what is found is kept beside the game."""

import json
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cached_property, reduce
from hashlib import sha256

from ..bots.identity import judge_name
from ..bots.judgement import BUDGET
from ..engine import State, notation
from ..engine.state import read_actions
from ..game import Step
from ..game.tree import Node
from ..record.review_file import KeptDecision, KeptTurn, KeptTurns, KeptVerdict, ReviewFile
from .grading import Decision, GradedGame, GradedTurn, decisions_in, turns_in
from .hindsight import in_hindsight
from .mistakes import KINDS
from .verdicts import METHOD, Chances, TurnJudge, chances_in

_SAVES = 8  # in the course of a review, so that little is lost if it is dropped


class LineReview:
    """The review of one line, of any seats. It reads and writes `file`, if it is given one.

    `found` is what an earlier review has found. A turn is known by its own states and steps, so the turns
    that two lines share are judged once, and a game that has changed gets no stale verdict.
    """

    def __init__(
        self,
        line: Sequence[Node],
        file: ReviewFile | None,
        budget: int = BUDGET,
        found: KeptTurns | None = None,
    ) -> None:
        self.line, self.found = tuple(line), dict(found or {})
        self._file, self._budget = file, budget

    def kept(self, seats: Iterable[int]) -> GradedGame | None:
        """Returns the review of these seats if all of it is at hand. It judges nothing."""
        self._read()
        seats, chances, turns = frozenset(seats), list[Chances](), list[GradedTurn]()
        for number, steps in enumerate(turns_in(self.line), 1):
            rows, turn = self._recalled(number, steps, self._key(steps))
            if rows is None or (turn is None and steps[0].seat in seats):
                return None
            chances[-1:] = rows
            turns += [turn] if turn and turn.seat in seats else []
        return self._report(seats, chances, turns) if chances else None

    def grading(
        self, seats: Iterable[int], after_turn: Callable[[GradedGame], object] = lambda _: None
    ) -> Generator[None, None, GradedGame]:
        """Grades the turns of these seats, and charts everybody's. Yields between slices.

        `after_turn` is given the review so far after each turn of the line.
        """
        self._read()
        seats, chances, turns = frozenset(seats), list[Chances](), list[GradedTurn]()
        all_turns, unsaved = turns_in(self.line), KeptTurns()
        for number, steps in enumerate(all_turns, 1):
            key, judge = self._key(steps), TurnJudge(steps, self._states, self._budget)
            rows, turn = self._recalled(number, steps, key)
            is_wanted = steps[0].seat in seats
            if rows is None or (turn is None and is_wanted):
                rows = rows or (yield from judge.chart(chances[-1] if chances else None))
                turn = (yield from judge.grade(number)) if is_wanted else None
                self.found[key] = unsaved[key] = KeptTurn(rows, _as_kept(turn) if turn else None)
            chances[-1:] = rows
            turns += [turn] if turn and is_wanted else []
            if (
                unsaved
                and self._file
                and (len(unsaved) > len(all_turns) / _SAVES or number == len(all_turns))
            ):
                self._file.add(judge_name(), unsaved)
                unsaved = {}
            after_turn(self._report(seats, chances, turns))
            yield
        return self._report(seats, chances or [(yield from chances_in(self._states[0]))], turns)

    @cached_property
    def _states(self) -> list[State]:
        return in_hindsight(self.line)

    def _read(self) -> None:
        if self._file:
            self.found = self._file.read(judge_name()) | self.found

    def _report(self, seats: frozenset[int], chances: list[Chances], turns: list[GradedTurn]) -> GradedGame:
        return GradedGame(judge_name(), seats, self.line, tuple(chances), tuple(turns))

    def _key(self, steps: tuple[Step, ...]) -> str:
        """Returns a digest of all that a turn's figures depend on, apart from the judge."""
        ends = [self._states[number].to_dict() for number in (steps[0].number - 1, steps[-1].number)]
        judged = [METHOD, self._budget, ends, [str(step) for step in steps]]
        return sha256(json.dumps(judged, sort_keys=True).encode()).hexdigest()[:24]

    def _recalled(
        self, number: int, steps: tuple[Step, ...], key: str
    ) -> tuple[tuple[Chances, ...] | None, GradedTurn | None]:
        """Returns the chances and the grade that are known of a turn. What does not fit it is not known."""
        kept, players = self.found.get(key), len(steps[0].state.players)
        if kept is None or [len(row) for row in kept.chances] != [players] * (len(steps) + 1):
            return None, None
        try:
            return kept.chances, self._from_kept(number, steps, kept.verdict) if kept.verdict else None
        except ValueError:
            return None, None

    def _from_kept(self, number: int, steps: tuple[Step, ...], verdict: KeptVerdict) -> GradedTurn:
        """Raises `ValueError` if the verdict cannot be this turn's."""
        decisions = []
        for run, kept in zip(decisions_in(steps), verdict.decisions, strict=True):
            state, played = self._states[run[0].number - 1], tuple(step.action for step in run)
            best = tuple(read_actions(state, kept.best))
            reduce(State.apply, best, state)
            decisions.append(Decision(run[0].parent, state, played, best, kept.loss, kept.margin))
        kind = None if verdict.kind is None else KINDS[KINDS.index(verdict.kind)]
        return GradedTurn(number, steps, tuple(decisions), verdict.luck, kind)


def _as_kept(turn: GradedTurn) -> KeptVerdict:
    decisions = (KeptDecision(notation.write(each.best), each.loss, each.margin) for each in turn.decisions)
    return KeptVerdict(tuple(decisions), turn.luck, turn.kind)

"""`review`: a game's winning chances, graded turns, luck and key moments."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import pandas as pd
from tqdm.auto import tqdm

from ..bots.judgement import BUDGET, MOST_POSITIONS
from ..engine import checks
from ..engine.hands import concealed
from ..game import Game, seats
from ..game.thinking import run_to_end
from ..locales import check_language
from ..record.files import GameOrPath, as_game
from . import review_display
from .grading import GRADES, GradedGame, GradedTurn, grade_game, turns_in
from .instructions import instructions
from .plans import TurnPlan, plan_turn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..drawing.picture import Picture

_TURNS: dict[str, Any] = {
    **dict.fromkeys(("turn", "round", "seat"), "int64"),
    "player": "string",
    "step": "int64",
    "played": "string",
    "grade": pd.CategoricalDtype(list(GRADES), ordered=True),
    "flagged": "bool",
    **dict.fromkeys(("loss", "luck", "before", "after"), "float64"),
    "better": "string",
}


def review(game: GameOrPath, *, lang: str = "en", budget: int = BUDGET, progress: bool = True) -> Review:
    """Goes through the current line of a game, or of a saved one, with the expert.

    `budget` is the expert's thought on a doubtful turn, as in `bots.rank_turns`.
    """
    check_language(lang)
    checks.number("budget", budget, 0, MOST_POSITIONS)
    game = as_game(game).branch(-1)
    line = game.tree.line
    with tqdm(total=len(turns_in(line)), unit="turn", disable=not progress, leave=False) as bar:
        report = run_to_end(grade_game(line, budget, bar.update))
    return Review(game, report, lang)


@dataclass(frozen=True)
class Moment:
    """A decision that mattered, made after `step` steps. `better` is empty if it was made well.

    `played` and `better` are notation, up to the next chance step. `advice` says `better` in words, and goes
    on past a roll that only moves a neutral merchant, the governor or the smuggler.
    """

    round: int
    seat: int
    player: str
    step: int
    grade: str
    loss: float
    played: str
    better: str
    advice: str = field(repr=False)
    _game: Game = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)
    _plan: TurnPlan = field(repr=False, compare=False)

    def try_again(self) -> Game:
        """Returns a new game that stands just before the decision, for `play`."""
        return self._game.branch(self.step)

    def show_better(self) -> Picture:
        """Draws the board before the decision, with an arrow for the way that the expert would go."""
        way = [self._plan.start.players[self.seat].merchant, *self._plan.destinations()]
        arrows = [(start, end) for start, end in pairwise(way) if start != end]
        return self.try_again().picture(lang=self._lang, highlight=way[-1:], arrows=arrows)


class Review:
    """What `review` found. Chances, losses and luck are shares of a win, from 0 to 1."""

    def __init__(self, game: Game, report: GradedGame, lang: str) -> None:
        self._game, self._report, self._lang = game, report, lang
        self._names = seats.names(game.players, lang)

    @property
    def turns(self) -> pd.DataFrame:
        """A row for each turn: what was played, its grade, the chance that it gave away, and its luck."""
        return pd.DataFrame(map(self._row, self._report.turns), columns=list(_TURNS)).astype(_TURNS)

    @property
    def chances(self) -> pd.DataFrame:
        """Each seat's chance of winning: a row for each step, and a column for each seat."""
        return pd.DataFrame(list(self._report.chances)).rename_axis(index="step", columns="seat")

    @property
    def seats(self) -> pd.DataFrame:
        """A row for each seat, with its losses and its luck summed apart, and its turns counted by grade."""
        turns, index = self.turns, pd.RangeIndex(len(self._names), name="seat")
        sums = turns.groupby("seat")[["loss", "luck"]].sum().reindex(index, fill_value=0)
        counts = {grade: turns[turns["grade"] == grade].groupby("seat").size() for grade in GRADES}
        grades = pd.DataFrame(counts).reindex(index).fillna(0).astype("int64")
        return pd.DataFrame({"player": self._names}, index, dtype="string").join([sums, grades])

    @property
    def moments(self) -> tuple[Moment, ...]:
        """Up to three for each person at the table, weightiest first; among bots alone, for each seat."""
        return self._moments

    @cached_property
    def _moments(self) -> tuple[Moment, ...]:
        everybody = range(len(self._names))
        people = [seat for seat in everybody if self._game.players[seat].bot is None]
        return tuple(
            self._moment(turn) for seat in people or everybody for turn in self._report.moments(seat)
        )

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots each seat's chance of winning over time, with its slips marked."""
        return review_display.plot_chances(self._report, self._names, self._lang, ax)

    def _row(self, turn: GradedTurn) -> tuple[object, ...]:
        start, end = turn.steps[0].number - 1, turn.steps[-1].number
        before, after = (self._report.chances[step][turn.seat] for step in (start, end))
        who = turn.number, turn.round, turn.seat, self._names[turn.seat]
        verdict = turn.grade, turn.is_flagged, turn.loss, turn.luck, before, after
        better = _notation(turn.key_decision.best) if turn.is_flagged else None
        return *who, start, _notation(turn.steps), *verdict, better

    def _moment(self, turn: GradedTurn) -> Moment:
        decision = turn.key_decision
        best = decision.best if turn.is_flagged else ()
        plan = run_to_end(plan_turn(concealed(decision.node.state, (turn.seat,)), best or decision.played))
        return Moment(
            round=turn.round,
            seat=turn.seat,
            player=self._names[turn.seat],
            step=decision.node.number,
            grade=turn.grade,
            loss=turn.loss,
            played=_notation(decision.played),
            better=_notation(best),
            advice=instructions(plan.plays, self._lang, self._names) if best else "",
            _game=self._game,
            _lang=self._lang,
            _plan=plan,
        )

    def __repr__(self) -> str:
        turns = self._report.turns
        return f"<Review of {len(turns)} turns, {sum(turn.is_flagged for turn in turns)} flagged>"

    def _repr_html_(self) -> str:
        return review_display.as_html(self, self._lang)


def _notation(steps: tuple[object, ...]) -> str:
    return ", ".join(map(str, steps))

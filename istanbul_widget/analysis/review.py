"""`review`: a game's winning chances, graded turns, luck and key moments."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import fsum
from os import PathLike
from typing import TYPE_CHECKING, Any

from tqdm.auto import tqdm

from ..bots.judgement import BUDGET, MOST_POSITIONS
from ..engine import checks, notation
from ..engine.hands import concealed
from ..game import Game, seats
from ..game.thinking import run_to_end
from ..locales import check_language
from ..record.files import GameOrPath, as_game
from ..record.library import autosave_library
from . import review_display
from .grading import GRADES, GradedGame, GradedTurn, turns_in
from .instructions import instructions
from .mistakes import KINDS
from .plans import TurnPlan, plan_turn
from .review_notes import caveats, knowledge
from .reviewing import LineReview

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from ..drawing.picture import Picture

_TURNS: dict[str, Any] = {
    **dict.fromkeys(("turn", "round", "seat"), "int64"),
    "player": "string",
    "step": "int64",
    "played": "string",
    "grade": "object",
    "flagged": "bool",
    **dict.fromkeys(("loss", "luck", "before", "after"), "float64"),
    "better": "string",
    "kind": "object",
}


def review(
    game: GameOrPath,
    *,
    lang: str = "en",
    budget: int = BUDGET,
    progress: bool = True,
    seat: int | str | None = None,
) -> Review:
    """Goes through the current line of a game, or of a saved one, with the strongest bot as its judge.

    With `seat`, a number or a name, only that player's turns are graded. `budget` is the judge's thought on a
    doubtful turn, as in `bots.rank_turns`. The review of a game of the library is kept beside it.
    """
    check_language(lang)
    budget = checks.number("budget", budget, 0, MOST_POSITIONS)
    library = autosave_library()
    original = library.open_path(game) if library and isinstance(game, (str, PathLike)) else as_game(game)
    game = original.branch(-1)
    graded = range(len(game.players)) if seat is None else [_seat_number(game, seat)]
    work = LineReview(game.tree.line, library.review_file(original) if library else None, budget)
    is_quiet = not checks.flag("progress", progress)
    with tqdm(total=len(turns_in(work.line)), unit="turn", disable=is_quiet, leave=False) as bar:
        report = run_to_end(work.grading(graded, lambda _: bar.update()))
    return Review(game, report, lang)


def _seat_number(game: Game, seat: int | str) -> int:
    if not isinstance(seat, str):
        return checks.number("seat", seat, 0, len(game.players) - 1)
    name = checks.choice("seat", seat, game.names)
    if game.names.count(name) > 1:
        raise ValueError(f"seat: several players are called {checks.brief(name)}; give the seat's number")
    return game.names.index(name)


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
        """Draws the board before the decision, with an arrow for the way that the judge would go."""
        way = [self._plan.start.players[self.seat].merchant, *self._plan.destinations()]
        arrows = [(start, end) for start, end in pairwise(way) if start != end]
        return self.try_again().picture(lang=self._lang, highlight=way[-1:], arrows=arrows)


class Review:
    """What `review` found. Chances, losses and luck are shares of a win, from 0 to 1."""

    def __init__(self, game: Game, report: GradedGame, lang: str) -> None:
        self._game, self._report, self._lang = game, report, lang
        self._names = seats.names(game.players, lang)

    @property
    def judge(self) -> str:
        """The judge's name: a level of the bots, and a digest of its weights."""
        return self._report.judge

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that say what the figures rest on, and any reason to doubt them in this game."""
        return knowledge(self._report, self._lang), *caveats(self._report, self._lang)

    @property
    def turns(self) -> pd.DataFrame:
        """A row for each turn: what was played, its grade, the chance that it gave away, and its luck."""
        import pandas as pd

        grades, kinds = pd.CategoricalDtype(list(GRADES), ordered=True), pd.CategoricalDtype(list(KINDS))
        table = pd.DataFrame(map(self._row, self._report.turns), columns=list(_TURNS))
        types: dict[str, Any] = {**_TURNS, "grade": grades, "kind": kinds}
        return table.astype(types)

    @property
    def chances(self) -> pd.DataFrame:
        """Each seat's chance of winning: a row for each step, and a column for each seat."""
        import pandas as pd

        return pd.DataFrame(list(self._report.chances)).rename_axis(index="step", columns="seat")

    @property
    def seats(self) -> pd.DataFrame:
        """A row for each reviewed seat: its losses and its luck summed apart, and its turns by grade."""
        import pandas as pd

        rows = self._seat_rows()
        table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="seat"))
        table["player"] = table["player"].astype("string")
        return table

    def _seat_rows(self) -> dict[int, dict[str, Any]]:
        rows: dict[int, dict[str, Any]] = {}
        for seat in sorted(self._report.seats):
            turns = self._report.turns_of(seat)
            counts: dict[str, int] = {grade: sum(turn.grade == grade for turn in turns) for grade in GRADES}
            rows[seat] = {
                "player": self._names[seat],
                "loss": fsum(turn.loss for turn in turns),
                "luck": fsum(turn.luck for turn in turns),
                **counts,
            }
        return rows

    @property
    def moments(self) -> tuple[Moment, ...]:
        """Up to three for each person at the table, weightiest first; among bots alone, for each seat."""
        return self._moments

    @cached_property
    def _moments(self) -> tuple[Moment, ...]:
        everybody = sorted(self._report.seats)
        people = [seat for seat in everybody if self._game.players[seat].bot is None]
        return tuple(
            self._moment(turn) for seat in people or everybody for turn in self._report.moments(seat)
        )

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots each seat's chance of winning over time, with its slips marked."""
        from .review_plot import plot_chances

        return plot_chances(self._report, self._names, self._lang, ax)

    def _row(self, turn: GradedTurn) -> tuple[object, ...]:
        who = turn.number, turn.round, turn.seat, self._names[turn.seat]
        verdict = turn.grade, turn.is_flagged, turn.loss, turn.luck, *self._report.change(turn)
        better = notation.write(turn.key_decision.best) if turn.is_flagged else None
        return *who, turn.steps[0].number - 1, notation.write(turn.steps), *verdict, better, turn.kind

    def _moment(self, turn: GradedTurn) -> Moment:
        decision = turn.key_decision
        best = decision.best if turn.is_flagged else ()
        plan = run_to_end(plan_turn(concealed(decision.state, (turn.seat,)), best or decision.played))
        return Moment(
            round=turn.round,
            seat=turn.seat,
            player=self._names[turn.seat],
            step=decision.node.number,
            grade=turn.grade,
            loss=turn.loss,
            played=notation.write(decision.played),
            better=notation.write(best),
            advice=instructions(plan.plays, self._lang, self._names) if best else "",
            _game=self._game,
            _lang=self._lang,
            _plan=plan,
        )

    def __repr__(self) -> str:
        turns = self._report.turns
        found = f"{len(turns)} turns, {sum(turn.is_flagged for turn in turns)} flagged, by {self.judge}"
        return f"<Review of {'. '.join([found, *caveats(self._report, self._lang)])}>"

    def _repr_html_(self) -> str:
        return review_display.as_html(self, self._lang)

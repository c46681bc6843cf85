"""`analyze`: the best turns of one position, and each seat's chance."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd

from ..bots.judgement import BUDGET, MOST_POSITIONS
from ..drawing.picture import Picture, picture
from ..engine import State, checks
from ..engine.words import seat_name
from ..game import Game, seats
from ..game.thinking import run_to_end
from ..locales import check_language
from ..record.files import GameOrPath, as_game
from . import analyze_display
from .findings import Candidate, Findings, findings_of, next_findings
from .instructions import instructions
from .routes import last_stop, legs, percent, route_in_words

MOST_TURNS = 100

_TURNS: dict[str, Any] = {
    "turn": "string",
    **dict.fromkeys(("value", "loss"), "float64"),
    "place": "int64",
    **dict.fromkeys(("text", "then"), "string"),
}


def analyze(state: State | GameOrPath, *, lang: str = "en", budget: int = BUDGET, count: int = 5) -> Analysis:
    """Finds up to `count` really different best turns of a position, or of a game as it stands.

    It rests on what the player to act can know. `budget` is the depth of thought, as in `bots.rank_turns`.
    """
    check_language(lang)
    budget = checks.number("budget", budget, 0, MOST_POSITIONS)
    count = checks.number("count", count, 1, MOST_TURNS)
    if isinstance(state, State):
        names = tuple(seat_name(lang, seat) for seat in range(len(state.players)))
    elif isinstance(state, Game | str | PathLike):
        game = as_game(state)
        state, names = game.state, seats.names(game.players, lang)
    else:
        raise ValueError(f"state: expected a State, a Game or a saved game's path, not {checks.brief(state)}")
    return Analysis(run_to_end(next_findings(findings_of(state, [budget], count))), names, lang)


class Analysis:
    """What `analyze` found. Values, losses and chances are shares of a win, from 0 to 1."""

    def __init__(self, findings: Findings, names: Sequence[str], lang: str) -> None:
        self._findings, self._names, self._lang = findings, names, lang

    @property
    def turns(self) -> pd.DataFrame:
        """A row for each turn, best first. There is none while chance is to act, nor after the end."""
        return pd.DataFrame(map(self._row, self._findings.best), columns=list(_TURNS)).astype(_TURNS)

    @property
    def chances(self) -> pd.Series[float]:
        """Each seat's chance of winning, if the best turn is played."""
        return pd.Series(self._findings.chances, name="chance", dtype="float64").rename_axis("seat")

    @property
    def places(self) -> pd.Series[float]:
        """The value of the best turn to each place that can be gone to next, best first."""
        values = self._findings.places
        index = pd.Index(list(values), dtype="int64", name="place")
        return pd.Series(list(values.values()), index, name="value", dtype="float64")

    def picture(self) -> Picture:
        """Draws the board as the player to act sees it, with an arrow for each turn and the best outlined."""
        plans = [each.plan for each in self._findings.best]
        return picture(
            self._findings.state,
            names=self._names,
            lang=self._lang,
            highlight=[last_stop(plan) for plan in plans[:1]],
            arrows=list(dict.fromkeys(leg for plan in plans for leg in legs(plan))),
        )

    def _row(self, candidate: Candidate) -> tuple[object, ...]:
        turn, plan = candidate.turn, candidate.plan
        loss = self._findings.best[0].turn.value - turn.value
        words = instructions(plan.plays, self._lang, self._names), route_in_words(candidate.later, self._lang)
        return str(turn), turn.value, loss, last_stop(plan), *words

    def __repr__(self) -> str:
        chances = zip(self._names, self._findings.chances, strict=True)
        turns = "".join(f"\n  {each.turn.value:6.1%}  {each.turn}" for each in self._findings.best)
        return f"<Analysis: {', '.join(f'{name} {percent(chance)}' for name, chance in chances)}{turns}>"

    def _repr_html_(self) -> str:
        return analyze_display.as_html(self._findings, self.picture(), self._names, self._lang)

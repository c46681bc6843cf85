"""`career`: one player's games as tables and plots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import pandas as pd
from tqdm.auto import tqdm

from ... import _lazy
from ..._help import plain_signature
from ...bots.judgement import BUDGET, MOST_POSITIONS
from ...engine import checks, notation
from ...game import seats
from ...locales import check_language, say
from ...record.files import GameOrPath
from ..grading import GRADES
from ..mistakes import KINDS
from . import display
from .records import RUBY_SOURCES, Record, Slip, habits, puzzles
from .sources import chosen_player, finished_in_library, reviewed, sources_of
from .words import summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GAMES: dict[str, Any] = {
    "path": "string",
    "date": "datetime64[us, UTC]",
    "players": "string",
    **dict.fromkeys(("seat", "rounds", "rubies"), "int64"),
    "rank": "Int64",
    "won": "boolean",
    **dict.fromkeys(("turns", "mistakes"), "int64"),
    **dict.fromkeys(("loss_per_turn", "luck"), "float64"),
}
_RUBIES: dict[str, Any] = {
    **dict.fromkeys(("game", "ruby", "round"), "int64"),
    "source": pd.CategoricalDtype(list(RUBY_SOURCES)),
    "won": "boolean",
}
_MISTAKES: dict[str, Any] = {
    **dict.fromkeys(("game", "round", "step"), "int64"),
    "kind": pd.CategoricalDtype(list(KINDS)),
    "grade": pd.CategoricalDtype(list(GRADES), ordered=True),
    "loss": "float64",
    **dict.fromkeys(("played", "better"), "string"),
}
_HABITS: dict[str, Any] = {"kind": "string", "times": "int64", "games": "int64", "loss_per_game": "float64"}


@plain_signature
def career(
    games: GameOrPath | Iterable[GameOrPath] | pd.DataFrame | None = None,
    *,
    player: str | int | None = None,
    lang: str = "en",
    budget: int = BUDGET,
    progress: bool = True,
) -> Career:
    """Reviews one player's turns in many games, and sets the results side by side.

    `games` are games, paths, a folder or rows of `library()`; by default, the library's finished games.
    `player` is a name or a seat; by default, the person who is in most of them. `budget` is as in `review`.
    A review takes some seconds, and is kept for a game of the library.
    """
    check_language(lang)
    budget, progress = checks.number("budget", budget, 0, MOST_POSITIONS), checks.flag("progress", progress)
    sources = finished_in_library() if games is None else sources_of(games)
    name, seat_in = chosen_player(player, sources, lang)
    theirs = [(source, seat) for source in sources if (seat := seat_in(source.players)) is not None]
    shown = tqdm(theirs, unit="game", disable=not progress, leave=False)
    return Career(name, [reviewed(source, seat, budget) for source, seat in shown], lang)


class Career:
    """What `career` found. Loss and luck are shares of a win. The tables join on `game`, counted from 0."""

    def __init__(self, player: str, records: Sequence[Record], lang: str) -> None:
        self._player, self._records, self._lang = player, records, lang

    @property
    def player(self) -> str:
        """Whose games these are."""
        return self._player

    @property
    def games(self) -> pd.DataFrame:
        """A row for each game, the oldest first: its result, the loss in a turn, and the luck in all."""
        frame = pd.DataFrame(map(self._game_row, self._records), columns=list(_GAMES), dtype=object)
        frame["date"] = pd.to_datetime(frame["date"], utc=True)
        frame = frame.astype(_GAMES).rename_axis("game")
        return frame.assign(date=frame["date"].dt.tz_convert(datetime.now().astimezone().tzinfo))

    @property
    def rubies(self) -> pd.DataFrame:
        """A row for each ruby: which of its game it was, its round, and where it came from."""
        rows = [
            (game, number, *ruby, _has_won(record))
            for game, record in enumerate(self._records)
            for number, ruby in enumerate(record.rubies, 1)
        ]
        return _frame(rows, _RUBIES)

    @property
    def mistakes(self) -> pd.DataFrame:
        """A row for each flagged turn: its kind and loss, what was played after `step`, and a better way."""
        rows = [
            (game, slip.state.round, slip.step, slip.kind, slip.grade, slip.loss, *_ways(slip))
            for game, record in enumerate(self._records)
            for slip in record.slips
        ]
        return _frame(rows, _MISTAKES)

    @property
    def habits(self) -> pd.DataFrame:
        """A row for each kind of mistake, the costliest first: how often, in how many games, its loss."""
        rows = [(*habit[:3], habit.loss / len(self._records)) for habit in habits(self._records)]
        return _frame(rows, _HABITS).set_index("kind")

    def plot(self, what: str = "loss", *, ax: Axes | None = None) -> Axes:
        """Plots `"results"`, `"loss"` or `"luck"` from game to game, or the `"rubies"` or the `"habits"`."""
        return display.plot(checks.name("what", what, display.PLOTS), self._records, self._lang, ax)

    def practise(self, kind: str | None = None) -> object:
        """Returns a board that sets the mistakes as puzzles, the latest first; or only those of one kind."""
        found = puzzles(self._records, None if kind is None else checks.name("kind", kind, KINDS))
        if not found:
            raise ValueError("These games hold no such mistake to practise")
        return _lazy.practice_board(found, self._lang)

    def _game_row(self, record: Record) -> tuple[object, ...]:
        names = say(self._lang, "names.comma").join(seats.names(record.players, self._lang))
        result = record.seat, record.rounds, len(record.rubies), record.rank, _has_won(record)
        form = record.form and (
            record.form.turns,
            len(record.slips),
            record.form.loss_per_turn,
            record.form.luck,
        )
        return record.source, record.date, names, *result, *(form or ())

    def __repr__(self) -> str:
        return f"<Career of {self._player}: {summary(self._records, 'en')}>"

    def _repr_html_(self) -> str:
        return display.as_html(self._player, self._records, self._lang)


def _ways(slip: Slip) -> list[str]:
    return [notation.write(actions) for actions in (slip.played, slip.better)]


def _has_won(record: Record) -> bool | None:
    return None if record.rank is None else record.rank == 1


def _frame(rows: Sequence[tuple[object, ...]], columns: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(columns), dtype=object).astype(columns)

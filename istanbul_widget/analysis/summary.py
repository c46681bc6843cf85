"""Win rates with confidence intervals, from the rows that `simulate` gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import pandas as pd
from numpy.typing import NDArray

from .._help import plain_signature
from ..bots.rows import read_rows
from ..engine import checks
from .html import NO_MATH

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_REQUIRED_COLUMNS = ("game", "seat", "bot", "points", "rubies", "rounds", "shared", "finished")
# Rows of several runs may be joined, so the game's number alone does not tell games apart.
_GAME_COLUMNS = ("game", "seed", "layout", "rules", "start", "record")
_PERCENT = "{:.1%}".format
_FORMATS = {"win_rate": _PERCENT, "low": _PERCENT, "high": _PERCENT, "rubies": "{:.2f}".format}


@plain_signature
def win_rates(rows: pd.DataFrame, by: str | Sequence[str] = "bot", confidence: float = 0.95) -> pd.DataFrame:
    """Returns each group's `games`, `win_rate`, its Wilson interval from `low` to `high`, and mean `rubies`.

    A shared win is split among the winners, and nobody wins an unfinished game. Seats of one game are not
    independent, so a group that fills several of them counts that game once, with their mean.
    """
    groups = list(by) if isinstance(by, Iterable) and not isinstance(by, str) else [by]
    rows = _read(rows, groups)
    if not isinstance(confidence, Real) or not 0 < confidence < 1:
        raise ValueError(f"confidence: expected a number between 0 and 1, not {checks.brief(confidence)}")
    per_game = rows.groupby([*groups, _game_keys(rows)], observed=True)[["points", "rubies"]].mean()
    grouped = per_game.groupby(level=groups, observed=True)
    games, rate = grouped.size(), grouped["points"].mean()
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (games * rate + z**2 / 2) / (games + z**2)
    reach = z * (games * rate * (1 - rate) + z**2 / 4) ** 0.5 / (games + z**2)
    low, high = (centre - reach).clip(0, rate), (centre + reach).clip(rate, 1)
    columns = {"games": games, "win_rate": rate, "low": low, "high": high, "rubies": grouped["rubies"].mean()}
    return pd.DataFrame(columns)


@dataclass(frozen=True, repr=False, eq=False)
class Summary:
    """Win rates by bot and by seat.

    `shared` and `unfinished` count games; `rounds` is the mean length of the finished ones.
    """

    by_bot: pd.DataFrame
    by_seat: pd.DataFrame
    games: int
    shared: int
    unfinished: int
    rounds: float
    confidence: float

    def plot(self, by: str = "bot", *, ax: "Axes | None" = None, lang: str = "en") -> "Axes":
        """Plots the win rates by `"bot"` or by `"seat"`, each with its interval, beside an even share."""
        from matplotlib.ticker import PercentFormatter

        from ..drawing.palette import INK, MUTED, RIBBON_COLORS, SEAT_COLORS
        from .chart import Chart, as_label

        by = checks.name("by", by, ("bot", "seat"))
        rates = self.by_bot if by == "bot" else self.by_seat
        chart = Chart(ax, lang, size=(6.4, 1.4 + 0.45 * len(rates)))
        labels = [as_label(name) if by == "bot" else chart.say("seat", seat=name) for name in rates.index]
        colors = RIBBON_COLORS["lira"] if by == "bot" else [SEAT_COLORS[seat] for seat in rates.index]
        rate, places = rates["win_rate"], range(len(rates))
        errors = [rate - rates["low"], rates["high"] - rate]
        chart.ax.barh(places, rate, 0.6, color=colors, alpha=0.7, xerr=errors, ecolor=INK, capsize=4)
        chart.ax.axvline(1 / (self.by_seat.index.max() + 1), color=MUTED, linestyle=":", linewidth=1)
        chart.ax.set_yticks(places, labels)
        chart.ax.set(xlim=(0, 1.01), ylim=(len(rates) - 0.5, -0.5))
        chart.ax.xaxis.set_major_formatter(PercentFormatter(1))
        percent = f"{100 * self.confidence:g}"
        chart.label(chart.say(f"title.by_{by}"), chart.say("win_rate", percent=percent, count=self.games))
        return chart.ax

    def _headline(self) -> str:
        length = f", {self.rounds:.1f} rounds on average" if self.unfinished < self.games else ""
        return (
            f"Games: {self.games}{length}. Shared wins: {self.shared}. Unfinished: {self.unfinished}. "
            f"Intervals: {100 * self.confidence:g}%."
        )

    def __repr__(self) -> str:
        tables = (rates.to_string(index=False) for rates in self._formatted_tables())
        return "\n\n".join([self._headline(), *tables])

    def _repr_html_(self) -> str:
        tables = "".join(rates.to_html(index=False) for rates in self._formatted_tables())
        return f'<div class="{NO_MATH}"><p>{escape(self._headline())}</p>{tables}</div>'

    def _formatted_tables(self) -> list[pd.DataFrame]:
        return [
            rates.assign(
                **{column: rates[column].map(form) for column, form in _FORMATS.items()}
            ).reset_index()
            for rates in (self.by_bot, self.by_seat)
        ]


def summarize(rows: pd.DataFrame, confidence: float = 0.95) -> Summary:
    """Returns win rates by bot and by seat, which show as tables in a cell and in a terminal."""
    rows = _read(rows, ["bot"])
    by_bot = win_rates(rows, "bot", confidence).sort_values("win_rate", ascending=False, kind="stable")
    games = rows.groupby(_game_keys(rows))[["shared", "finished", "rounds"]].max()
    return Summary(
        by_bot=by_bot,
        by_seat=win_rates(rows, "seat", confidence),
        games=len(games),
        shared=int(games["shared"].sum()),
        unfinished=int((~games["finished"]).sum()),
        rounds=float(games["rounds"][games["finished"]].mean()),
        confidence=confidence,
    )


def _game_keys(rows: pd.DataFrame) -> NDArray[Any]:
    columns = [column for column in _GAME_COLUMNS if column in rows]
    return rows.groupby(columns, observed=True, dropna=False, sort=False).ngroup().to_numpy()


def _read(rows: pd.DataFrame, groups: Sequence[str]) -> pd.DataFrame:
    """Returns the rows as `simulate` gave them, if there are any."""
    if not groups:
        raise ValueError('by: expected a column, such as "bot", or a list of them')
    rows = read_rows(rows, list(dict.fromkeys([*_REQUIRED_COLUMNS, *groups])))
    if rows.empty:
        raise ValueError("rows: there are no games to summarize")
    if not rows["points"].between(0, 1).all():
        raise ValueError("rows: points must lie between 0 and 1; check the decimal mark of the file")
    return rows

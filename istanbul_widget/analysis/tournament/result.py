"""What a tournament returns."""

from collections.abc import Mapping
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

import pandas as pd

from ..._help import plain_signature
from ...bots.simulation import replay
from ...drawing.markup import UNPRINTABLE
from ...game import Game
from ...storage.atomic import write_atomically
from ...storage.paths import FilePath, as_path
from ..html import NO_MATH
from ..tables import write_csv
from .ratings import LADDER, anchor_among
from .standings import crosstable, standings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORFEIT_COLUMNS = ["game", "seat", "bot", "fault", "reason", "traceback", "record"]
_FORMATS = {
    **dict.fromkeys(("rating", "low", "high"), "{:.0f}"),
    **dict.fromkeys(("points", "rubies"), "{:.1f}"),
    **dict.fromkeys(("seconds", "longest"), "{:.3f}"),
}


class Tournament:
    """The results, as DataFrames.

    - `standings`: a row for each bot, the best first
    - `crosstable`: the share of the wins that each row's bot had against each column's
    - `rows`: as `simulate` gives them, with thinking time and forfeits
    - `forfeits`: those of the rows, each with its reason and traceback
    - `refused`: for each file of a folder that was left out, why
    """

    def __init__(
        self, rows: pd.DataFrame, names: list[str], levels: Mapping[str, str], refused: Mapping[str, str]
    ) -> None:
        self.rows, self.refused, self._levels = rows, dict(refused), levels
        self.standings = standings(rows, names, levels)
        self.crosstable = crosstable(rows, list(self.standings["bot"]))
        self.forfeits = rows.loc[rows["forfeit"], _FORFEIT_COLUMNS].reset_index(drop=True)

    @plain_signature
    def game(self, number: int) -> Game:
        """Returns a game for `play`. One that was forfeited stands where the bot failed."""
        return replay(self.rows, number)

    @plain_signature
    def plot(self, *, ax: "Axes | None" = None, lang: str = "en") -> "Axes":
        """Plots the ratings with their intervals, the best on top."""
        from ...drawing.palette import INK, MUTED
        from ..chart import Chart, as_label

        table = self.standings
        chart = Chart(ax, lang, size=_plot_size(len(table)))
        is_level = table["bot"].isin(list(self._levels))
        for part, color, marker in ((table[~is_level], INK, "o"), (table[is_level], MUTED, "s")):
            errors = abs(part[["low", "high"]].to_numpy().T - part["rating"].to_numpy())
            chart.ax.errorbar(part["rating"], part.index, xerr=errors, fmt=marker, color=color, capsize=3)
        labels = [
            chart.say("with_forfeits", name=as_label(name), count=count) if count else as_label(name)
            for name, count in zip(table["bot"], table["forfeits"], strict=True)
        ]
        chart.ax.set_yticks(range(len(table)), labels)
        chart.ax.set_ylim(len(table) - 0.5, -0.5)
        chart.ax.grid(axis="x", alpha=0.3)
        chart.label(chart.say("title.ratings"), chart.say("rating"))
        return chart.ax

    @plain_signature
    def save(self, folder: FilePath) -> None:
        """Writes the four tables as CSV files, the plot, and the first game that each bot forfeited."""
        from matplotlib.figure import Figure

        path = as_path(folder, "folder")
        path.mkdir(parents=True, exist_ok=True)
        for name in ("rows", "standings", "crosstable", "forfeits"):
            write_csv(getattr(self, name), path / f"{name}.csv")
        for number in self.forfeits.drop_duplicates("bot")["game"]:
            self.game(number).save(path / f"game-{number}.json")
        figure, picture = Figure(_plot_size(len(self.standings)), layout="constrained"), BytesIO()
        self.plot(ax=figure.add_subplot())
        figure.savefig(picture, format="png", dpi=150)
        write_atomically(path / "ratings.png", picture.getvalue())

    def __repr__(self) -> str:
        table = self._formatted_standings().to_string()
        return "\n\n".join(filter(None, [self._headline(), table, "\n".join(self._troubles())]))

    def _repr_html_(self) -> str:
        troubles = "".join(f"<li>{escape(line)}</li>" for line in self._troubles())
        body = f"<p>{escape(self._headline())}</p>{self._formatted_standings().to_html()}<ul>{troubles}</ul>"
        return f'<div class="{NO_MATH}">{body}</div>'

    def _headline(self) -> str:
        games = self.rows.groupby("game")[["finished", "forfeit"]].any()
        anchor = anchor_among(self._levels)
        scale = "their mean is 0" if anchor is None else f"{anchor} is set at {LADDER[self._levels[anchor]]}"
        return (
            f"Games: {len(games):,}. Forfeited: {games['forfeit'].sum():,}. "
            f"Unfinished: {(~games.any(axis=1)).sum():,}. Elo ratings with 95% intervals; {scale}."
        )

    def _formatted_standings(self) -> pd.DataFrame:
        table = self.standings.assign(bot=self.standings["bot"].map(_printable))
        for column, form in _FORMATS.items():
            table[column] = table[column].map(form.format).replace({"nan": "", "-0": "0"})
        return table.set_axis(range(1, len(table) + 1))

    def _troubles(self) -> list[str]:
        """Returns a line for each bot's first forfeit of each kind, and for each file that was left out."""
        lines = []
        for _, same in self.forfeits.groupby(["bot", "fault"]):
            first, more = same.iloc[0], f" and {len(same) - 1:,} more" if len(same) > 1 else ""
            lines.append(f"{first['bot']} forfeited game {first['game']}{more}: {first['reason']}")
        return [_printable(line) for line in (*lines, *(f"Left out: {why}" for why in self.refused.values()))]


def _plot_size(bots: int) -> tuple[float, float]:
    return 6.4, 1.4 + 0.28 * bots


def _printable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)

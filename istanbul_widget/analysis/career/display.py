"""A player's games as plots, and as the output of a cell."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...drawing.palette import INK, MUTED
from ...locales import say
from .. import html
from ..chart import Chart
from .records import RUBY_SOURCES, Record, habits, rubies_by_source
from .words import points, summary, trend

_WON, _LOST = "#1c6468", "#d9a441"


def plot(what: str, records: Sequence[Record], lang: str, ax: Axes | None) -> Axes:
    """Draws one of `PLOTS`."""
    chart = Chart(ax, lang)
    PLOTS[what](chart, records)
    return chart.ax


def _results(chart: Chart, records: Sequence[Record]) -> None:
    """Sets the wins so far against those of a player who is as good as the others."""
    wins = accumulate(int(record.rank == 1) for record in records)
    par = accumulate(bool(record.rank) / len(record.players) for record in records)
    lines = chart.ax.plot(list(wins), color=_WON, linewidth=2, marker="o", markersize=3)
    lines += chart.ax.plot(list(par), color=MUTED, linestyle=":")
    chart.ax.set_ylim(bottom=0)
    chart.ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True))
    chart.legend(lines, [_say(chart, "plot.wins"), _say(chart, "plot.par")], on_top=True)
    _over_games(chart, "plot.results")


def _bars(chart: Chart, records: Sequence[Record], values: list[float], title: str) -> None:
    bars, labels = [], []
    for is_won, color, hatch, label in ((True, _WON, "", "plot.won"), (False, _LOST, "//", "plot.others")):
        if games := [game for game, record in enumerate(records) if (record.rank == 1) == is_won]:
            bars.append(chart.ax.bar(games, [values[game] for game in games], color=color, hatch=hatch))
            labels.append(_say(chart, label))
    chart.ax.axhline(0, color=INK, linewidth=0.8)
    chart.ax.yaxis.set_major_formatter(PercentFormatter(1))
    chart.legend(bars, labels, on_top=True)
    _over_games(chart, title)


def _loss(chart: Chart, records: Sequence[Record]) -> None:
    _bars(chart, records, [each.form.loss_per_turn if each.form else 0 for each in records], "loss.title")


def _luck(chart: Chart, records: Sequence[Record]) -> None:
    _bars(chart, records, [each.form.luck if each.form else 0 for each in records], "luck.title")


def _over_games(chart: Chart, title: str) -> None:
    chart.ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    chart.ax.grid(axis="y", alpha=0.3)
    chart.label(_say(chart, title), _say(chart, "plot.game"))


def _rubies(chart: Chart, records: Sequence[Record]) -> None:
    bars, labels, rows = [], [], range(len(RUBY_SOURCES))
    for is_won, color, hatch, label in ((True, _WON, "", "in_wins"), (False, _LOST, "//", "in_losses")):
        if counts := rubies_by_source(records, won=is_won):
            spots = [row + (-0.2 if is_won else 0.2) for row in rows]
            bars.append(chart.ax.barh(spots, counts, 0.4, color=color, hatch=hatch))
            labels.append(_say(chart, label))
    chart.ax.set_yticks(rows, [say(chart.lang, f"causes.{source}") for source in RUBY_SOURCES])
    chart.ax.set_ylim(len(rows) - 0.5, -0.5)
    if bars:
        chart.legend(bars, labels, on_top=True)
    chart.label(_say(chart, "rubies.title"), _say(chart, "plot.rubies"))


def _habits(chart: Chart, records: Sequence[Record]) -> None:
    found = habits(records)
    chart.ax.barh(range(len(found)), [habit.loss / len(records) for habit in found], color=_WON)
    chart.ax.set_yticks(range(len(found)), [say(chart.lang, f"review.kind.{habit.kind}") for habit in found])
    chart.ax.invert_yaxis()
    chart.ax.xaxis.set_major_formatter(PercentFormatter(1))
    chart.label(_say(chart, "habits.title"), _say(chart, "plot.habits"))


def _say(chart: Chart, key: str) -> str:
    return say(chart.lang, f"career.{key}")


PLOTS: dict[str, Callable[[Chart, Sequence[Record]], None]] = {
    "results": _results,
    "loss": _loss,
    "luck": _luck,
    "rubies": _rubies,
    "habits": _habits,
}


def as_html(player: str, records: Sequence[Record], lang: str) -> str:
    """Returns what a cell shows: a summary, four plots, and the kinds of mistake with what helps."""
    figure = Figure((9, 5.6), layout="constrained")
    for what, ax in zip(("results", "rubies", "loss", "luck"), figure.subplots(2, 2).flat, strict=True):
        plot(what, records, lang, ax)
    told = f"{summary(records, lang)} {trend(records, lang)}"
    rows = [
        (
            say(lang, f"review.kind.{habit.kind}"),
            say(lang, "career.habit.times", count=habit.times, games=habit.games, all=len(records)),
            say(lang, "career.habit.loss", loss=points(habit.loss / len(records))),
            say(lang, f"career.tip.{habit.kind}"),
        )
        for habit in habits(records)
    ]
    heads = [f"career.{key}" for key in ("habits.title", "head.times", "head.loss", "head.tip")]
    parts = [f"<p><b>{escape(player)}</b> {escape(told)}</p>", html.image(figure, told)]
    return html.section(lang, [*parts, html.table(lang, heads, rows) if rows else ""])

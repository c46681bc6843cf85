"""A review as a plot, and as the output of a cell."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..drawing.palette import INK, SEAT_COLORS
from ..locales import say
from . import html
from .chart import Chart, as_label
from .grading import GradedGame, signed_percent

if TYPE_CHECKING:
    from .review import Moment, Review

_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)))  # so that colour is not all that tells the lines apart
_FLAGS = ("inaccuracy", "mistake", "blunder")
_SIZE = (7.2, 3.0)


def plot_chances(report: GradedGame, names: Sequence[str], lang: str, ax: Axes | None) -> Axes:
    """Draws a line for each seat's chance of winning, with a mark on each flagged turn."""
    chart, start = Chart(ax, lang, _SIZE), report.line[0].state
    steps = report.turn_boundaries()
    rounds = [start.round - 1 + (start.current + turn) / len(names) for turn in range(len(steps))]
    lines: list[Line2D] = []
    for seat in range(len(names)):
        chances = [report.chances[step][seat] for step in steps]
        lines += chart.ax.plot(rounds, chances, color=SEAT_COLORS[seat], linestyle=_DASHES[seat], linewidth=2)
        slips = [turn.number for turn in report.turns_of(seat) if turn.is_flagged]
        spots = [rounds[turn] for turn in slips], [chances[turn] for turn in slips]
        chart.ax.scatter(*spots, marker="v", color=SEAT_COLORS[seat], edgecolor=INK, zorder=3, clip_on=False)
    slip = Line2D([], [], marker="v", color="white", markeredgecolor=INK, linestyle="")
    chart.ax.set_ylim(0, 1.02)
    chart.legend([*lines, slip], [*map(as_label, names), say(chart.lang, "review.slip")], on_top=True)
    chart.ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
    chart.ax.yaxis.set_major_formatter(PercentFormatter(1))
    chart.ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    chart.ax.grid(axis="y", alpha=0.3)
    chart.label(say(chart.lang, "ui.review.chances"), chart.say("round"))
    return chart.ax


def as_html(review: Review, lang: str) -> str:
    """Returns what a cell shows for a review: the plot, a table of the seats, and the key moments."""
    heads = ("ui.result.player", "ui.review.loss", "ui.review.luck", *(f"ui.grade.{each}" for each in _FLAGS))
    seats = [
        (
            row["player"],
            signed_percent(-row["loss"]),
            signed_percent(row["luck"]),
            *(row[each] for each in _FLAGS),
        )
        for row in review.seats.to_dict("records")
    ]
    figure = Figure(_SIZE, layout="constrained")
    review.plot(ax=figure.subplots())
    parts = [html.image(figure, say(lang, "ui.review.chances")), html.table(lang, heads, seats)]
    parts += [f"<p>{escape(note)}</p>" for note in (say(lang, "ui.review.about"), *review.notes)]
    if moments := review.moments:
        heads = ("ui.result.player", *(f"review.{each}" for each in ("round", "grade", "played", "better")))
        parts += [f"<p><b>{say(lang, 'ui.review.moments')}</b></p>"]
        parts += [html.table(lang, heads, (_moment_row(moment, lang) for moment in moments))]
    return html.section(lang, parts)


def _moment_row(moment: Moment, lang: str) -> tuple[object, ...]:
    grade = say(lang, f"ui.grade.{moment.grade}")
    verdict = f"{grade} {signed_percent(-moment.loss)}" if moment.better else say(lang, "ui.review.found")
    return moment.player, moment.round, verdict, moment.played, moment.advice

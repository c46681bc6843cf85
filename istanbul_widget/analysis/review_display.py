"""A review as a plot, and as the output of a cell."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..drawing.palette import INK, SEAT_COLORS
from ..locales import say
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
    parts = [_plot_image(review, lang), _table(lang, heads, seats)]
    parts += [f"<p>{escape(note)}</p>" for note in (say(lang, "ui.review.about"), *review.notes)]
    if moments := review.moments:
        heads = ("ui.result.player", *(f"review.{each}" for each in ("round", "grade", "played", "better")))
        parts += [f"<p><b>{say(lang, 'ui.review.moments')}</b></p>"]
        parts += [_table(lang, heads, (_moment_row(moment, lang) for moment in moments))]
    return f'<div lang="{lang}" style="max-width:56em">{"".join(parts)}</div>'


def _moment_row(moment: Moment, lang: str) -> tuple[object, ...]:
    grade = say(lang, f"ui.grade.{moment.grade}")
    verdict = f"{grade} {signed_percent(-moment.loss)}" if moment.better else say(lang, "ui.review.found")
    return moment.player, moment.round, verdict, moment.played, moment.advice


def _plot_image(review: Review, lang: str) -> str:
    figure, file = Figure(_SIZE, layout="constrained"), BytesIO()
    review.plot(ax=figure.subplots())
    figure.savefig(file, format="png", dpi=150)
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img src="{source}" width="720" style="max-width:100%" alt="{say(lang, "ui.review.chances")}">'


def _table(lang: str, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    body = "".join(_html_row("td", row) for row in rows)
    head = _html_row("th", (say(lang, key) for key in heads))
    # MathJax would otherwise typeset a name with dollar signs in it.
    attributes = 'class="tex2jax_ignore mathjax_ignore" style="margin-left:0;table-layout:auto"'
    return f"<table {attributes}><thead>{head}</thead><tbody>{body}</tbody></table>"


def _html_row(tag: str, row: Iterable[object]) -> str:
    cells = "".join(f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in row)
    return f"<tr>{cells}</tr>"

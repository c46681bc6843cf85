"""A review as a plot."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..drawing.palette import INK, SEAT_COLORS
from ..locales import say
from .chart import Chart, as_label
from .grading import GradedGame

_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)))  # so that colour is not all that tells the lines apart
_SIZE = (7.2, 3.0)


def new_figure() -> Figure:
    """Returns a figure for the plot, of which pyplot knows nothing."""
    return Figure(_SIZE, layout="constrained")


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

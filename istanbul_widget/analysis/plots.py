"""Plots of one game, or of a saved one. Each draws on `ax`, or on a new figure, and returns the Axes.

`rounds` is one round, a pair such as `(5, 10)` of the first and the last, or a `range`.
"""

import sys
from collections import Counter
from numbers import Integral
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from .._help import plain_signature
from ..drawing.palette import CREAM, GOOD_COLORS, INK, MUTED, SEAT_COLORS
from ..engine import checks
from ..engine.goods import GOODS
from ..engine.layout import COLUMNS, ROWS
from ..game import Game, seats
from ..locales import say
from ..record.files import GameOrPath, as_game
from . import tables
from .chart import Chart, as_label

_MARKERS = "os^Dv"  # so that colour is not all that tells the lines apart
_APART = 1.6 / 72  # inches between lines that run together; their data stay exact

Rounds = int | tuple[int | None, int | None] | range | None


@plain_signature
def rubies(game: GameOrPath, *, rounds: Rounds = None, ax: Axes | None = None, lang: str = "en") -> Axes:
    """The ruby race, up to the number that ends the game."""
    game = as_game(game)
    span = _span(game, rounds)
    chart = Chart(ax, lang)
    chart.ax.axhline(game.state.rubies_to_end, color=MUTED, linestyle=":", linewidth=1)
    _by_player(chart, game, span, "rubies", apart=_APART)
    return chart.ax


@plain_signature
def lira(game: GameOrPath, *, rounds: Rounds = None, ax: Axes | None = None, lang: str = "en") -> Axes:
    """Each player's lira after each turn."""
    game = as_game(game)
    span = _span(game, rounds)
    chart = Chart(ax, lang)
    _by_player(chart, game, span, "lira")
    return chart.ax


@plain_signature
def goods(
    game: GameOrPath,
    seat: int | None = None,
    *,
    rounds: Rounds = None,
    ax: Axes | None = None,
    lang: str = "en",
) -> Axes:
    """How many goods each player holds after each turn; for one `seat`, which goods."""
    game = as_game(game)
    span = _span(game, rounds)
    if seat is None:
        chart = Chart(ax, lang)
        _by_player(chart, game, span, "goods", apart=_APART)
        return chart.ax
    seat = _seat(game, seat)
    chart = Chart(ax, lang)
    own = _holdings(game, span).query(f"seat == {seat}")
    amounts, colors = [own[good] for good in GOODS], [GOOD_COLORS[good] for good in GOODS]
    layers = chart.ax.stackplot(own["played"], amounts, colors=colors, step="post")
    chart.legend(layers, [say(chart.lang, f"names.good.{good}") for good in GOODS], on_top=True)
    _over_time(chart, chart.say("goods_of", name=_names(chart, game)[seat]), "goods")
    return chart.ax


@plain_signature
def income(game: GameOrPath, *, rounds: Rounds = None, ax: Axes | None = None, lang: str = "en") -> Axes:
    """The lira that each player gained, by source."""
    game = as_game(game)
    span = _span(game, rounds)
    return _by_cause(Chart(ax, lang), game, span, "income", 1)


@plain_signature
def spending(game: GameOrPath, *, rounds: Rounds = None, ax: Axes | None = None, lang: str = "en") -> Axes:
    """The lira that each player spent, by what they went on."""
    game = as_game(game)
    span = _span(game, rounds)
    return _by_cause(Chart(ax, lang), game, span, "spending", -1)


@plain_signature
def routes(
    game: GameOrPath, seat: int, *, rounds: Rounds = None, ax: Axes | None = None, lang: str = "en"
) -> Axes:
    """One merchant's moves on the layout. The more often a way was walked, the thicker its arrow."""
    game = as_game(game)
    span = _span(game, rounds)
    seat = _seat(game, seat)
    chart = Chart(ax, lang, size=(5, 5.2))
    steps = (step for step in game.history if step.round in span)
    ways = ((step.before.players[seat].merchant, step.state.players[seat].merchant) for step in steps)
    walks = Counter((a, b) for a, b in ways if a != b)
    centres = {place: (column, row) for place, (row, column) in game.state.layout.squares.items()}
    for place, centre in centres.items():
        _draw_place(chart, place, centre, sum(times for (_, to), times in walks.items() if to == place))
    most = max([4, *walks.values()])
    for (a, b), times in walks.items():
        _draw_walk(chart.ax, centres[a], centres[b], times / most, SEAT_COLORS[seat])
    chart.ax.set(xlim=(-0.5, COLUMNS - 0.5), ylim=(ROWS - 0.5, -0.5), aspect="equal")
    chart.ax.set_axis_off()
    chart.label(_titled(chart, game, span, chart.say("routes", name=_names(chart, game)[seat])))
    return chart.ax


def _seat(game: Game, seat: object) -> int:
    return checks.number("seat", seat, 0, len(game.players) - 1)


def _names(chart: Chart, game: Game) -> list[str]:
    return [as_label(name) for name in seats.names(game.players, chart.lang)]


def _span(game: Game, rounds: object) -> range:
    """Reads `rounds`. Like a slice, it may reach beyond the game, but it must hold a round of it."""
    first, last = game.at(0).round, game.state.round
    if isinstance(rounds, range) and rounds.step == 1:
        ends: tuple[object, ...] = (rounds.start, rounds.stop - 1)
    else:
        ends = tuple(rounds) if isinstance(rounds, (tuple, list)) else (rounds, rounds)
    if len(ends) != 2 or not all(end is None or isinstance(end, Integral) for end in ends):
        raise ValueError(f"rounds: expected a first and a last, such as (5, 10), not {checks.brief(rounds)}")
    low, high = (
        default if end is None else checks.number("rounds", end, 0, sys.maxsize)
        for end, default in zip(ends, (first, last), strict=True)
    )
    if not (span := range(max(low, first), min(high, last) + 1)):
        raise ValueError(
            f"rounds: {checks.brief(rounds)} holds none of the game's, which are {first} to {last}"
        )
    return span


def _titled(chart: Chart, game: Game, span: range, title: str) -> str:
    """Adds the rounds to the title of a plot that has no axis for them."""
    if (span[0], span[-1]) == (game.at(0).round, game.state.round):
        return title
    return chart.say("in_rounds", title=title, first=span[0], last=span[-1], count=len(span))


def _holdings(game: Game, span: range) -> pd.DataFrame:
    """Returns the holdings as the rounds begin and after each of their turns, with the rounds `played`."""
    start, table = game.at(0), tables.holdings(game)
    table["played"] = start.round - 1 + (start.current + table["turn"]) / len(start.players)
    return table[table["played"].between(span[0] - 1, span[-1])]


def _by_player(chart: Chart, game: Game, span: range, column: str, apart: float = 0) -> None:
    table, count, lines = _holdings(game, span), len(game.players), []
    for seat in range(count):
        own = table[table["seat"] == seat]
        lines += chart.ax.plot(
            own["played"].to_numpy(),
            own[column].to_numpy(),
            drawstyle="steps-post",
            color=SEAT_COLORS[seat],
            linewidth=2,
            marker=_MARKERS[seat],
            markevery=[len(own) - 1],
        )
        shift = ScaledTranslation(0, apart * (seat - (count - 1) / 2), chart.ax.figure.dpi_scale_trans)
        lines[-1].set_transform(chart.ax.transData + shift)
    chart.legend(lines, _names(chart, game), on_top=True)
    _over_time(chart, chart.say(f"title.{column}"), column)


def _over_time(chart: Chart, title: str, unit: str) -> None:
    chart.label(title, chart.say("round"), say(chart.lang, f"names.{unit}"))
    chart.ax.grid(axis="y", alpha=0.3)
    for axis in (chart.ax.xaxis, chart.ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def _by_cause(chart: Chart, game: Game, span: range, title: str, sign: int) -> Axes:
    book, count = tables.ledger(game), len(game.players)
    book = book.assign(amount=book["amount"] * sign).query("item == 'lira' and amount > 0 and step > 0")
    book = book[book["round"].isin(span)]
    causes = list(book.groupby("cause", observed=True)["amount"].sum().sort_values(ascending=False).index)
    thickness, bars = 0.8 / count, []
    for seat in range(count):
        sums = book[book["seat"] == seat].groupby("cause", observed=False)["amount"].sum()
        rows = np.arange(len(causes) or 1) + thickness * (seat - (count - 1) / 2)
        amounts = [sums[cause] for cause in causes] or [0]  # a legend takes its colour from a bar
        bars.append(chart.ax.barh(rows, amounts, thickness, color=SEAT_COLORS[seat]))
    chart.ax.set_yticks(range(len(causes)), [say(chart.lang, f"causes.{cause}") for cause in causes])
    chart.ax.yaxis.set_inverted(True)
    chart.ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    chart.ax.grid(axis="x", alpha=0.3)
    chart.legend(bars, _names(chart, game))
    chart.label(_titled(chart, game, span, chart.say(f"title.{title}")), say(chart.lang, "names.lira"))
    return chart.ax


def _draw_place(chart: Chart, place: int, centre: tuple[int, int], visits: int) -> None:
    x, y = centre
    face = CREAM if visits else "#f2f2f2"
    chart.ax.add_patch(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, facecolor=face, edgecolor="#cbb"))
    name = fill(say(chart.lang, f"names.place.{place}"), 11)
    label = chart.ax.text(x, y - 0.43, name, ha="center", va="top", size=7.5, family=chart.fonts, zorder=4)
    label.set(color=INK, path_effects=[withStroke(linewidth=2.5, foreground=face)])
    if visits:
        disc = {"boxstyle": "circle", "facecolor": "white", "edgecolor": MUTED}
        chart.ax.text(x, y + 0.1, str(visits), ha="center", va="center", color=INK, bbox=disc, zorder=4)


def _draw_walk(ax: Axes, start: tuple[int, int], end: tuple[int, int], weight: float, color: str) -> None:
    width = 0.4 + 4 * weight
    arrow = FancyArrowPatch(
        (start[0], start[1] + 0.1),
        (end[0], end[1] + 0.1),
        arrowstyle="-|>",
        connectionstyle="arc3,rad=0.18",  # the way back then bends to the other side
        mutation_scale=11,
        linewidth=width,
        shrinkA=11,
        shrinkB=11,
        color=color,
        path_effects=[withStroke(linewidth=width + 0.8, foreground=MUTED)],  # for the pale seats
        zorder=3,
    )
    ax.add_patch(arrow)

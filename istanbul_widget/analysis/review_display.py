"""A review as the output of a cell, which needs neither pandas nor matplotlib."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ..locales import say
from . import html
from .grading import signed_percent

if TYPE_CHECKING:
    from .review import Moment, Review

_FLAGS = ("inaccuracy", "mistake", "blunder")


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
        for row in review._seat_rows().values()
    ]
    parts = [_plot(review, lang), html.table(lang, heads, seats)]
    parts += [f"<p>{escape(note)}</p>" for note in (say(lang, "ui.review.about"), *review.notes)]
    if moments := review.moments:
        heads = ("ui.result.player", *(f"review.{each}" for each in ("round", "grade", "played", "better")))
        parts += [f"<p><b>{say(lang, 'ui.review.moments')}</b></p>"]
        parts += [html.table(lang, heads, (_moment_row(moment, lang) for moment in moments))]
    return html.section(lang, parts)


def _plot(review: Review, lang: str) -> str:
    try:
        from .review_plot import new_figure
    except ModuleNotFoundError:
        return f"<p>{escape(say(lang, 'review.no_plot'))}</p>"
    figure = new_figure()
    review.plot(ax=figure.subplots())
    return html.image(figure, say(lang, "ui.review.chances"))


def _moment_row(moment: Moment, lang: str) -> tuple[object, ...]:
    grade = say(lang, f"ui.grade.{moment.grade}")
    verdict = f"{grade} {signed_percent(-moment.loss)}" if moment.better else say(lang, "ui.review.found")
    return moment.player, moment.round, verdict, moment.played, moment.advice

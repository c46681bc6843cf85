"""A player's games in sentences, for the board and for a cell's output alike."""

from collections.abc import Sequence
from statistics import fmean

from ...locales import say
from .records import Record

LATEST = 5  # games, which are set against the earlier ones


def summary(records: Sequence[Record], lang: str) -> str:
    """Says how many games there are, and how many of them were won."""
    return say(lang, "career.summary", count=len(records), won=sum(record.rank == 1 for record in records))


def trend(records: Sequence[Record], lang: str) -> str:
    """Says what a turn loses on average, lately and earlier. Empty while nothing is reviewed."""
    losses = [record.form.loss_per_turn for record in records if record.form]
    if len(losses) < 2 * LATEST:
        return say(lang, "career.loss", loss=points(fmean(losses))) if losses else ""
    lately, earlier = fmean(losses[-LATEST:]), fmean(losses[:-LATEST])
    return say(lang, "career.trend", latest=LATEST, lately=points(lately), earlier=points(earlier))


def points(share: float) -> str:
    """Writes a share of a win in percentage points."""
    return f"{100 * share:.1f}"

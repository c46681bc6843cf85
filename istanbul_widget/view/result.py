"""The ranking at the end, and what decided it."""

from ..engine.scoring import Score, decided_by, ranks, score
from ..engine.words import listed
from ..game.tree import Step
from .log import cashings
from .parts import ViewPart
from .viewpoint import Viewpoint


class Rank(ViewPart):
    rank: int
    seat: int
    score: Score


class GameResult(ViewPart):
    """`decided_by` is the column of the score that separates the best two, or -1."""

    headline: str
    verdict: str
    decided_by: int
    ranking: list[Rank]
    cashed: list[str]


def result(viewpoint: Viewpoint) -> GameResult:
    state = viewpoint.state
    rows = [Rank(rank, seat, score(state.players[seat])) for seat, rank in enumerate(ranks(state))]
    rows.sort(key=lambda row: row.rank)
    winners = listed(viewpoint.lang, (viewpoint.names[seat] for seat in state.winners))
    field = decided_by(state)
    column = Score._fields.index(field) if field else -1
    verdict = viewpoint.say(
        f"ask.result.{field or 'shared'}",
        best=rows[0].score[column],
        second=rows[1].score[column],
        count=state.round,
    )
    headline = viewpoint.say("ask.result.win" if field else "ask.result.share", name=winners)
    cashed = list(cashings(viewpoint, viewpoint.node)) if isinstance(viewpoint.node, Step) else []
    return GameResult(headline, verdict, column, rows, cashed)

"""A review as the page receives it."""

from ..analysis.grading import GradedGame, GradedTurn, signed_percent
from ..analysis.review_notes import caveats, knowledge
from .log import log_entries
from .parts import ViewPart
from .viewpoint import Viewpoint


class ReviewStatus(ViewPart):
    """`shown` changes with the findings that may be fetched. `is_left` if the game is off their line."""

    can_start: bool = False
    progress: tuple[int, int] | None = None
    shown: int = 0
    is_left: bool = False


class TurnReview(ViewPart):
    """A turn from step `start` to step `end`. `loss` and `kind` are empty unless it is flagged."""

    number: int
    round: int
    start: int
    end: int
    grade: str
    text: str
    loss: str = ""
    luck: str = ""
    kind: str = ""


class SeatReview(ViewPart):
    """`chances` are in thousandths, one for each of the page's `steps`; `moments` are numbers of turns."""

    chances: list[int]
    loss: str
    luck: str
    turns: list[TurnReview]
    moments: list[int]
    can_retry: bool
    is_graded: bool


class ReviewPage(ViewPart):
    """`steps` are those between turns, at which the chart reads the chances. They grow to reach `last`."""

    steps: list[int]
    last: int
    seats: list[SeatReview]
    knowledge: str
    caveats: list[str]


def review_page(viewpoint: Viewpoint, report: GradedGame, retry_seats: frozenset[int]) -> ReviewPage:
    """Builds the page of a review. `retry_seats` are those whose moments this viewer may try again."""
    steps, seats = report.turn_boundaries(), []
    for seat in range(len(viewpoint.names)):
        turns = report.turns_of(seat)
        seats.append(
            SeatReview(
                chances=[round(1000 * report.chances[step][seat]) for step in steps],
                loss=signed_percent(-sum(turn.loss for turn in turns)),
                luck=signed_percent(sum(turn.luck for turn in turns)),
                turns=[_turn(viewpoint, turn) for turn in turns],
                moments=[turn.number for turn in report.moments(seat)],
                can_retry=seat in retry_seats,
                is_graded=seat in report.seats,
            )
        )
    lang = viewpoint.lang
    return ReviewPage(steps, report.line[-1].number, seats, knowledge(report, lang), caveats(report, lang))


def _turn(viewpoint: Viewpoint, turn: GradedTurn) -> TurnReview:
    (told,) = log_entries(viewpoint, turn.steps[-1], 1)
    loss = signed_percent(-turn.loss) if turn.is_flagged else ""
    luck = signed_percent(turn.luck) if round(100 * turn.luck) else ""
    kind = viewpoint.say(f"review.kind.{turn.kind}") if turn.kind else ""
    return TurnReview(turn.number, turn.round, told.start, told.step, turn.grade, told.text, loss, luck, kind)

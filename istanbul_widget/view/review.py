"""A review as the page receives it."""

from ..analysis.grading import GradedGame, GradedTurn, signed_percent
from .log import log_entries
from .parts import ViewPart
from .viewpoint import Viewpoint


class ReviewStatus(ViewPart):
    """`shown` numbers the review that may be fetched. `is_left` if the game has gone off its line."""

    can_start: bool = False
    progress: tuple[int, int] | None = None
    shown: int = 0
    is_left: bool = False


class TurnReview(ViewPart):
    """A turn from step `start` to step `end`. `loss` is empty unless it is flagged."""

    number: int
    round: int
    start: int
    end: int
    grade: str
    text: str
    loss: str = ""
    luck: str = ""


class SeatReview(ViewPart):
    """`chances` are in thousandths, one for each of the page's `steps`; `moments` are numbers of turns."""

    chances: list[int]
    loss: str
    luck: str
    turns: list[TurnReview]
    moments: list[int]
    can_retry: bool


class ReviewPage(ViewPart):
    """`steps` are those between turns, at which the chart reads the chances."""

    steps: list[int]
    seats: list[SeatReview]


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
            )
        )
    return ReviewPage(steps, seats)


def _turn(viewpoint: Viewpoint, turn: GradedTurn) -> TurnReview:
    (told,) = log_entries(viewpoint, turn.steps[-1], 1)
    loss = signed_percent(-turn.loss) if turn.is_flagged else ""
    luck = signed_percent(turn.luck) if round(100 * turn.luck) else ""
    return TurnReview(turn.number, turn.round, told.start, told.step, turn.grade, told.text, loss, luck)

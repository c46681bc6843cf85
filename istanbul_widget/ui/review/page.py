"""A review as the page receives it. `js/src/review/view.ts` declares the same shapes."""

from ...analysis.grading import GradedTurn, Report, points
from ..view import Sight, log
from ..view.shapes import Shape


class TurnView(Shape):
    """A turn from step `start` to step `end`. `loss` is empty unless it is flagged."""

    number: int
    round: int
    start: int
    end: int
    grade: str
    text: str
    loss: str = ""
    luck: str = ""


class SeatView(Shape):
    """`chances` are in thousandths, one for each of the page's `steps`; `moments` are numbers of turns."""

    chances: list[int]
    loss: str
    luck: str
    turns: list[TurnView]
    moments: list[int]
    can_retry: bool


class Page(Shape):
    steps: list[int]
    seats: list[SeatView]


def page(sight: Sight, report: Report, playable: frozenset[int]) -> Page:
    steps, seats = report.landmarks(), []
    for seat in range(len(sight.names)):
        turns = report.turns_of(seat)
        seats.append(
            SeatView(
                chances=[round(1000 * report.chances[step][seat]) for step in steps],
                loss=points(-sum(turn.loss for turn in turns)),
                luck=points(sum(turn.luck for turn in turns)),
                turns=[_turn(sight, turn) for turn in turns],
                moments=[turn.number for turn in report.moments(seat)],
                can_retry=seat in playable,
            )
        )
    return Page(steps, seats)


def _turn(sight: Sight, turn: GradedTurn) -> TurnView:
    (told,) = log.lines(sight, turn.steps[-1], 1)
    loss = points(-turn.loss) if turn.is_flagged else ""
    luck = points(turn.luck) if round(100 * turn.luck) else ""
    return TurnView(turn.number, turn.round, told.start, told.step, turn.grade, told.text, loss, luck)

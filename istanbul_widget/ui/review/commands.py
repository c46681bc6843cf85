"""The messages of the review."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis.grading import Decision
from ..access import played_seats
from ..messages import AboutGame, Message
from ..view import Sight
from .page import Page, page

if TYPE_CHECKING:
    from ..table import Table


class StartReview(Message, tag="review"):
    def handle(self, table: Table) -> None:
        if sight := table.sight():
            table.reviewer.start(sight)


class FetchReview(Message, tag="review_page"):
    def handle(self, table: Table) -> Page | None:
        sight = table.sight()
        report = sight and table.reviewer.report(sight)
        return page(sight, report, _retried_seats(table, sight)) if sight and report else None


class ShowBetter(AboutGame, tag="show_better"):
    turn: int

    def act(self, table: Table, sight: Sight) -> None:
        if crux := _crux(table, sight, self.turn):
            table.step = crux.node.number
            table.adviser.explain(table.sight() or sight, crux.best)


class TryAgain(AboutGame, tag="try_again"):
    """The game goes on from before the decision. What is played next is a variation."""

    turn: int

    def act(self, table: Table, sight: Sight) -> None:
        crux, game = _crux(table, sight, self.turn), sight.game
        if crux and crux.node.state.current in _retried_seats(table, sight):
            with game.changing():
                game.tree.go_to(crux.node)
            table.step, table.paused = crux.node.number, False
            table.adviser.stop()


class BackToReview(AboutGame, tag="back_to_review"):
    def act(self, table: Table, sight: Sight) -> None:
        if table.is_host:
            table.reviewer.come_back(sight.game)


def _retried_seats(table: Table, sight: Sight) -> frozenset[int]:
    """A board of one seat must not take the game back for everybody."""
    return played_seats(sight.game, None) if table.is_host else frozenset()


def _crux(table: Table, sight: Sight, number: int) -> Decision | None:
    report = table.reviewer.report(sight)
    turns = report.turns if report else ()
    return next((turn.crux for turn in turns if turn.number == number and turn.decisions), None)

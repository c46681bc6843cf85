"""The messages of a game in play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from ..engine import IllegalAction
from ..engine.state import read_actions
from ..locales import languages
from .access import played_seats, turn_of
from .driver import PACES, driver_of
from .messages import AboutGame, Message
from .takebacks import redo_point, undo_point
from .view import Sight, log

if TYPE_CHECKING:
    from .table import Table

Short = Annotated[str, Meta(max_length=200)]
_OLDER_TURNS = 30


class Act(AboutGame, tag="act"):
    action: Short

    def act(self, table: Table, sight: Sight) -> None:
        if sight.acts and self._is_one_seats_choice(sight):
            table.play_from(sight.node, self.action)

    def _is_one_seats_choice(self, sight: Sight) -> bool:
        state = sight.state
        try:
            actions = read_actions(state, self.action)
            for action in actions:
                if (state.current, state.is_chance) != (sight.state.current, sight.state.is_chance):
                    return False
                state = state.apply(action)
        except IllegalAction:
            return False
        return True


class Undo(AboutGame, tag="undo"):
    def act(self, table: Table, sight: Sight) -> None:
        game = sight.game
        if not sight.is_past and (point := undo_point(game, played_seats(game, table.seat))):
            with game.changing():
                game.tree.take_back(point.node)


class Redo(AboutGame, tag="redo"):
    def act(self, table: Table, sight: Sight) -> None:
        game = sight.game
        if not sight.is_past and (node := redo_point(game, played_seats(game, table.seat))):
            with game.changing():
                game.tree.go_to(node)


class Peek(AboutGame, tag="peek"):
    show: bool

    def act(self, table: Table, sight: Sight) -> None:
        table.peeked = turn_of(sight.node) if self.show and sight.may_peek else None


class Seek(Message, tag="seek"):
    """Shows a step; without one, the game as it stands."""

    step: Annotated[int, Meta(ge=0)] | None = None

    def handle(self, table: Table) -> None:
        if table.game:
            last = table.game.tree.tip.number
            table.step = last if self.step is None else min(self.step, last)


class OlderTurns(Message, tag="older_turns"):
    before: Annotated[int, Meta(ge=0)]

    def handle(self, table: Table) -> list[log.Line]:
        sight = table.sight()
        if sight is None or self.before > sight.node.number:
            return []
        return log.lines(sight, sight.game.tree.line[self.before], _OLDER_TURNS)


class Settings(Message, tag="settings"):
    lang: Short | None = None
    pace: Short | None = None
    paused: bool | None = None
    study: bool | None = None
    coach: bool | None = None

    def handle(self, table: Table) -> None:
        if self.lang in languages():
            table.lang = self.lang
        if self.pace in PACES and table.seat != "spectator":
            table.pace = self.pace
        if self.paused is not None and table.seat != "spectator":
            table.paused = self.paused
        if self.study is not None and table.is_host:
            table.study = self.study
        if self.coach is not None:
            table.coach = self.coach


class SkipBots(Message, tag="skip_bots"):
    """Also makes a bot that failed try again."""

    def handle(self, table: Table) -> None:
        if table.game and table.seat != "spectator":
            driver = driver_of(table.game)
            table.paused = False
            driver.is_skipping, driver.failure = not driver.trouble(table.game), None


class Dismiss(Message, tag="dismiss"):
    def handle(self, table: Table) -> None:
        table.tell("")


class Arrive(Message, tag="arrive"):
    page: Short
    shape: Literal["wide", "narrow"]

    def handle(self, table: Table) -> None:
        table.presence.arrive(self.page, self.shape)


class Leave(Message, tag="leave"):
    page: Short

    def handle(self, table: Table) -> None:
        table.presence.leave(self.page)

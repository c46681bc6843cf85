"""One game of a tournament. The game, with its seed and its hands, stays here, and each bot elsewhere."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from ...drawing.markup import UNPRINTABLE
from ...engine import IllegalAction, State
from ...game import BotError, Game, Seat, dice
from ...guard.parcel import packed
from ...guard.pool import ProcessPool
from ...guard.process import BotProcess, Forfeit
from ..rows import COLUMNS, Row, game_rows
from .entrants import Entrant
from .pairings import Fixture

TOURNAMENT_COLUMNS: dict[str, Any] = {
    **COLUMNS,
    "deal": "int64",
    "choices": "int64",
    "seconds": "float64",
    "longest": "float64",
    "forfeit": "bool",
    "fault": "string",
    "reason": "string",
    "traceback": "string",
}


class Referee(NamedTuple):
    pool: ProcessPool
    seconds: float
    max_rounds: int

    def try_loading(self, entrant: Entrant) -> tuple[str, Forfeit | None]:
        """Returns a bot's name, and what keeps it from playing at all."""
        with self.pool.process_for(entrant.name) as process:
            try:
                process.load(entrant.packed_bot, 0, self.seconds)
            except Forfeit as failure:
                return entrant.name, failure
        return entrant.name, None

    def play(self, fixture: Fixture, seated: Sequence[Entrant], unfit: dict[int, Forfeit]) -> list[Row]:
        """Returns a row for each seat. `unfit` has the seats whose bots are known not to load."""
        layout, rules, start, _ = fixture.setting
        game = Game(
            [Seat(each.name, level=each.level) for each in seated], layout, fixture.seed, rules, start=start
        )
        times: list[list[float]] = [[] for _ in seated]
        forfeits = unfit or self._play_out(game, seated, times)
        winners = [seat for seat in range(len(seated)) if seat not in forfeits] if forfeits else None
        if forfeits:
            game.comment(
                -1, "\n".join(f"{seated[seat].name}: {_reason(forfeits[seat])}" for seat in forfeits)
            )
        rows = game_rows(game, fixture.number, fixture.setting, self.max_rounds, winners)
        return [
            (*row, fixture.deal, len(own), sum(own), max(own, default=0), *_cells(forfeits.get(seat)))
            for seat, (row, own) in enumerate(zip(rows, times, strict=True))
        ]

    def _play_out(
        self, game: Game, seated: Sequence[Entrant], times: list[list[float]]
    ) -> dict[int, Forfeit]:
        """Plays to the end or to the first forfeit, and adds the time of each choice to `times`."""
        with ExitStack() as stack:
            processes = [stack.enter_context(self.pool.process_for(each.name)) for each in seated]
            players = []
            for seat, (who, process) in enumerate(zip(seated, processes, strict=True)):
                # Our levels count positions, so that their strength is the same on any machine.
                seconds = math.inf if who.level else self.seconds
                bot = packed(game.players[seat].bot) if who.level else who.packed_bot
                try:
                    process.load(bot, dice.number(game.seed, "bot", seat), seconds)
                except Forfeit as failure:
                    return {seat: failure}
                players.append(Seat(who.name, _GuardedBot(process, seconds, times[seat]), who.level))
            game.players = tuple(players)
            try:
                game.play_bots(self.max_rounds)
            except BotError as error:
                cause = error.__cause__
                if isinstance(cause, IllegalAction):  # the bot has changed the rules in its own process
                    cause = Forfeit("illegal", str(cause), f"IllegalAction: {cause}\n")
                if not isinstance(cause, Forfeit):
                    raise
                return {game.state.current: cause}
        return {}


class _GuardedBot(NamedTuple):
    process: BotProcess
    seconds: float
    times: list[float]

    def choose(self, state: State) -> str:
        try:
            return self.process.choose(state, self.seconds)
        finally:
            self.times.append(self.process.seconds)


def _reason(forfeit: Forfeit) -> str:
    return " ".join(UNPRINTABLE.sub(" ", forfeit.reason).split())


def _cells(forfeit: Forfeit | None) -> tuple[bool, str, str, str]:
    return (True, forfeit.kind, _reason(forfeit), forfeit.traceback) if forfeit else (False, "", "", "")

"""What is kept of one player's part in one game. It holds no game, so that many of them take little room."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from ...engine import Action, State
from ...engine.components import UNKNOWN
from ...engine.scoring import ranks
from ...game import Game, Seat, Step
from ...game.excerpts import line_to
from ...game.tree import Node
from .. import ledger
from ..grading import NOISE, Grade, GradedGame
from ..mistakes import Kind

RUBY_SOURCES: tuple[ledger.Cause, ...] = ("gemstone_dealer", "sultans_palace", "mosque", "wainwright")


class Ruby(NamedTuple):
    round: int
    source: ledger.Cause


class Slip(NamedTuple):
    """A flagged turn, with its costliest decision: the `step` and the `state` before it, and its loss."""

    step: int
    state: State
    kind: Kind
    grade: Grade
    loss: float
    decision_loss: float
    played: tuple[Action, ...]
    better: tuple[Action, ...]


class Form(NamedTuple):
    """What a review found of a player's `turns`. `loss` and `luck` are summed over them."""

    turns: int
    loss: float
    luck: float
    slips: tuple[Slip, ...]

    @property
    def loss_per_turn(self) -> float:
        return self.loss / max(1, self.turns)


@dataclass(frozen=True)
class Record:
    """`rank` is `None` in a game that is not over, and `form` until the game has been reviewed."""

    source: str | None
    date: datetime | None
    players: tuple[Seat, ...]
    seat: int
    rounds: int
    rank: int | None
    rubies: tuple[Ruby, ...]
    form: Form | None = None

    @property
    def slips(self) -> tuple[Slip, ...]:
        return self.form.slips if self.form else ()

    def reviewed(self, review: GradedGame) -> "Record":
        """Returns the record with what a review of its seat has found."""
        turns, slips = review.turns_of(self.seat), []
        for turn in turns:
            if turn.kind:
                key = turn.key_decision
                facts = turn.kind, turn.grade, turn.loss, key.loss
                slips.append(Slip(key.node.number, key.state, *facts, key.played, key.best))
        loss, luck = sum(turn.loss for turn in turns), sum(turn.luck for turn in turns)
        return replace(self, form=Form(len(turns), loss, luck, tuple(slips)))


def played_line(game: Game) -> list[Node]:
    """Returns the line that was really played, whatever was tried afterwards; the main line if it is gone."""
    with game.lock:
        return line_to(game.tree.played_end() or game.tree.root.main_end())


def record_of(
    line: Sequence[Node], players: Sequence[Seat], seat: int, source: str | None, date: datetime | None
) -> Record:
    """Reads a seat's result and its rubies off a line."""
    rubies = [
        Ruby(step.round, entry.cause)
        for step in line
        if isinstance(step, Step) and step.state.players[seat].rubies > step.before.players[seat].rubies
        for entry in ledger.entries(step)
        if entry.item == "ruby"
        for _ in range(entry.amount)
    ]
    end = line[-1].state
    rank = ranks(end)[seat] if end.is_over else None
    return Record(source, date, tuple(players), seat, end.round, rank, tuple(rubies))


def rubies_by_source(records: Sequence[Record], *, won: bool) -> list[float]:
    """Returns the mean rubies from each of `RUBY_SOURCES` in wins or in losses, if there are any."""
    games = [record for record in records if record.rank and (record.rank == 1) == won]
    counts = [sum(ruby.source == source for game in games for ruby in game.rubies) for source in RUBY_SOURCES]
    return [count / len(games) for count in counts] if games else []


class Habit(NamedTuple):
    """A kind of mistake: how many `times` it was made, in how many `games`, and all that it lost."""

    kind: Kind
    times: int
    games: int
    loss: float


def habits(records: Iterable[Record]) -> list[Habit]:
    """Returns the kinds of mistake that were made, the costliest first."""
    found: dict[Kind, list[tuple[int, float]]] = defaultdict(list)
    for index, record in enumerate(records):
        for slip in record.slips:
            found[slip.kind].append((index, slip.loss))
    summed = [
        Habit(kind, len(slips), len(dict(slips)), sum(loss for _, loss in slips))
        for kind, slips in found.items()
    ]
    return sorted(summed, key=lambda habit: -habit.loss)


class Puzzle(NamedTuple):
    record: Record
    slip: Slip


def puzzles(records: Sequence[Record], kind: Kind | None = None) -> list[Puzzle]:
    """Returns the mistakes that can be tried again: the last game's first, and each game's costliest first.

    Left out are turns that lost in several small ways, and those played with cards that nobody noted.
    """
    return [
        Puzzle(record, slip)
        for record in reversed(records)
        for slip in sorted(record.slips, key=lambda slip: -slip.decision_loss)
        if kind in (None, slip.kind)
        and slip.decision_loss >= NOISE
        and UNKNOWN not in slip.state.players[record.seat].cards
    ]

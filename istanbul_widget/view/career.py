"""One player's games, as the board's page shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..analysis.career.records import RUBY_SOURCES, Record, habits, puzzles, rubies_by_source
from ..analysis.career.words import points, summary, trend
from ..analysis.grading import signed_percent
from ..analysis.mistakes import Kind
from ..engine.words import listed
from ..game import seats
from ..locales import say
from .parts import ViewPart
from .words import labels


class PastGame(ViewPart):
    """`loss` is for a turn and `luck` for the game, as shares and in words, once it is reviewed."""

    id: str
    when: str | None
    against: str
    result: str
    is_won: bool
    loss: tuple[float, str] | None
    luck: tuple[float, str] | None


class RubyRoute(ViewPart):
    """The rubies in a game from one source, in the games won and in those lost, if there are any."""

    name: str
    won: float | None
    lost: float | None


class HabitView(ViewPart):
    """`share` is its loss against that of the costliest."""

    kind: Kind
    name: str
    detail: str
    tip: str
    share: float
    can_practise: bool


class CareerView(ViewPart):
    """`games` begin with the oldest. `progress` says what is being worked on, with the share that is done."""

    labels: dict[str, str]
    players: list[tuple[str, str]]
    player: str
    summary: str
    games: list[PastGame]
    routes: list[RubyRoute]
    habits: list[HabitView]
    puzzles: int
    progress: tuple[str, float] | None


class Standing(NamedTuple):
    """How far the page has come: the people found, the one chosen, and what is known of their games."""

    people: dict[str, str]
    player: str
    records: Sequence[Record]
    is_cut: bool  # whether older games were left out
    progress: tuple[str, float] | None


def career_view(standing: Standing, lang: str) -> CareerView:
    records = standing.records
    told = [summary(records, lang), trend(records, lang), say(lang, "career.cut") * standing.is_cut]
    return CareerView(
        labels=labels(lang, "career_page"),
        players=list(standing.people.items()),
        player=standing.player,
        summary=say(lang, "log.gap").join(filter(None, told)) if records else "",
        games=[_past_game(record, lang) for record in records],
        routes=_routes(records, lang),
        habits=_habits(records, lang),
        puzzles=len(puzzles(records)),
        progress=standing.progress,
    )


def _past_game(record: Record, lang: str) -> PastGame:
    names, form = seats.names(record.players, lang), record.form
    rivals = listed(lang, (name for seat, name in enumerate(names) if seat != record.seat))
    key = "career.won" if record.rank == 1 else "career.rank"
    return PastGame(
        id=record.source or "",
        when=record.date.isoformat() if record.date else None,
        against=say(lang, "career.against", rivals=rivals),
        result=say(lang, key, rank=record.rank, players=len(names), round=record.rounds),
        is_won=record.rank == 1,
        loss=(round(form.loss_per_turn, 4), f"{points(form.loss_per_turn)}%") if form else None,
        luck=(round(form.luck, 4), signed_percent(form.luck)) if form else None,
    )


def _routes(records: Sequence[Record], lang: str) -> list[RubyRoute]:
    won, lost = (rubies_by_source(records, won=each) for each in (True, False))
    return [
        RubyRoute(
            say(lang, f"causes.{source}"), *(round(each[index], 1) if each else None for each in (won, lost))
        )
        for index, source in enumerate(RUBY_SOURCES)
    ]


def _habits(records: Sequence[Record], lang: str) -> list[HabitView]:
    found, reviewed = habits(records), sum(record.form is not None for record in records)
    set_as_puzzles = {puzzle.slip.kind for puzzle in puzzles(records)}
    return [
        HabitView(
            kind=habit.kind,
            name=say(lang, f"review.kind.{habit.kind}"),
            detail=say(lang, "career.habit.times", count=habit.times, games=habit.games, all=reviewed)
            + f" · {say(lang, 'career.habit.loss', loss=points(habit.loss / reviewed))}",
            tip=say(lang, f"career.tip.{habit.kind}"),
            share=round(habit.loss / found[0].loss, 3),
            can_practise=habit.kind in set_as_puzzles,
        )
        for habit in found
    ]

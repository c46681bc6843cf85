"""The page on one player's games in the library. It reviews them while it is open, the latest first."""

from collections.abc import Callable, Generator
from contextlib import suppress
from typing import NamedTuple

from ..analysis.career.players import keys_of, people_at
from ..analysis.career.records import Puzzle, Record, played_line, puzzles, record_of
from ..analysis.grading import GradedGame, turns_in
from ..analysis.reviewing import LineReview
from ..locales import say
from ..record.library import Library
from ..record.library_entry import Entry
from ..view.career import Standing, career_view
from .jobs import Job, ViewerJobs
from .library import explained
from .protocol import ChoosePlayer, Practise, Resume, View
from .screen import Handlers, Settings

MOST_GAMES = 50


class CareerExits(NamedTuple):
    """`review` is given the name of a game's file, and the seat to review."""

    review: Callable[[str, int], None]
    practise: Callable[[list[Puzzle]], None]


class CareerScreen:
    """Only games that were played to their end count, so the page gives no hidden hand away."""

    def __init__(self, library: Library, settings: Settings, jobs: ViewerJobs, exits: CareerExits) -> None:
        self._library, self._settings, self._jobs, self._exits = library, settings, jobs, exits
        self._entries: list[Entry] = []  # the latest first
        self._player: str | None = None
        self._records: dict[str, Record] = {}  # by their files, the latest first
        self._is_cut = self._is_done = False
        self._share_reviewed = 0.0  # of the game that is being reviewed
        self._job: Job[None] | None = None

    def handlers(self) -> Handlers:
        return {ChoosePlayer: self._choose, Practise: self._practise, Resume: self._review}

    def catch_up(self) -> None:
        if self._job is None and not self._is_done:
            self._job = self._jobs.start(self._working())

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def fill(self, view: View) -> None:
        lang, records = self._settings.lang, self._oldest_first()
        standing = Standing(self._people(), self._player or "", records, self._is_cut, self._progress())
        view.career = career_view(standing, lang)

    def _people(self) -> dict[str, str]:
        return people_at((entry.players for entry in self._entries), self._settings.lang)

    def _oldest_first(self) -> list[Record]:
        return [*reversed(self._records.values())]

    def _progress(self) -> tuple[str, float] | None:
        lang, games = self._settings.lang, len(self._records)
        done = sum(record.form is not None for record in self._records.values())
        if self._is_done:
            return None
        if done == games:
            return say(lang, "career.reading"), 0
        return say(lang, "career.reviewing", game=done + 1, games=games), (
            done + self._share_reviewed
        ) / games

    def _choose(self, message: ChoosePlayer) -> None:
        if message.player != self._player and message.player in self._people():
            self.stop()
            self._player, self._records, self._is_cut, self._is_done = message.player, {}, False, False

    def _practise(self, message: Practise) -> None:
        if found := puzzles(self._oldest_first(), message.kind):
            self._exits.practise(found)

    def _review(self, message: Resume) -> None:
        if record := self._records.get(message.id):
            with explained(self._settings.lang):
                self._exits.review(message.id, record.seat)

    def _working(self) -> Generator[None, None, None]:
        """Lists the library, reads the player's games with their kept reviews, and makes the others."""
        if not self._entries:
            yield from self._listing()
        if not self._records:
            yield from self._reading()
        for name, record in list(self._records.items()):
            with suppress(OSError, ValueError):  # deleted or damaged meanwhile: it stays unreviewed
                if record.form is None:
                    self._records[name] = record.reviewed((yield from self._reviewing(name, record.seat)))
        self._is_done = True

    def _listing(self) -> Generator[None, None, None]:
        dated = []
        for entry in self._library.entries():
            if entry.date and not entry.problem:
                dated.append((entry.date, entry))
            yield
        self._entries = [entry for _, entry in sorted(dated, key=lambda pair: pair[0], reverse=True)]
        finished = people_at((entry.players for entry in self._entries if entry.winners), "en")
        self._player = next(iter(finished or self._people()), None)
        self._jobs.on_progress()

    def _reading(self) -> Generator[None, None, None]:
        records: dict[str, Record] = {}
        for entry in self._entries:
            keys = keys_of(entry.players)
            if self._player in keys and (record := self._read(entry, keys.index(self._player))):
                if len(records) == MOST_GAMES:
                    self._is_cut = True
                    break
                records[entry.name] = record
            yield
        self._records = records
        self._jobs.on_progress()

    def _read(self, entry: Entry, seat: int) -> Record | None:
        """Returns the record of a finished game. The library's list tells of one that cannot be opened."""
        try:
            game = self._library.open(entry.name)
        except (OSError, ValueError):
            return None
        line = played_line(game)
        if not line[-1].state.is_over:
            return None
        record = record_of(line, game.players, seat, entry.name, entry.date)
        kept = LineReview(line, self._library.review_file(game)).kept([seat])
        return record.reviewed(kept) if kept else record

    def _reviewing(self, name: str, seat: int) -> Generator[None, None, GradedGame]:
        game = self._library.open(name)
        line = played_line(game)
        turns = len(turns_in(line))

        def note_turn(so_far: GradedGame) -> None:
            self._share_reviewed = (len(so_far.turn_boundaries()) - 1) / turns % 1
            self._jobs.on_progress()

        return (yield from LineReview(line, self._library.review_file(game)).grading([seat], note_turn))

"""What the library tells of one game without replaying it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..game import Seat, seats
from ..locales import say
from ..storage.store import Store, read_json
from . import reading, schema
from .decoding import decoded

NOTES_SUFFIX = ".notes"
MAX_TITLE = 200

_MAX_NOTES_BYTES = 100_000


Token = Annotated[str, Meta(pattern=r"^[\w-]{22,100}$")]  # the secret of a link


class KeptInvitation(Struct, frozen=True, omit_defaults=True):
    """What makes a game's links work again after a restart. `tokens` has one for every seat."""

    tokens: tuple[Token, ...]
    spectator: Token
    port: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    taken: frozenset[int] = frozenset()
    named: frozenset[int] = frozenset()
    host_seat: int | None = None
    allows_help: bool = False


class Notes(Struct, frozen=True, omit_defaults=True):
    """What the saved game does not hold. It lies in a file beside the game's, if there is anything to say."""

    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    own_bots: tuple[int, ...] = ()  # the seats that users' own bots played
    is_position: bool = False  # made in the editor
    learner: str | None = None  # whose game it is, if a course began it
    invitation: KeptInvitation | None = None


@dataclass(frozen=True)
class Entry:
    """A file of the library. If it cannot be read, `problem` says why, and it has no players."""

    name: str
    location: str
    date: datetime | None
    notes: Notes
    players: tuple[Seat, ...] = ()
    round: int | None = None
    winners: tuple[int, ...] = ()
    problem: str | None = None

    def names(self, lang: str) -> tuple[str, ...]:
        return seats.names(self.players, lang)

    def title(self, lang: str) -> str:
        """The title that its owner gave it, or else the players' names, or else the name of its file."""
        players = say(lang, "names.comma").join(self.names(lang))
        if players and self.notes.is_position:
            players = say(lang, "library.position", players=players)
        return self.notes.title or players or self.name


def read_entry(store: Store, name: str) -> Entry:
    """Checks all that can be checked without the rules. An illegal step shows when the game is opened."""
    location, notes, date = store.location(name), read_notes(store, name), None
    try:
        date = datetime.fromtimestamp(store.modified(name), timezone.utc).astimezone()
        data = store.read(name, schema.MAX_BYTES)
        saved = decoded(data)
        players = seats.read_seats(reading.seats(saved), saved.seed)
        standing = saved.standing
        if standing and 0 < standing.round <= schema.MAX_STEPS and _are_seats(standing.winners, players):
            return Entry(name, location, date, notes, players, standing.round, tuple(standing.winners))
        state = reading.loads(data).state
        return Entry(name, location, date, notes, players, state.round, tuple(state.winners))
    except (OSError, ValueError) as error:
        return Entry(name, location, date, notes, problem=reason(error))


def _are_seats(numbers: list[int], players: tuple[Seat, ...]) -> bool:
    return all(0 <= number < len(players) for number in numbers)


def reason(error: OSError | ValueError) -> str:
    """Why a file cannot be opened."""
    return f"unreadable: {error.strerror or error}" if isinstance(error, OSError) else str(error)


def read_notes(store: Store, name: str) -> Notes:
    """A game's notes. Damaged ones count as none, so that they keep nobody from the game."""
    with suppress(OSError, ValueError):
        notes = read_json(store, name + NOTES_SUFFIX, Notes, _MAX_NOTES_BYTES)
        seats.check_text("title", notes.title, MAX_TITLE)
        return notes
    return Notes()


def write_notes(store: Store, name: str, notes: Notes) -> None:
    if notes == read_notes(store, name):
        return
    if notes == Notes():
        store.delete(name + NOTES_SUFFIX)
    else:
        store.write(name + NOTES_SUFFIX, msgspec.json.encode(notes))

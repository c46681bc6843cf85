"""Who sits at the table: people, our bots by their level, and users' own."""

import inspect
import warnings
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Protocol, cast, runtime_checkable

from .. import _lazy
from ..engine import Action, State, checks
from ..engine.components import SETUPS
from ..engine.spellings import squeezed
from ..engine.words import seat_name
from ..locales import languages, say, topic
from ..storage.paths import FilePath
from . import dice
from .bot_files import BotFile, Choose, FileBot, FunctionBot, is_bot_file, is_bot_function

BOT_PREFIX = "bot:"
MAX_NAME = 200


@runtime_checkable
class Bot(Protocol):
    """Any object with `choose`. It may also have `think(state)`, a generator that returns the same choice."""

    def choose(self, state: State, /) -> Action | str: ...


BotChoice = Bot | Choose | FilePath  # a text may also name a level


class BotError(RuntimeError):
    """A bot raised an exception or chose an illegal action. The game stands where it was."""


@dataclass(frozen=True)
class Seat:
    """`name` is `None` if none was given, `bot` for a person, and `level` unless the bot is one of ours."""

    name: str | None = None
    bot: Bot | None = None
    level: str | None = None


def read_seats(players: object, seed: int) -> tuple[Seat, ...]:
    fewest, most = min(SETUPS), max(SETUPS)
    if not isinstance(players, (list, tuple)):
        try:
            return (Seat(),) * checks.number("players", players, fewest, most)
        except ValueError as error:
            raise ValueError(f"{error}; a list of names and bots will do as well") from None
    if len(players) not in SETUPS:
        raise ValueError(f"players: the game is for {fewest} to {most} players, not {len(players)}")
    return tuple(_read_seat(entry, seat, seed) for seat, entry in enumerate(players))


def _read_seat(entry: object, seat: int, seed: int) -> Seat:
    field = f"players[{seat}]"
    if is_bot_file(entry):
        entry = _file_bot(field, entry)
    elif not isinstance(entry, Bot) and is_bot_function(entry):
        entry = FunctionBot(cast("Choose", entry))
    if isinstance(entry, str):
        entry = _typed_seat(field, entry)
    elif isinstance(entry, Bot) and not isinstance(entry, type):
        name = getattr(entry, "name", None)
        entry = Seat(name if isinstance(name, str) else type(entry).__name__, entry)
    if not isinstance(entry, Seat):
        raise ValueError(
            f'{field}: expected a name, a bot such as "bot:easy", an object with choose(state), '
            f"a function of the state or a .py file, not {checks.brief(entry)}"
        )
    name = entry.name if entry.name is not None and check_text(field, entry.name, MAX_NAME).strip() else None
    if entry.level is None:
        return Seat(name, entry.bot)
    try:
        return Seat(name, _lazy.create(entry.level, seed=dice.number(seed, "bot", seat)), entry.level)
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from None


def _file_bot(field: str, path: object) -> FileBot:
    file = BotFile.read(field, path)
    try:
        return FileBot(file)
    except ValueError as error:
        raise ValueError(f"{field}: {error}") from error.__cause__


def level_after_prefix(text: str) -> str | None:
    """Returns what follows `bot:`, in any case and width and with any spaces; `None` without that prefix."""
    prefix, colon, level = checks.folded(text).partition(":")
    return level.strip() if prefix.strip() + colon == BOT_PREFIX else None


def _typed_seat(field: str, text: str) -> Seat:
    """Returns a bot for `bot:` and a level, or else a person, with a warning if a bot was likely meant."""
    check_text(field, text, MAX_NAME)
    if (level := level_after_prefix(text)) is not None:
        return Seat(level=level)
    if level := _bot_spellings().get(squeezed(text)):
        _warn_caller(f'{field}: {text!r} is seated as a person; for the bot, write "{BOT_PREFIX}{level}".')
    return Seat(text)


@cache
def _bot_spellings() -> dict[str, str]:
    """Returns the level that each likely spelling means: `expert`, `Expert bot`, `bot-expert`, `達人`."""
    spellings = {}
    for lang in languages():
        for key, name in topic(lang, "names").items():
            if key.startswith("bot."):
                level = key.removeprefix("bot.")
                for text in (str(name), say(lang, "names.bot_name", level=name), f"bot {name}"):
                    spellings[squeezed(text)] = level
    return spellings


def _warn_caller(message: str) -> None:
    """Warns at the first line outside this package, whichever of its functions was called there."""
    package, frame, depth = __name__.partition(".")[0], inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == package:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, stacklevel=depth)


def copied(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats with our bots copied as they stand, plans included. A user's bot may not bear copying."""
    return tuple(deepcopy(seat) if seat.level else seat for seat in seats)


def check_text(field: str, text: object, most: int) -> str:
    """Users' text, if it can be saved."""
    if not isinstance(text, str):
        raise ValueError(f"{field}: expected text, not {checks.brief(text)}")
    if len(text) > most:
        raise ValueError(f"{field}: {len(text):,} characters, but at most {most:,} are allowed")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise ValueError(f"{field}: holds half of a surrogate pair, which is no character")
    return text


def names(seats: Sequence[Seat], lang: str, *, people_as_given: bool = False) -> tuple[str, ...]:
    """What to call each seat. Those who would be called the same get their seat's number.

    `people_as_given` is for data, in which a person's name stays as it was typed.
    """
    plain = [_name(seat, index, lang) for index, seat in enumerate(seats)]
    return tuple(
        say(lang, "names.numbered", name=name, number=index + 1)
        if plain.count(name) > 1 and not (people_as_given and seat.bot is None)
        else name
        for index, (seat, name) in enumerate(zip(seats, plain, strict=True))
    )


def _name(seat: Seat, index: int, lang: str) -> str:
    if seat.name is None and seat.level:
        return say(lang, "names.bot_name", level=say(lang, f"names.bot.{seat.level}"))
    return seat.name or seat_name(lang, index)

"""The games and the player that `career` is asked about, and their reviews."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from os import PathLike
from typing import NamedTuple

import pandas as pd

from ...engine import checks
from ...game import Game, seats
from ...game.thinking import run_to_end
from ...locales import say
from ...record.files import as_game
from ...record.library import autosave_library, user_library
from ...storage.paths import as_path
from ..reviewing import LineReview
from .players import keys_of, people_at
from .records import Record, played_line, record_of


class Source(NamedTuple):
    """A game, or where to read it again: a library's games are not all held at once."""

    game: Game | str
    date: datetime | None
    players: tuple[seats.Seat, ...]


def finished_in_library() -> list[Source]:
    library, found = user_library(), []
    for entry in library.entries():
        try:
            if not entry.problem and played_line(library.open(entry.name))[-1].state.is_over:
                found.append(Source(entry.location, entry.date, entry.players))
        except (OSError, ValueError) as error:
            warnings.warn(f"{entry.location} is left out: {error}", stacklevel=3)
    if not found:
        raise ValueError("games: the library holds no finished game yet; play one to its end, or give a list")
    return _oldest_first(found)


def sources_of(games: object) -> list[Source]:
    if isinstance(games, pd.DataFrame):
        if "path" not in games:
            raise ValueError("games: a DataFrame needs the column `path`, as `library()` has")
        games = games["path"][games["problem"].isna()] if "problem" in games else games["path"]
    elif isinstance(games, (str, PathLike)) and as_path(games).is_dir():
        games = sorted(as_path(games).glob("*.json"))
    if isinstance(games, (Game, str, PathLike)) or not isinstance(games, Iterable):
        games = [games]
    found = []
    for each in games:
        game = as_game(each, "games")
        if isinstance(each, Game):
            found.append(Source(game, None, game.players))
        else:
            path = as_path(each)
            found.append(
                Source(str(path), datetime.fromtimestamp(path.stat().st_mtime).astimezone(), game.players)
            )
    if not found:
        raise ValueError("games: there are none")
    return _oldest_first(found)


def _oldest_first(sources: list[Source]) -> list[Source]:
    """Sorts files by their dates. With a game among them, which has none, they stay as they were given."""
    dates = [source.date for source in sources if source.date]
    order = sorted(range(len(dates)), key=dates.__getitem__)
    return [sources[index] for index in order] if len(dates) == len(sources) else sources


def chosen_player(
    player: object, sources: list[Source], lang: str
) -> tuple[str, Callable[[Sequence[seats.Seat]], int | None]]:
    """Returns the player's name, and the way to find their seat at a table."""
    tables = [source.players for source in sources]
    if player is not None and not isinstance(player, str):
        seat = checks.number("player", player, 0, max(map(len, tables)) - 1)
        return say(lang, "plots.seat", seat=seat), lambda players: seat if seat < len(players) else None
    people = people_at(tables, lang)
    if player is None and not people:
        raise ValueError("player: only bots play in these games; give a bot's name or a seat's number")
    everybody = {
        key: name
        for table in tables
        for key, name in zip(keys_of(table), seats.names(table, lang), strict=True)
    } | people
    known = {checks.folded(name): key for key, name in everybody.items()} | {key: key for key in everybody}
    if player is not None and checks.folded(player) not in known:
        names = ", ".join(map(checks.brief, list(everybody.values())[:10]))
        raise ValueError(f"player: {checks.brief(player)} is in none of these games, which have {names}")
    key = next(iter(people)) if player is None else known[checks.folded(player)]
    return everybody[key], lambda players: keys.index(key) if key in (keys := keys_of(players)) else None


def reviewed(source: Source, seat: int, budget: int) -> Record:
    library, given = autosave_library(), source.game
    game = library.open_path(given) if library and isinstance(given, str) else as_game(given)
    line = played_line(game)
    review = run_to_end(
        LineReview(line, library.review_file(game) if library else None, budget).grading([seat])
    )
    path = given if isinstance(given, str) else None
    return record_of(line, game.players, seat, path, source.date).reviewed(review)

"""The rows that `simulate` gives, and reading them again after they have been through a CSV file."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import pandas as pd

from ..engine import checks
from ..engine.layout import write_layout
from ..engine.rules import write_rules
from ..game import Game
from ..record.packing import pack, packed_seats
from .schedule import Setting

Row = tuple[Any, ...]

COLUMNS: dict[str, Any] = {
    "game": "int64",
    "seat": "int64",
    "bot": "string",
    "won": "bool",
    "rubies": "int64",
    "rounds": "int64",
    "lira": "int64",
    "points": "float64",
    "shared": "bool",
    "finished": "bool",
    "seed": "int64",
    "layout": "string",
    "rules": "string",
    "start": "int64",
    "record": "object",  # so that the rows of a game share one text
}

# As pandas writes them, and as spreadsheets do in the languages that translate them.
_TRUTHS = {
    **dict.fromkeys(
        ("true", "1", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "doğru"), True
    ),
    **dict.fromkeys(("false", "0", "0.0", "falsch", "faux", "falso", "onwaar", "yanliş"), False),
}


def game_rows(
    game: Game, number: int, setting: Setting, max_rounds: int, winners: Collection[int] | None = None
) -> list[Row]:
    """Returns a row of `COLUMNS` for each seat. `winners` is for a game that was decided off the board."""
    state = game.state
    winners = state.winners if winners is None else winners
    rounds = min(state.round - game.at(0).round + 1, max_rounds)
    shuffled = isinstance(setting.layout, str) and setting.layout == "random"
    table = "random" if shuffled else _text(write_layout(state.layout)), _text(write_rules(state.rules))
    common = len(winners) > 1, state.is_over, game.seed, *table, setting.start_number, pack(game)
    rows = []
    for seat, (who, me) in enumerate(zip(game.players, state.players, strict=True)):
        won = seat in winners
        points = 1 / len(winners) if won else 0
        rows.append((number, seat, who.name or who.level, won, me.rubies, rounds, me.lira, points, *common))
    return rows


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def as_frame(rows: Iterable[Row], columns: Mapping[str, Any] = COLUMNS) -> pd.DataFrame:
    """Returns rows as a table, in the order of their games and seats."""
    ordered = sorted(rows, key=lambda row: row[:2])
    return pd.DataFrame(ordered, columns=list(columns), dtype=object).astype(columns)


def read_rows(rows: object, needed: Collection[str]) -> pd.DataFrame:
    """Returns one row or many with their names and values as `simulate` gave them, and a new index.

    Raises `ValueError` if a needed column is missing, or holds what it cannot.
    """
    if isinstance(rows, (pd.Series, Mapping)):
        rows = pd.DataFrame([dict(rows)])
    if not isinstance(rows, pd.DataFrame):
        raise ValueError(
            f"rows: expected the DataFrame that simulate gives, not {checks.brief(rows)}; "
            "pandas.read_csv reads one from a file"
        )
    frame = rows.rename(columns=lambda name: _header(name, rows.columns))
    indexes = [name for name in frame.index.names if name in COLUMNS and name not in frame]
    frame = frame.reset_index(indexes) if indexes else frame
    _check_columns(frame, needed)
    frame = frame.dropna(how="all").reset_index(drop=True)
    for name in needed:
        if name in _READERS:
            frame[name] = _column(frame[name], name)
    if "bot" in needed:
        frame["bot"] = _names(frame)
    return frame


def _header(name: object, taken: Collection[object]) -> object:
    plain = checks.folded(name)
    return plain if plain in COLUMNS and plain not in taken else name


def _check_columns(frame: pd.DataFrame, needed: Collection[str]) -> None:
    if missing := [name for name in needed if name not in frame]:
        header = "".join(map(str, frame.columns))
        separator = next((mark for mark in ";\t" if mark in header), None)
        advice = f"; read the file with sep={separator!r}" if separator else ""
        raise ValueError(f"rows: these columns are missing: {', '.join(map(str, missing))}{advice}")


def _column(cells: "pd.Series[Any]", name: str) -> "pd.Series[Any]":
    """Returns a column in the dtype that `simulate` gives it, or names the first cell that cannot be read."""
    values = cells if cells.dtype == COLUMNS[name] else _READERS[name](cells)
    if values.hasnans:
        row = int(values.isna().argmax())
        found = "nothing" if pd.isna(cells[row]) else checks.brief(cells[row])
        raise ValueError(f"rows: row {row} has {found} as its {name}")
    return values if name == "game" else pd.Series(values, dtype=COLUMNS[name])


def _texts(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    return cells.astype(object).map(lambda cell: checks.folded(str(cell))).astype(object)


def _whole_numbers(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    numbers = pd.to_numeric(_texts(cells), errors="coerce")
    return numbers.where(numbers % 1 == 0)


def _game_keys(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Returns the games' numbers, unless the games have been given labels of another kind."""
    numbers = _whole_numbers(cells)
    return cells if numbers.hasnans else numbers.astype("int64")


def _shares(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Returns numbers that are at most 1, so that a comma in one can only be a decimal mark."""
    return pd.to_numeric(_texts(cells).str.replace(",", "."), errors="coerce")


def _truths(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    return _texts(cells).map(_TRUTHS)


_READERS: dict[str, Callable[["pd.Series[Any]"], "pd.Series[Any]"]] = {
    **dict.fromkeys(("seat", "rubies", "rounds"), _whole_numbers),
    **dict.fromkeys(("won", "shared", "finished"), _truths),
    "game": _game_keys,
    "points": _shares,
    "record": lambda cells: cells,
}


def _names(frame: pd.DataFrame) -> "pd.Series[Any]":
    """Returns the bots' names. A file can spoil one (`None`, `007`, `'=x`), but not the record's copy."""
    names = frame["bot"].astype(object).copy()
    doubtful = names.map(lambda name: not isinstance(name, str) or name != name.strip().lstrip("'")).astype(
        bool
    )
    if {"record", "seat"} <= set(frame):
        seats = _column(frame["seat"], "seat")
        for row in names.index[doubtful]:
            seated = bot_names(frame["record"][row])
            recorded = seated[checks.number("seat", seats[row], 0, len(seated) - 1)]
            if _is_spoiled(recorded, names[row]):
                names[row] = recorded
    if names.hasnans:
        raise ValueError(
            f"rows: row {names.isna().argmax()} has no bot; if it is called None or NA, "
            "read the file with keep_default_na=False"
        )
    return names.astype("string") if pd.api.types.infer_dtype(names) in ("string", "empty") else frame["bot"]


def _is_spoiled(name: str, cell: Any) -> bool:
    """Whether a cell is what a file makes of a name, and not a label that somebody has put in its place."""
    return bool(
        pd.isna(cell)
        or str(cell).strip().casefold() in (name.casefold(), f"'{name}".casefold())
        or pd.to_numeric(name, errors="coerce") == cell
    )


def bot_names(record: object) -> list[str]:
    """Returns what the column `bot` calls each seat of a recorded game."""
    try:
        return [seat.name or seat.level or "" for seat in packed_seats(str(record))]
    except ValueError as error:
        raise ValueError(f"record: {error}") from None

"""Games as tidy pandas DataFrames. Each follows the game's current line.

Every table takes one game, a list of them or a dict of them; the path of a saved game will do for a game. Its
column `game` is then the seed, the position in the list, or the key. Categories are fixed, so `pd.concat`
keeps the dtypes. Given the rows of `simulate`, a table keeps their `game`, `seat` and `bot`.
"""

import csv
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import pandas as pd

from .._help import plain_signature
from ..bots.rows import COLUMNS, bot_names, read_rows
from ..bots.simulation import replay
from ..engine import checks
from ..engine.actions import KINDS
from ..engine.components import CARDS, UNKNOWN
from ..engine.goods import GOODS
from ..engine.phases import Phase
from ..game import Game, Step
from ..game.tree import Node
from ..record.files import GameOrPath, as_game
from ..storage.atomic import output_path, write_atomically
from ..storage.cells import as_text
from ..storage.paths import FilePath, as_path
from . import ledger as accounts

Games = GameOrPath | Iterable[GameOrPath] | Mapping[Any, GameOrPath] | pd.DataFrame

_Row = tuple[object, ...]
_OTHER_FORMATS = (".xlsx", ".ods", ".parquet", ".json")
_SEPARATORS = ",;\t"


def _numbers(*columns: str) -> dict[str, Any]:
    return dict.fromkeys(columns, "int64")


_WHO = {"seat": "int64", "player": "string"}
_STEPS = {
    **_numbers("step", "turn", "round"),
    **_WHO,
    "action": "string",
    "kind": pd.CategoricalDtype(list(KINDS)),
    "phase": pd.CategoricalDtype(list(get_args(Phase))),
    "chance": "bool",
    "place": "int64",
    "comment": "string",
}
_HOLDINGS = {
    **_numbers("step", "turn", "round"),
    **_WHO,
    **_numbers("rubies", "lira", *GOODS, "goods", "capacity", "cards", "tiles", "stack", "place"),
}
_LEDGER = {
    **_numbers("step", "turn", "round"),
    **_WHO,
    "item": pd.CategoricalDtype(list(accounts.ITEMS)),
    "amount": "int64",
    "cause": pd.CategoricalDtype(list(accounts.CAUSES)),
    "card": pd.CategoricalDtype([*CARDS, UNKNOWN]),
    "action": "string",
}


@plain_signature
def steps(games: Games) -> pd.DataFrame:
    """A row for each step, those of chance too.

    `games` is a game or its path, a list or a dict of them, or rows from `simulate`.
    """
    return _table(games, _step_rows, _STEPS)


@plain_signature
def holdings(games: Games) -> pd.DataFrame:
    """A row for each player at the start (turn 0), after each turn, and where the game stands.

    `games` is a game or its path, a list or a dict of them, or rows from `simulate`.
    """
    return _table(games, _holding_rows, _HOLDINGS)


@plain_signature
def ledger(games: Games) -> pd.DataFrame:
    """A row for each lira, good, card and ruby gained or spent. It sums to the final holdings.

    `games` is a game or its path, a list or a dict of them, or rows from `simulate`.
    """
    return _table(games, _ledger_rows, _LEDGER)


def write_csv(table: "pd.DataFrame | pd.Series[Any]", path: FilePath) -> None:
    """Writes a table for a spreadsheet. Text that would run as a formula there gets a leading apostrophe."""
    file = output_path(path)
    if not isinstance(table, (pd.DataFrame, pd.Series, Mapping, list)):
        raise ValueError(f"table: expected a DataFrame, such as game.ledger(), not {checks.brief(table)}")
    if file.suffix.lower() in _OTHER_FORMATS:
        raise ValueError(f"path: this writes CSV, which nothing would open under the name {file.name!r}")
    frame = pd.DataFrame(table)
    if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    safe = frame.astype(object).map(as_text).rename(columns=as_text)
    with TemporaryDirectory() as folder:
        draft = Path(folder, file.name)  # pandas compresses by the name, as in games.csv.gz
        # Excel takes a file without a byte-order mark for one in the local code page.
        safe.to_csv(draft, index=False, encoding="utf-8-sig", quoting=csv.QUOTE_NONNUMERIC)
        write_atomically(file, draft.read_bytes())


@plain_signature
def read_csv(path: FilePath) -> pd.DataFrame:
    """Reads a table that commas, semicolons or tabs separate, as pandas or a spreadsheet saved it.

    Rows from `simulate` get their numbers, truth values and bots' names back.
    """
    file = as_path(path)
    headers = {sep: pd.read_csv(file, sep=sep, nrows=0, on_bad_lines="skip").columns for sep in _SEPARATORS}
    frame = pd.read_csv(file, sep=max(headers, key=lambda sep: len(headers[sep])))
    names = set(map(checks.folded, frame.columns))
    return read_rows(frame, [name for name in COLUMNS if name in names]) if "record" in names else frame


def _table(games: Games, rows_of: Callable[[Game], Iterator[_Row]], dtypes: dict[str, Any]) -> pd.DataFrame:
    if not isinstance(games, pd.DataFrame) and not _is_one_row(games):
        return _frame(_keyed(games), rows_of, dtypes)
    if isinstance(games, pd.DataFrame) and "path" in games and "record" not in games:
        raise ValueError("games: of the library's table, give the column path")
    rows = read_rows(games, ["game", "seat", "bot", "record"])
    records = _records(rows)
    frame = _frame(((key, replay({"record": record})) for key, record in records.items()), rows_of, dtypes)
    # The rows may have been filtered down to some seats, and their bots may have been given other names.
    bots = {(key, seat): bot for key, each in records.items() for seat, bot in enumerate(bot_names(each))}
    bots |= dict(zip(zip(rows["game"], rows["seat"], strict=True), rows["bot"], strict=True))
    column = pd.Series([bots[key] for key in zip(frame["game"], frame["seat"], strict=True)], dtype=object)
    is_text = pd.api.types.is_string_dtype(rows["bot"])
    frame.insert(list(frame).index("player") + 1, "bot", column.astype("string") if is_text else column)
    return frame


def _is_one_row(games: object) -> bool:
    return isinstance(games, (pd.Series, Mapping)) and "record" in games and "seat" in games


def _records(rows: pd.DataFrame) -> dict[Hashable, str]:
    """Returns each game's record by its `game`, which must stand for one game only."""
    records: dict[Hashable, str] = {}
    for key, record in zip(rows["game"], rows["record"], strict=True):
        if records.setdefault(key, record) != record:
            raise ValueError(
                f"rows: game {key} stands for different games, as in rows of several runs; number them anew "
                'with rows.assign(game=rows.groupby("record", sort=False).ngroup())'
            )
    return records


def _frame(
    games: Iterable[tuple[Hashable, Game]], rows_of: Callable[[Game], Iterator[_Row]], dtypes: dict[str, Any]
) -> pd.DataFrame:
    rows: list[_Row] = []
    for key, game in games:
        with game.lock:
            rows += [(key, *row) for row in rows_of(game)]
    frame = pd.DataFrame(rows, columns=["game", *dtypes])
    return frame.astype(dtypes if rows else {"game": "int64", **dtypes})


def _keyed(games: Games) -> Iterable[tuple[Hashable, Game]]:
    """Each game with its value for the column `game`. Files are opened one at a time."""
    if isinstance(games, (str, PathLike)) and as_path(games).suffix.lower() == ".csv":
        raise ValueError(f"games: {str(games)!r} is no saved game; tables.read_csv reads rows from it")
    if isinstance(games, (str, PathLike)) or not isinstance(games, Iterable):
        game = as_game(games, "games")
        return [(game.seed, game)]
    keyed = games.items() if isinstance(games, Mapping) else enumerate(games)
    return ((key, as_game(game, f"games[{key!r}]")) for key, game in keyed)


def _ends_turn(step: Step) -> bool:
    return step.state.current != step.seat or step.state.is_over


def _with_turns(game: Game) -> Iterator[tuple[int, Step]]:
    turn = 1
    for step in game.history:
        yield turn, step
        turn += _ends_turn(step)


def _step_rows(game: Game) -> Iterator[_Row]:
    names = game.names
    for turn, step in _with_turns(game):
        before, action = step.before, step.action
        place = before.site if before.phase == "family" else step.state.players[step.seat].merchant
        what = str(action), action.word, before.phase, step.is_chance, place, step.comment or None
        yield step.number, turn, step.round, step.seat, names[step.seat], *what


def _holding_rows(game: Game) -> Iterator[_Row]:
    names, root = game.names, game.tree.root
    moments: list[tuple[Node, int, int]] = [(root, 0, root.state.round)]
    moments += [
        (step, turn, step.round)
        for turn, step in _with_turns(game)
        if _ends_turn(step) or step is game.tree.tip
    ]
    for node, turn, round_number in moments:
        for seat, me in enumerate(node.state.players):
            wealth = me.rubies, me.lira, *me.goods, me.goods.total
            means = me.capacity, len(me.cards), len(me.tiles), me.stack, me.merchant
            yield node.number, turn, round_number, seat, names[seat], *wealth, *means


def _ledger_rows(game: Game) -> Iterator[_Row]:
    names, start = game.names, game.at(0)
    for seat, *entry in accounts.opening(start):
        yield 0, 0, start.round, seat, names[seat], *entry, None
    for turn, step in _with_turns(game):
        for seat, *entry in accounts.entries(step):
            yield step.number, turn, step.round, seat, names[seat], *entry, str(step.action)

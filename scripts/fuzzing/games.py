"""Games: notation, typed notes, positions, saved games, what the library keeps beside them, and rows."""

import json
import tempfile
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from soak import RealTable, check_round_trips, choice, new_game, play_to_end

from istanbul_widget import Game, IllegalAction, State, simulate
from istanbul_widget.analysis import tables
from istanbul_widget.analysis.grading import GradedGame
from istanbul_widget.analysis.review import Review
from istanbul_widget.analysis.reviewing import LineReview
from istanbul_widget.analysis.summary import summarize
from istanbul_widget.bots.identity import judge_name
from istanbul_widget.engine.positions import MAX_NUMBER
from istanbul_widget.game.thinking import run_to_end
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.record import dumps, loads
from istanbul_widget.record.library import Library
from istanbul_widget.record.library_entry import NOTES_SUFFIX
from istanbul_widget.record.library_order import FILE_NAME as ORDER
from istanbul_widget.record.review_file import REVIEW_SUFFIX, ReviewFile
from istanbul_widget.view.library import library_view

from .target import MemoryStore, Target, as_json, with_cell_changed

_FILE = "game.json"
_START = State.from_dict({"players": [{"cards": ["far", "good", "lira"], "tiles": ["red", "yellow"]}, {}]})
_REAL_START = {
    "players": [{"cards": ["post"]}, {"cards": ["unknown"]}, {"cards": ["unknown"]}],
    "rules": {"toll": 1},
}
_LAST_TURN = {
    "players": [{"rubies": 6, "lira": 7}, {"rubies": 6, "lira": 4, "cards": ["unknown"]}],
    "current": 1,
}
_NOTES = """\
1. Ayşe: move Police Station, leave, send Post Office, collect, card post, end
Ken: move to the post office; leave; collect; catch Ayşe card; draw unknown; end  # a remark
Mei: ｍｏｖｅ　郵便局、leave、pay、collect、end。
Round 2 Ayşe: move Great Mosque, leave, tile yellow, end
Ken: card Long Walk 9, leave, call 7, roll 3+5, end
Mei: move Small Mosque, leave, card good 布, tile red, end
"""


def short_game(number: int, decisions: int) -> Game:
    game, rng = new_game(number), Random(number)
    for _ in range(decisions):
        game.apply(choice(game.state, rng))
    return game


def real_game(notes: str = "") -> Game:
    """Returns a game with real dice, house rules and unknown cards. Raises `IllegalAction`."""
    game = Game(["Ayşe", "Ken", "Mei"], start=_REAL_START, dice="manual", seed=0)
    if notes:
        game.apply(notes)
    return game


def tied_game() -> Game:
    """Returns a game that has ended, once an unknown card was shown."""
    game = Game(["Ayşe", "Ken"], start=_LAST_TURN, dice="manual", seed=0)
    game.apply("move 2, leave, fill, end, show Ken lira")
    return game


def _check_state(state: State) -> None:
    """It comes back equal, and can be played on."""
    check_round_trips(state)
    for *_, after in islice(play_to_end(state, Random(0)), 6):
        if max(after.round, *(max(each.lira, each.rubies) for each in after.players)) <= MAX_NUMBER:
            check_round_trips(after)


def _check_game(game: Game) -> None:
    text = dumps(game)
    assert dumps(loads(text)) == text


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _notations() -> list[str]:
    lines = (islice(play_to_end(_START, Random(seed)), 25) for seed in range(20))
    return [", ".join(str(action) for _, action, _ in line) for line in lines]


def _typed_games() -> list[str]:
    lines = _NOTES.splitlines(keepends=True)
    return ["".join(lines[:count]) for count in range(1, len(lines) + 1)]


def _positions() -> list[str]:
    by_phase: dict[tuple[str, bool], State] = {}
    for number in range(5):
        start = new_game(number).state
        table = RealTable(start)
        for _, action, after in play_to_end(start, Random(number)):
            table.follow(action, after)
            by_phase |= {(each.phase, each.real_table): each for each in (after, table.state)}
    states = [*by_phase.values(), tied_game().at(-2)]
    return ['{"players": [{}, {}]}', *(json.dumps(state.to_dict()) for state in states)]


def _saved_games() -> list[str]:
    games = [*(short_game(number, 8) for number in range(6)), real_game(_NOTES), tied_game()]
    games.append(Game(["Ayşe", "bot:easy"], dice="manual", seed=0))
    for game in games[::2]:
        game.comment(0, "A comment.")
        game.apply(game.at(0).legal_actions()[0], at=0)
        game.undo()
    for game in games[::3]:
        game.mark(0, highlight=[9], arrows=[(7, 9)])
    return [dumps(game) for game in games]


@cache
def _kept_game() -> Game:
    game = Game(["Ayşe", "Ken"], seed=7)
    game.apply("move 14, end, move 9, leave, call 7, end")
    return game


def _use_library(data: bytes) -> None:
    """Takes the data for a game's notes, for the order of the games, and for a second game."""
    files = {_FILE: dumps(_kept_game()).encode(), _FILE + NOTES_SUFFIX: data, ORDER: data, "other.json": data}
    library = Library(MemoryStore(files))
    encoded(library_view(library.page(0, 6), 0, 6, "en"))
    game = library.open(_FILE)
    game.comment(0, "A change.")
    library.save(game)


def _library_files() -> list[str]:
    links = {"tokens": ["a" * 24, "b" * 24], "spectator": "c" * 24, "port": 80, "taken": [1], "host_seat": 0}
    notes = {"title": "Friday", "own_bots": [1], "is_position": True, "learner": "Aki", "invitation": links}
    return [json.dumps(notes), f"{_FILE}\nother.json", dumps(tied_game())]


def _line_review(store: MemoryStore) -> LineReview:
    game = _kept_game()
    return LineReview((game.tree.root, *game.history), ReviewFile(store, _FILE), budget=0)


def _kept_review(data: bytes) -> GradedGame | None:
    """Reads a review, and writes it again as a further turn would."""
    store = MemoryStore({_FILE: b"", _FILE + REVIEW_SUFFIX: data})
    report = _line_review(store).kept((0, 1))
    ReviewFile(store, _FILE).add(judge_name(), {})
    return report


def _check_review(report: GradedGame | None) -> None:
    if report:
        review = Review(_kept_game(), report, "en")
        assert len(review.moments) <= len(review.turns) == 2


def _reviews() -> list[bytes]:
    store = MemoryStore({_FILE: b""})
    run_to_end(_line_review(store).grading((0, 1)))
    return [store.files[_FILE + REVIEW_SUFFIX]]


def _use_rows(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rows.csv").write_bytes(data)
        rows = tables.read_csv(Path(folder, "rows.csv"))
    with suppress(ValueError):
        repr(summarize(rows))
    tables.ledger(rows)


def _row_files() -> list[str]:
    rows = simulate(["random", "random"], games=1, rules={"toll": 3}, max_rounds=1, progress=False)
    return [rows.to_csv(), rows.to_csv(index=False, sep=";", decimal=",")]


TARGETS = {
    "notation": Target(
        lambda data: _START.apply(_text(data)), _notations, (IllegalAction,), check_round_trips
    ),
    "typed-games": Target(lambda data: real_game(_text(data)), _typed_games, (IllegalAction,), _check_game),
    "positions": Target(lambda data: State.from_dict(as_json(data)), _positions, (ValueError,), _check_state),
    "games": Target(loads, _saved_games, (ValueError,), _check_game),
    "library": Target(_use_library, _library_files),
    "reviews": Target(_kept_review, _reviews, check=_check_review),
    "rows": Target(_use_rows, _row_files, (ValueError,), vary=with_cell_changed),
}

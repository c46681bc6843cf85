"""Fuzzes one of our readers with atheris: `python scripts/fuzz.py positions --seconds 60`.

Each input must quickly give a sound result or the documented error. One that does not is written to the
current folder; give its file as a further argument to run it again.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import atheris

with atheris.instrument_imports(include=["istanbul_widget"]):
    from soak import check_round_trips, choice, new_game, play_to_end

    from istanbul_widget import Game, IllegalAction, State
    from istanbul_widget.engine.actions import KINDS
    from istanbul_widget.engine.arguments import ARGUMENTS
    from istanbul_widget.engine.positions import MAX_NUMBER
    from istanbul_widget.record import dumps, loads
    from istanbul_widget.teaching import read_course

MOST_SECONDS = 10  # for one input, slowed by the instrumentation


class Target(NamedTuple):
    """`read` may raise `error`, and nothing else. `check` must hold for whatever it returns."""

    read: Callable[[bytes], Any]
    error: type[Exception]
    check: Callable[[Any], object]
    examples: Callable[[], list[str]]


def short_game(number: int, decisions: int) -> Game:
    game, rng = new_game(number), Random(number)
    for _ in range(decisions):
        game.apply(choice(game.state, rng))
    return game


def check_state(state: State) -> None:
    """It comes back equal, and can be played on."""
    check_round_trips(state)
    for *_, after in islice(play_to_end(state, Random(0)), 6):
        if max(after.round, *(max(each.lira, each.rubies) for each in after.players)) <= MAX_NUMBER:
            check_round_trips(after)


def check_game(game: Game) -> None:
    text = dumps(game)
    assert dumps(loads(text)) == text


def _typed(data: bytes) -> State:
    return _START.apply(data.decode(errors="surrogateescape"))


def _json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError:
        raise ValueError("too deep to be data at all") from None


def _lessons(data: bytes) -> object:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lessons.json").write_bytes(data)
        return read_course(Path(folder, "lessons.json"))


def _notations() -> list[str]:
    lines = (islice(play_to_end(_START, Random(seed)), 25) for seed in range(20))
    return [", ".join(str(action) for _, action, _ in line) for line in lines]


def _positions() -> list[str]:
    by_phase = {
        after.phase: after for n in range(8) for *_, after in play_to_end(new_game(n).state, Random(n))
    }
    return ['{"players": [{}, {}]}', *(json.dumps(state.to_dict()) for state in by_phase.values())]


def _saved_games() -> list[str]:
    games = [short_game(number, 8) for number in range(6)] + [
        Game(["Ayşe", "bot:easy"], dice="manual", seed=0)
    ]
    for game in games[::2]:
        game.comment(0, "A comment.")
        game.apply(game.at(0).legal_actions()[0], at=0)
        game.undo()
    return [dumps(game) for game in games]


def _lesson_files() -> list[str]:
    turns = {"move 2, leave, fill": {"goods": {"fabric": 2}}, "move 9, leave, call 3": {"lira": 4}}
    start: dict[str, object] = {"players": [{}, {}]}
    lessons = [{"title": "T", "position": start, "solution": s, "goal": goal} for s, goal in turns.items()]
    course = {"title": {"en": "C"}, "chapters": [{"lessons": [{**lessons[0], "turns": 2, "par": 3}]}]}
    return [json.dumps(each) for each in (*lessons, lessons, course)]


_START = State.from_dict({"players": [{"cards": ["far", "good", "lira"], "tiles": ["red", "yellow"]}, {}]})

TARGETS = {
    "notation": Target(_typed, IllegalAction, check_round_trips, _notations),
    "positions": Target(lambda data: State.from_dict(_json(data)), ValueError, check_state, _positions),
    "games": Target(loads, ValueError, check_game, _saved_games),
    "lessons": Target(_lessons, ValueError, repr, _lesson_files),
}

_WORDS = [*KINDS, *(str(value) for name in ("good", "card", "color") for value in ARGUMENTS[name].values())]
_ODD: list[object] = [None, True, "", "\ud800", [], {}, [[]], 0.5, float("nan"), 10**6, 10**30]
_ODD += [-1, 0, 1, 2, 5, 7, 12, 16, 24]


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each (container, key) in JSON data."""
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def mutated(data: bytes, most: int, seed: int, donors: list[tuple[Any, Any]]) -> bytes:
    """Changes a value of JSON data, which changes of bytes would seldom leave readable; or else bytes."""
    rng = Random(seed)
    try:
        value = _json(data)
        container, key = rng.choice(list(_slots(value)) if rng.random() < 0.8 else [])
    except (ValueError, IndexError, RecursionError):
        return bytes(atheris.Mutate(data, most))
    donor, donated = rng.choice(donors)
    match rng.randrange(4):
        case 0:
            del container[key]
        case 1:
            container[key] = rng.choice(rng.choice((_ODD, _WORDS)))
        case 2:
            container[key] = donor[donated]
        case _ if isinstance(container, list):
            container.append(container[key])
        case _:
            fitting = [(each, name) for each, name in donors if isinstance(each, dict) and key in each]
            donor, donated = rng.choice(fitting or donors)
            container[donated] = donor[donated]
    return json.dumps(value).encode()[:most]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=60)
    options, further = parser.parse_known_args()
    target = TARGETS[options.target]
    examples = target.examples()
    donors = [slot for text in examples if text.startswith(("{", "[")) for slot in _slots(json.loads(text))]

    def try_one(data: bytes) -> None:
        try:
            result = target.read(data)
        except target.error:
            return
        target.check(result)

    def mutator(data: bytes, most: int, seed: int) -> bytes:
        return mutated(data, most, seed, donors) if donors else bytes(atheris.Mutate(data, most))

    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, example in enumerate(examples):
            target.check(target.read(example.encode()))
            (corpus / str(number)).write_bytes(example.encode())
        words.write_text("".join(f'"{word} "\n' for word in _WORDS))
        flags = [f"-max_total_time={options.seconds}", f"-timeout={MOST_SECONDS}", f"-dict={words}"]
        inputs = further if any(not each.startswith("-") for each in further) else [*further, str(corpus)]
        atheris.Setup([sys.argv[0], *flags, *inputs], try_one, custom_mutator=mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

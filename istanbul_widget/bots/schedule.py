"""Who plays each game of a simulation, in which seats, on which table and with which seed."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from ..engine import State, checks
from ..engine.state import MAX_SEED
from ..game import Game, Seat, dice
from ..game.bot_files import is_bot_file
from ..game.seats import BOT_PREFIX, level_after_prefix, read_seats

_SEEDS = 10**14  # a spreadsheet keeps only 15 digits


class Setting(NamedTuple):
    layout: Any
    rules: Any
    start: State | None
    start_number: int


@dataclass(frozen=True)
class Schedule:
    """The seats go once round, then the next setting has its turn. Each game has a seed of its own."""

    entrants: tuple[Seat, ...]
    settings: tuple[Setting, ...]
    seed: int

    def setting(self, number: int) -> Setting:
        return self.settings[number // len(self.entrants) % len(self.settings)]

    def game(self, number: int) -> Game:
        """Each seat gets a fresh copy of its bot, so that no game depends on those played before it."""
        count = len(self.entrants)
        seats = [copy.deepcopy(self.entrants[(seat - number) % count]) for seat in range(count)]
        layout, rules, start, _ = self.setting(number)
        return Game(seats, layout, game_seed(self.seed, number), rules, start=start)


def schedule(players: object, seed: object, layout: object, rules: object, start: object) -> Schedule:
    """Raises `ValueError` for anything that would fail later, before a game is played."""
    entrants = _entrants(players)
    settings = read_settings(len(entrants), layout, rules, start)
    return Schedule(entrants, settings, checks.number("seed", seed, -MAX_SEED, MAX_SEED))


def read_settings(seats: int, layout: object, rules: object, start: object) -> tuple[Setting, ...]:
    """Returns each combination of the layouts, rules and start positions. Raises `ValueError`."""
    starts = [
        State.from_dict(each) if isinstance(each, Mapping) else each for each in _several("start", start)
    ]
    layouts = [layout] if _is_rows(layout) else map(checks.folded, _several("layout", layout))
    tables = product(layouts, _several("rules", rules), enumerate(starts))
    settings = tuple(Setting(layout, rules, start, number) for layout, rules, (number, start) in tables)
    for each in settings:
        Game(seats, each.layout, 0, each.rules, start=each.start)
    return settings


def game_seed(seed: int, number: int) -> int:
    return dice.number(seed, "game", number) % _SEEDS


def _several(field: str, value: object) -> Sequence[Any]:
    if not isinstance(value, (list, tuple)):
        return [value]
    if not value:
        raise ValueError(f"{field}: the list is empty")
    return value


def _is_rows(layout: object) -> bool:
    first = layout[0] if isinstance(layout, (list, tuple)) and layout else None
    return isinstance(first, (list, tuple)) and not any(isinstance(each, (list, tuple)) for each in first)


def _entrants(players: object) -> tuple[Seat, ...]:
    if not isinstance(players, (list, tuple)):
        raise ValueError(
            f'players: expected a list of bots, such as ["expert", "easy"], not {checks.brief(players)}'
        )
    seats = read_seats([with_bot_prefix(each) for each in players], 0)
    return tuple(_entrant(index, seats) for index in range(len(seats)))


def with_bot_prefix(entry: object) -> object:
    """Returns a level as `Game` takes it, for tables at which a text can be no person's name."""
    if isinstance(entry, str) and not is_bot_file(entry) and level_after_prefix(entry) is None:
        return BOT_PREFIX + entry
    return entry


def _entrant(index: int, seats: Sequence[Seat]) -> Seat:
    seat = seats[index]
    if seat.level:
        return Seat(seat.name, level=seat.level)
    if seat.bot is None:
        raise ValueError(f"players[{index}]: a simulation has seats for bots only")
    try:
        copy.deepcopy(seat.bot)
    except Exception as error:
        raise ValueError(
            f"players[{index}]: every game needs its own copy of the bot, but copy.deepcopy fails: {error}"
        ) from error
    # Two bots of one class may differ in their settings, so their rows must not run together.
    name = _name(seat)
    namesakes = list(dict.fromkeys(other.level or id(other.bot) for other in seats if _name(other) == name))
    return Seat(f"{name} {namesakes.index(id(seat.bot)) + 1}" if len(namesakes) > 1 else name, seat.bot)


def _name(seat: Seat) -> str:
    return seat.name or seat.level or type(seat.bot).__name__

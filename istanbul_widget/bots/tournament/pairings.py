"""Who meets whom in a tournament, in which seats and on which deal."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from ...game import dice
from ..schedule import Setting, game_seed


class Fixture(NamedTuple):
    """One game. `seated` has the index of each seat's entrant. The games of a `deal` share their `seed`."""

    number: int
    deal: int
    seed: int
    setting: Setting
    seated: tuple[int, ...]


class Pairings:
    """Cycles in each of which every two entrants share a table, and play its deal from every seat.

    So a tournament that is stopped early is still nearly even, and a longer one starts as a shorter one.
    """

    def __init__(
        self, entrants: int, seats: int, games: int, settings: tuple[Setting, ...], seed: int
    ) -> None:
        self._entrants, self._seats, self._settings, self._seed = entrants, seats, settings, seed
        self._cycles = -(-games // seats)
        self._tables = covering_tables(entrants, seats)
        self.games = self._cycles * len(self._tables) * seats

    def __iter__(self) -> Iterator[Fixture]:
        number = 0
        for cycle in range(self._cycles):
            rng = Random(dice.number(self._seed, "cycle", cycle))
            labels = rng.sample(range(self._entrants), self._entrants)
            tables = [[labels[each] for each in rng.sample(table, self._seats)] for table in self._tables]
            rng.shuffle(tables)
            setting = self._settings[cycle % len(self._settings)]
            # The games of one deal are kept apart, so that a bot seldom needs two processes at once.
            for shift in range(self._seats):
                for deal, table in enumerate(tables, cycle * len(tables)):
                    seated = tuple(table[seat - shift] for seat in range(self._seats))
                    yield Fixture(number, deal, game_seed(self._seed, deal), setting, seated)
                    number += 1


def covering_tables(entrants: int, seats: int) -> list[list[int]]:
    """Returns few tables at which every two entrants meet. All tables of five among 25 would be 53,130."""
    tables = []
    met: list[set[int]] = [set() for _ in range(entrants)]
    played: Counter[int] = Counter()
    for first, second in combinations(range(entrants), 2):
        if second in met[first]:
            continue
        table = [first, second]
        while len(table) < seats:
            others = (each for each in range(entrants) if each not in table)
            table.append(min(others, key=lambda each: (len(met[each].intersection(table)), played[each])))
        for each in table:
            met[each].update(table)
        played.update(table)
        tables.append(table)
    return tables

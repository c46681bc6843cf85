"""How long a thought holds the kernel at a time, in positions with ever more ways to play.

A slice is the CPU time between two yields of a search. The aim is that the longest takes at most five times
the usual one: the median, over the turns of an ordinary game, of a search's longest slice.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import gc
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median
from time import process_time

from istanbul_widget import Game, State, bots
from istanbul_widget.bots.judgement import evaluating, ranking
from istanbul_widget.engine.components import CARD_COPIES
from istanbul_widget.engine.goods import GOODS
from istanbul_widget.teaching.coach.hints import find_hint
from istanbul_widget.teaching.coach.slips import find_slips

ALL_CARDS = list(Counter(CARD_COPIES).elements())
LOADED = {"capacity": 5, "lira": 12, "goods": dict.fromkeys(GOODS, 2), "tiles": ["red", "green", "yellow"]}
POSITIONS: dict[str, dict[str, object]] = {
    "7 cards": {"players": [{"cards": [*["good"] * 4, "market", "lira", "far"], "capacity": 5}, {}]},
    "26 cards": {"players": [{"cards": ALL_CARDS, "capacity": 5, "lira": 10}, {}]},
    "26 cards, last round": {"players": [{"rubies": 6}, {**LOADED, "cards": ALL_CARDS}], "current": 1},
    "26 cards, a crowd": {
        "players": [{**LOADED, "cards": ALL_CARDS, "assistants": [1, 2, 3, 4]}, *[{"family": 11}] * 4],
        "governor": 11,
        "smuggler": 11,
    },
}

Search = Callable[[State], Iterator[None]]


def reviewing(state: State) -> Iterator[None]:
    """Runs the two searches that a review is made of."""
    yield from evaluating(state)
    yield from ranking(state, include=[state.legal_actions()[0]])


def thinking(level: str) -> Search:
    return lambda state: bots.create(level).think(state)


SEARCHES: dict[str, Search] = {
    **{level: thinking(level) for level in bots.LEVELS[1:]},
    "hint": find_hint,
    "warnings": lambda state: find_slips(state, map(str, state.legal_actions())),
    "review": reviewing,
}


def slices(search: Search, state: State) -> list[float]:
    times = [process_time(), *(process_time() for _ in search(state)), process_time()]
    return [after - before for before, after in pairwise(times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("searches", nargs="*", default=list(SEARCHES), help=f"of: {', '.join(SEARCHES)}")
    options = parser.parse_args()
    game = Game(["bot:hard"] * 3, seed=1)
    game.play_bots()
    ordinary = [step.before for step in game.history if step.before.phase == "move"][::7]
    gc.freeze()  # collecting what the imports made is a pause of Python's own, in any position
    for name in options.searches:
        usual = median(max(slices(SEARCHES[name], state)) for state in ordinary)
        print(f"{name}: usually {usual * 1000:.1f} ms")
        for title, position in POSITIONS.items():
            times = slices(SEARCHES[name], State.from_dict(position))
            longest = f"{max(times) * 1000:5.1f} ms, {max(times) / usual:.1f} times the usual"
            print(f"  {title:22}{longest}; {len(times):,} slices, {sum(times):.1f} s in all", flush=True)


if __name__ == "__main__":
    main()

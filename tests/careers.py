"""Short finished games in which a person plays badly."""

from functools import cache

from istanbul_widget import Game
from istanbul_widget.record import dumps, loads


@cache
def _saved(seed, name, seat):
    levels = ["bot:normal", "bot:normal"]
    levels[seat] = "bot:easy"
    played = Game(levels, seed=seed, rules={"rubies_to_end": 1})
    played.play_bots()
    levels[seat] = name
    game = Game(levels, seed=seed, rules={"rubies_to_end": 1})
    game.apply(", ".join(map(str, played.history)))
    return dumps(game)


def finished(seed, name="Ayşe", seat=0):
    """A race to one ruby, in which the person's turns are those of the easy bot."""
    return loads(_saved(seed, name, seat))

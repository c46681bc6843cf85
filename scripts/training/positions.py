"""Where training games start: set-ups of every kind, and odd positions that play would seldom reach."""

from random import Random

from msgspec.structs import replace

from istanbul_widget import Rules, State
from istanbul_widget.engine import Player
from istanbul_widget.engine.components import (
    COLORS,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    MAX_CAPACITY,
    MIN_CAPACITY,
    PLACES,
    POLICE_STATION,
)
from istanbul_widget.engine.goods import GOODS, Goods
from istanbul_widget.engine.rules import PRESETS
from istanbul_widget.game.dice import set_up

LAYOUTS = {"short": 45, "long": 15, "in-order": 5, "random": 35}
PLAYERS = {2: 48, 3: 20, 4: 23, 5: 9}


def start(rng: Random, layouts: dict[str, int] = LAYOUTS, sizes: dict[int, int] = PLAYERS) -> State:
    """Returns a set-up, with its layout and its number of players drawn by these weights."""
    (layout,) = rng.choices(list(layouts), list(layouts.values()))
    (players,) = rng.choices(list(sizes), list(sizes.values()))
    mixed = Rules(max_steps=rng.choice((1, 2)), mosque_price=rng.choice(("one", "all")))
    (rules,) = rng.choices([PRESETS["standard"], PRESETS["guide"], mixed], [82, 14, 4])
    return set_up(rng.getrandbits(48), players, layout, rules)


def random_position(state: State, rng: Random) -> State:
    """The set-up with holdings and prices drawn at random."""
    for seat in range(len(state.players)):
        state = replace(state, current=seat)
        state = replace(state, players=state.seating(_player(state, rng)))
    gem = rng.randint(state.gem, rng.choice((state.gem + 3, LAST_GEM_PRICE + 1)))
    sultan = rng.randint(state.sultan, rng.choice((state.sultan + 2, LAST_DELIVERY + 1)))
    return replace(state, current=0, gem=gem, sultan=sultan)


def _player(state: State, rng: Random) -> Player:
    capacity = rng.randint(MIN_CAPACITY, rng.randint(MIN_CAPACITY + 1, MAX_CAPACITY))
    return replace(
        state.players[state.current],
        merchant=rng.choice(PLACES),
        assistants=tuple(sorted(rng.sample(PLACES, rng.randint(0, 4)))),
        family=rng.choice((POLICE_STATION, rng.choice(PLACES))),
        lira=int(rng.expovariate(1 / rng.choice((6, 6, 12, 40)))),
        goods=Goods(*(rng.randint(0, capacity) for _ in GOODS)),
        capacity=capacity,
        rubies=rng.randrange(state.rubies_to_end - 1),
        tiles=tuple(sorted(color for color in COLORS if state.tile_price(color) and rng.random() < 0.25)),
    )

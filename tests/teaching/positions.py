"""Seeded positions of every phase, under the standard rules, the guide's and house rules."""

from collections import Counter
from random import Random

from istanbul_widget import Game, State
from istanbul_widget.engine.components import CARD_COPIES
from istanbul_widget.engine.goods import GOODS
from scripts.soak import choice

RULES = [
    "standard",
    "guide",
    {"toll": 5, "fee": 4, "catch_reward": 6, "extension_price": 3, "rubies_to_end": 2, "max_steps": 3},
    {"toll": 1, "fee": 1, "rubies_to_end": 1, "lost_bet_ends_turn": True, "mosque_price": "all"},
]


def random_start(rng, rules):
    """A table in mid-game, with full hands and much to meet."""
    count = rng.choice([2, 2, 3, 4])
    goal = Game(count, rules=rules).state.rubies_to_end
    deck = rng.sample(list(Counter(CARD_COPIES).elements()), 20)
    players = []
    for _ in range(count):
        capacity, (merchant, *others) = rng.randint(2, 4), rng.sample([p for p in range(1, 17) if p != 7], 5)
        players.append(
            {
                "merchant": merchant,
                "assistants": sorted(others[: rng.randint(0, 4)]),
                "family": rng.choice([12, rng.randint(1, 16)]),
                "lira": rng.choice([0, 1, 3, 8, 14, 33]),
                "capacity": capacity,
                "goods": {good: rng.choice([0, 1, 2, capacity]) for good in GOODS},
                "rubies": rng.choice([rng.randrange(goal), goal - 1]),
                "tiles": rng.sample(["red", "green", "yellow"], rng.randint(0, 2)),
                "cards": [deck.pop() for _ in range(rng.randint(0, 4))],
            }
        )
    figures = {"governor": rng.randint(2, 12), "smuggler": rng.randint(2, 12)}
    return State.from_dict(
        {"rules": rules, "players": players, "discard": deck[: rng.randint(0, 2)], **figures}
    )


def decisions(seed, per_phase):
    """So many states of each phase in which a player decides, under one of the `RULES`."""
    rng, found = Random(seed), {}
    for _ in range(40 * per_phase):
        state = random_start(rng, RULES[seed % len(RULES)])
        for _ in range(25):
            if state.is_over:
                break
            if not state.is_chance:
                found.setdefault(state.phase, []).append(state)
            state = state.apply(choice(state, rng))
    weights = {"move": 4, "action": 3, "encounters": 2}
    return [
        state
        for phase, states in found.items()
        for state in rng.sample(states, min(len(states), per_phase * weights.get(phase, 1)))
    ]


def by_chance(state, rng):
    """The state once chance has had its say."""
    while state.is_chance:
        state = state.apply(choice(state, rng))
    return state

"""Chance from a seed. Saved games rely on these results: they must never change."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import count
from typing import cast

from ..engine import Action, State
from ..engine.actions.chance import ROLL_WAYS, Outcome
from ..engine.checks import folded
from ..engine.components import CARD_COPIES, DEMAND_TILES, FACES, LARGE_MARKET, SMALL_MARKET
from ..engine.layout import random_layout
from ..engine.phases import ROLLS

STREAMS = ("roll", "draw", "reveal_large", "reveal_small")

Counts = tuple[int, ...]  # how many outcomes of each stream a line holds
NO_COUNTS: Counts = (0,) * len(STREAMS)

_WAYS_TO_ROLL = sorted(ROLL_WAYS.elements(), key=str)


def number(seed: int, stream: str, index: int) -> int:
    """The 64-bit number that a seed holds at one index of one stream."""
    return int.from_bytes(sha256(f"{seed}/{stream}/{index}".encode()).digest()[:8], "big")


def _stream(state: State) -> int:
    return 0 if state.phase in ROLLS else STREAMS.index(state.phase)


def counted(counts: Counts, state: State) -> Counts:
    """The counts after the step that is taken from `state`."""
    if not state.is_chance or state.phase == "show":  # only a real table shows cards, so no seed does
        return counts
    stream = _stream(state)
    return (*counts[:stream], counts[stream] + 1, *counts[stream + 1 :])


def outcome(seed: int, counts: Counts, state: State) -> Action:
    """What chance does at a chance step."""
    stream = _stream(state)
    ways = _WAYS_TO_ROLL if state.phase in ROLLS else _ways(state.legal_actions(), state)
    return ways[number(seed, STREAMS[stream], counts[stream]) % len(ways)]


def _ways(outcomes: Iterable[Action], state: State) -> list[Action]:
    """Each outcome as often as it can come about, in the order of their notation."""
    return [each for each in sorted(outcomes, key=str) for _ in range(cast("Outcome", each).weight(state))]


def _picker(seed: int, stream: str) -> Callable[[int], int]:
    indexes = count()
    return lambda below: number(seed, f"setup/{stream}", next(indexes)) % below


def set_up(seed: int, players: int, layout: object, rules: object) -> State:
    """The table before the first turn."""
    die, card, tile = _picker(seed, "dice"), _picker(seed, "cards"), _picker(seed, "demand")
    deck = sorted(kind for kind, copies in CARD_COPIES.items() for _ in range(copies))
    large, small = (sorted(DEMAND_TILES[market]) for market in (LARGE_MARKET, SMALL_MARKET))
    shuffled = isinstance(layout, str) and folded(layout) == "random"
    return State.from_dict(
        {
            "layout": random_layout(_picker(seed, "layout")) if shuffled else layout,
            "rules": rules,
            "players": [{"cards": [deck.pop(card(len(deck)))]} for _ in range(players)],
            "governor": FACES[die(len(FACES))] + FACES[die(len(FACES))],
            "smuggler": FACES[die(len(FACES))] + FACES[die(len(FACES))],
            "large_market": [large[tile(len(large))].names()],
            "small_market": [small[tile(len(small))].names()],
        }
    )

"""What one seat may see, as a vector of numbers from 0 to 1."""

from collections.abc import Iterator, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ...engine import Player, State
from ...engine import components as box
from ...engine.goods import GOODS
from ...engine.layout import COLUMNS, ROWS
from ...engine.phases import FollowUp, OnceATurn, Phase

_PHASES = tuple(phase for phase in get_args(Phase) if phase != "show")  # which only a real table reaches
_FOLLOW_UPS, _ONCE = get_args(FollowUp), get_args(OnceATurn)
# Numbers that have no limit in the rules read as 1 from these on.
_MOST_LIRA, _MOST_RUBIES, _MOST_ROUNDS = 100, 10, 100


# A name, a label for each of its numbers (none if it has just one), and the numbers.
_Feature = tuple[str, Sequence[object], Sequence[float]]


def values(state: State, seat: int) -> NDArray[np.float32]:
    """Returns the numbers of all features."""
    numbers = [number for _, _, some in _features(state, seat) for number in some]
    return np.minimum(np.array(numbers, dtype=np.float32), np.float32(1))


def names(state: State) -> tuple[str, ...]:
    """Returns the names of the numbers, which depend only on how many play."""
    return tuple(
        f"{name}.{label}" if labels else name
        for name, labels, _ in _features(state, 0)
        for label in labels or [0]
    )


def _features(state: State, seat: int) -> Iterator[_Feature]:
    """Yields the players from `seat` on in turn order, then the table, the turn in progress and the rules."""
    count = len(state.players)
    order = [(seat + offset) % count for offset in range(count)]
    who = ["me", *(f"rival{offset}" for offset in range(1, count))]
    yield _cards("me.hand", state.players[seat].cards)
    for name, other in zip(who, order, strict=True):
        yield from _player(name, state.players[other])
    yield _among("seat", [seat], range(count))
    yield _among("to_act", [who[order.index(state.current)]], who)
    yield from _table(state)
    yield from _turn(state)
    yield from _rules(state)


def _one(name: str, number: float) -> _Feature:
    return name, (), (number,)


def _among(name: str, present: Sequence[object], possible: Sequence[object]) -> _Feature:
    return name, possible, [each in present for each in possible]


def _cards(name: str, cards: Sequence[box.Card]) -> _Feature:
    return name, [*box.CARD_COPIES], [cards.count(card) / copies for card, copies in box.CARD_COPIES.items()]


def _player(who: str, player: Player) -> Iterator[_Feature]:
    yield _among(f"{who}.merchant", [player.merchant], box.PLACES)
    yield _among(f"{who}.assistant", player.assistants, box.PLACES)
    yield _among(f"{who}.family", [player.family], box.PLACES)
    yield (
        who,
        (*GOODS, "capacity"),
        [amount / box.MAX_CAPACITY for amount in (*player.goods, player.capacity)],
    )
    yield _one(f"{who}.lira", player.lira / _MOST_LIRA)
    yield _one(f"{who}.rubies", player.rubies / _MOST_RUBIES)
    yield _one(f"{who}.stack", player.stack / (box.ASSISTANTS + 1))
    yield _among(f"{who}.tile", player.tiles, box.COLORS)
    yield _one(f"{who}.cards", len(player.cards) / box.ALL_CARDS)
    yield _cards(f"{who}.known", player.known)


def _table(state: State) -> Iterator[_Feature]:
    for place, (row, column) in sorted(state.layout.squares.items()):
        where = row / (ROWS - 1), column / (COLUMNS - 1)
        neutrals = state.neutrals.count(place) / len(box.NEUTRAL_STARTS)
        figures = state.governor == place, state.smuggler == place, neutrals
        yield f"place.{place}", ("row", "column", "governor", "smuggler", "neutrals"), (*where, *figures)
    yield _among("post", [state.post], range(len(box.MAIL)))
    yield _one("sultan", state.sultan / (box.LAST_DELIVERY + 1))
    yield _one("gem", state.gem / (box.LAST_GEM_PRICE + 1))
    yield (
        "tile_price",
        box.COLORS,
        [(state.tile_price(color) or 0) / box.MAX_CAPACITY for color in box.COLORS],
    )
    for market, tiles in box.DEMAND_TILES.items():
        seen = state.demand(market)
        yield f"market.{market}.demand", GOODS, [amount / box.MAX_SALE for amount in seen[0]]
        depths = [(seen.index(tile) + 1) / len(tiles) if tile in seen else 0 for tile in tiles]
        yield f"market.{market}.depth", range(len(tiles)), depths
    yield _cards("discard.all", state.discard)
    yield _among("discard.top", state.discard[-1:], box.CARDS)
    yield _among("discard.second", state.discard[-2:-1], box.CARDS)  # the Caravansary can take two
    yield _one("deck", state.deck_size / box.ALL_CARDS)
    yield _one("round", state.round / _MOST_ROUNDS)
    yield _one("is_last_round", state.is_last_round)


def _turn(state: State) -> Iterator[_Feature]:
    yield _among("phase", [state.phase], _PHASES)
    yield _one("black_market_good_due", "black_market_good" in state.then)
    yield _among("used", state.used, _ONCE)
    yield _among("follow_up", [state.follow_up], _FOLLOW_UPS)
    yield _one("call", state.call / box.CALLS[-1])
    yield "die", ("low", "high"), [face / box.FACES[-1] for face in state.dice or (0, 0)]


def _rules(state: State) -> Iterator[_Feature]:
    """House rules are left out: they are the same in every game of an environment."""
    yield _one("rules.several_steps", state.rules.max_steps > 1)
    yield _one("rules.mosque_takes_all", state.rules.mosque_price == "all")
    yield _one("rules.lost_bet_ends_turn", state.rules.lost_bet_ends_turn)

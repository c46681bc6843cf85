"""What one seat may see, as a vector of numbers from 0 to 1."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from ...engine import Player, State
from ...engine import components as box
from ...engine.layout import COLUMNS, ROWS
from ...engine.phases import FollowUp, OnceATurn, Phase

_PHASES = tuple(phase for phase in get_args(Phase) if phase != "show")  # which only a real table reaches
_FOLLOW_UPS, _ONCE = get_args(FollowUp), get_args(OnceATurn)
# Numbers that have no limit in the rules read as 1 from these on.
_MOST_LIRA, _MOST_RUBIES, _MOST_ROUNDS = 100, 10, 100


def features(state: State, seat: int) -> NDArray[np.float32]:
    """The players from `seat` on in turn order, then the table, the turn in progress and the rules."""
    count = len(state.players)
    order = [(seat + offset) % count for offset in range(count)]
    values = [*_cards(state.players[seat].cards)]
    for other in order:
        values += _player(state.players[other])
    values += [*_among([seat], range(count)), *_among([state.current], order)]
    values += [*_table(state), *_turn(state), *_rules(state)]
    return np.minimum(np.array(values, dtype=np.float32), np.float32(1))


def _among(present: Sequence[object], possible: Iterable[object]) -> list[float]:
    return [each in present for each in possible]


def _cards(cards: Sequence[box.Card]) -> list[float]:
    return [cards.count(card) / copies for card, copies in box.CARD_COPIES.items()]


def _player(player: Player) -> Iterator[float]:
    for places in ([player.merchant], player.assistants, [player.family]):
        yield from _among(places, box.PLACES)
    yield from (amount / box.MAX_CAPACITY for amount in (*player.goods, player.capacity))
    yield from (player.lira / _MOST_LIRA, player.rubies / _MOST_RUBIES, player.stack / (box.ASSISTANTS + 1))
    yield from _among(player.tiles, box.COLORS)
    yield len(player.cards) / box.ALL_CARDS
    yield from _cards(player.known)


def _table(state: State) -> Iterator[float]:
    for place, (row, column) in sorted(state.layout.squares.items()):
        yield from (row / (ROWS - 1), column / (COLUMNS - 1))
        yield from (state.governor == place, state.smuggler == place)
        yield state.neutrals.count(place) / len(box.NEUTRAL_STARTS)
    yield from _among([state.post], range(len(box.MAIL)))
    yield from (state.sultan / (box.LAST_DELIVERY + 1), state.gem / (box.LAST_GEM_PRICE + 1))
    yield from ((state.tile_price(color) or 0) / box.MAX_CAPACITY for color in box.COLORS)
    for market, tiles in box.DEMAND_TILES.items():
        seen = state.demand(market)
        yield from (amount / box.MAX_SALE for amount in seen[0])
        yield from ((seen.index(tile) + 1) / len(tiles) if tile in seen else 0 for tile in tiles)
    yield from _cards(state.discard)
    for depth in (1, 2):  # the Caravansary can take two
        yield from _among(state.discard[-depth:][:1] if len(state.discard) >= depth else (), box.CARDS)
    yield from (state.deck_size / box.ALL_CARDS, state.round / _MOST_ROUNDS, state.is_last_round)


def _turn(state: State) -> Iterator[float]:
    yield from _among([state.phase], _PHASES)
    yield "black_market_good" in state.then
    yield from _among(state.used, _ONCE)
    yield from _among([state.follow_up], _FOLLOW_UPS)
    yield state.call / box.CALLS[-1]
    yield from (face / box.FACES[-1] for face in state.dice or (0, 0))


def _rules(state: State) -> list[float]:
    """House rules are left out: they are the same in every game of an environment."""
    rules = state.rules
    return [rules.max_steps > 1, rules.mosque_price == "all", rules.lost_bet_ends_turn]

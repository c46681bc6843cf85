"""Ties at a real table, where the cards that break them may be unknown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .components import UNKNOWN, Card
from .hands import unseen_copies, with_card_named
from .player import Player
from .scoring import after_cashing, end_game, score

if TYPE_CHECKING:
    from .state import State


def end_or_ask(state: State) -> State:
    """Ends the game, unless unknown cards could decide a tie: then they are asked for first."""
    tied = combinations(state.players, 2) if state.real_table else ()
    if any(one.rubies == other.rubies and _is_open(state, one, other) for one, other in tied):
        return replace(state, phase="show")
    return end_game(state)


def seats_to_show(state: State) -> list[int]:
    """Returns the seats that hold unknown cards and are level with a rival on rubies."""
    rubies = [player.rubies for player in state.players]
    return [
        seat
        for seat, player in enumerate(state.players)
        if UNKNOWN in player.cards and rubies.count(player.rubies) > 1
    ]


def _is_open(state: State, one: Player, other: Player) -> bool:
    """Whether the order of two players could be another than it is with their unknown cards left uncashed."""
    unseen = unseen_copies(state)
    worthless = sum(unseen.values()) - unseen["lira"] - unseen["good"]
    hidden = (one.cards + other.cards).count(UNKNOWN)
    for mine, theirs in product(_cashable_hands(one, unseen), _cashable_hands(other, unseen)):
        both = mine + theirs
        is_possible = hidden - len(both) <= worthless and all(
            both.count(each) <= unseen[each] for each in both
        )
        if is_possible and _order(_holding(one, mine), _holding(other, theirs)) != _order(one, other):
            return True
    return False


def _cashable_hands(player: Player, unseen: dict[Card, int]) -> Iterator[list[Card]]:
    """Yields each set of lira and good cards that may be among a player's unknown ones."""
    for lira, goods in product(range(unseen["lira"] + 1), range(unseen["good"] + 1)):
        if lira + goods <= player.cards.count(UNKNOWN):
            yield [*Counter[Card]({"lira": lira, "good": goods}).elements()]


def _holding(player: Player, cards: list[Card]) -> Player:
    for card in cards:
        player = with_card_named(player, card)
    return player


def _order(one: Player, other: Player) -> int:
    first, second = score(after_cashing(one)), score(after_cashing(other))
    return (first > second) - (first < second)

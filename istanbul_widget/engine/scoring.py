"""The end of the game: leftover cards, the ranking and its tie-breaks."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from .components import CARD_LIRA, LAST_DELIVERY, LAST_GEM_PRICE, MAX_CAPACITY, TILES, Card
from .goods import GOODS, ONE
from .player import Player, with_gains, without_card

if TYPE_CHECKING:
    from .state import State


class Score(NamedTuple):
    """Compares as the rules rank players: each field breaks a tie in the one before."""

    rubies: int
    lira: int
    goods: int
    cards: int


def score(player: Player) -> Score:
    return Score(player.rubies, player.lira, player.goods.total, len(player.cards))


def ranks(state: State) -> tuple[int, ...]:
    """Each seat's rank, from 1. Players who tie in everything share one."""
    scores = [score(player) for player in state.players]
    return tuple(1 + sum(other > own for other in scores) for own in scores)


def decided_by(state: State) -> str | None:
    """The field of `Score` that separates the best two, or `None` if they share the win."""
    first, second, *_ = sorted(map(score, state.players), reverse=True)
    return next((field for field, a, b in zip(Score._fields, first, second, strict=True) if a != b), None)


def rubies_within_reach(state: State, player: Player) -> int:
    """Returns how many more rubies a player could get if the rivals took nothing more.

    Lira and goods can always be earned, so only the places' stocks set a limit.
    """
    bought = LAST_GEM_PRICE + 1 - state.gem
    delivered = LAST_DELIVERY + 1 - state.sultan
    unfinished = {tile.mosque for color, tile in TILES.items() if color not in player.tiles}
    sold_out = {
        tile.mosque
        for color, tile in TILES.items()
        if color not in player.tiles and not state.tile_price(color)
    }
    return bought + delivered + (player.capacity < MAX_CAPACITY) + len(unfinished - sold_out)


def can_be_won(state: State) -> bool:
    """Returns whether somebody holds, or could still get, the rubies that end the game."""
    goal = state.rubies_to_end
    return state.is_over or any(
        each.rubies + rubies_within_reach(state, each) >= goal for each in state.players
    )


def end_game(state: State) -> State:
    """Returns the final state, with everybody's leftover cards cashed."""
    players, cashed = zip(*map(_cash_cards, state.players), strict=True)
    return replace(state, players=players, discard=sum(cashed, state.discard), phase="over")


def after_cashing(player: Player) -> Player:
    """Returns a player as the end of the game would leave them, with lira and good cards cashed."""
    return _cash_cards(player)[0]


def lira_with_cards(player: Player) -> int:
    """Returns a player's lira once all their lira cards are played or cashed."""
    return player.lira + CARD_LIRA * player.cards.count("lira")


def _cash_cards(player: Player) -> tuple[Player, tuple[Card, ...]]:
    """Returns the player after the final cashing, and the cards that it used up."""
    cashed: list[Card] = []
    for card in player.cards:
        room = next((good for good in GOODS if player.goods.of(good) < player.capacity), None)
        if card == "lira":
            player = replace(player, lira=player.lira + CARD_LIRA)
        elif card == "good" and room:
            player = with_gains(player, ONE[room])
        else:
            continue
        player = without_card(player, card)
        cashed.append(card)
    return player, tuple(cashed)

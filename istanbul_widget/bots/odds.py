"""Chance as a search sees it: outcomes that come to the same thing are one."""

from collections import Counter
from functools import cache
from itertools import accumulate, product
from typing import cast

from msgspec.structs import replace

from ..engine import Action, State
from ..engine.actions.chance import Draw
from ..engine.components import CARD_COPIES, FACES, JEWELRY_FOR_ROLL, RED_TILE_FACE, Card
from ..engine.piles import without_item

HIDDEN = cast(Card, "hidden")
NOWHERE = 0
ROLLS = tuple(sorted(dice) for dice in product(FACES, FACES))
_DRAWS = tuple((Draw(card), copies) for card, copies in CARD_COPIES.items())
_GOLDEN_RATIO = 0.6180339887498949


def veiled(state: State) -> State:
    """The state as the player to act sees it. Rivals hold `HIDDEN` cards, so any unseen card may be drawn."""
    players = [
        player
        if seat == state.current
        else replace(player, cards=player.known + (HIDDEN,) * (len(player.cards) - len(player.known)))
        for seat, player in enumerate(state.players)
    ]
    return replace(state, players=tuple(players))


def sent_away(state: State) -> State:
    """After the roll that moves a figure. No judge asks where it lands, so it leaves the board."""
    after = replace(state, phase=state.then[0], then=state.then[1:])
    if state.phase == "roll_governor":
        return replace(after, governor=NOWHERE)
    if state.phase == "roll_smuggler":
        return replace(after, smuggler=NOWHERE)
    return replace(after, neutrals=without_item(state.neutrals, state.players[state.current].merchant))


def _lowest_alike(call: int, total: int) -> int:
    """The lowest total that pays what this one does; there is no call at the Black Market."""
    if call:
        return call if total >= call else 2
    jewelry = JEWELRY_FOR_ROLL.get(total, 0)
    return min(each for each in range(2, 13) if JEWELRY_FOR_ROLL.get(each, 0) == jewelry)


@cache
def totals(call: int) -> tuple[tuple[int, float], ...]:
    """One total for each thing that a bet can pay, with its probability."""
    ways = Counter(_lowest_alike(call, low + high) for low, high in ROLLS)
    return tuple((total, count / len(ROLLS)) for total, count in sorted(ways.items()))


@cache
def totals_with_red_tile(call: int) -> tuple[tuple[int, float], ...]:
    """The same, with the lower die turned to a 4 wherever that is higher."""
    ways = Counter(_lowest_alike(call, max(low, RED_TILE_FACE) + high) for low, high in ROLLS)
    return tuple((total, count / len(ROLLS)) for total, count in sorted(ways.items()))


def outcomes(state: State) -> list[tuple[Action, float]]:
    """What may be drawn or revealed. As far as the mover knows, a `HIDDEN` card is as good as in the deck."""
    if state.phase != "draw":
        return state.chance_outcomes()
    seen = sum([player.cards for player in state.players], state.discard)
    unseen = [(draw, copies - seen.count(draw.card)) for draw, copies in _DRAWS]
    size = sum([copies for _, copies in unseen])
    return [(draw, copies / size) for draw, copies in unseen if copies]


def sampled(state: State, count: int) -> list[tuple[Action, float]]:
    """A few evenly spaced outcomes that stand for all. Which ones depends on the state alone."""
    possible = outcomes(state)
    if len(possible) <= count:
        return possible
    me = state.players[state.current]
    salt = 7 * state.round + 3 * state.current + 11 * len(me.cards) + 13 * state.governor + state.smuggler
    offset = salt * _GOLDEN_RATIO % 1
    edges = list(accumulate(probability for _, probability in possible))[:-1]
    picks = [sum([edge <= (index + offset) / count for edge in edges]) for index in range(count)]
    return [(possible[pick][0], 1 / count) for pick in picks]

"""What the rivals' scripts and chance may yet do for a learner, for the bound in `best_case`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import Action
from ..engine.actions.chance import Draw, Roll
from ..engine.components import COLORS, DEMAND_TILES, FOUNTAIN, PAYOUTS, PLACES, Card
from ..engine.goods import Goods
from ..engine.hands import unseen_copies
from .script import DRAW_ORDER, Script, ScriptState, destination, place_of

_POOR_ROLL = (1, 1)
_DRAWING = ("take deck", "take discard", "governor", "catch", "card family")


class Prospects(NamedTuple):
    """Each field holds at least what can really come about."""

    tolls: tuple[tuple[int, ...], ...]  # by the turns then left: a place for each toll that a rival may pay
    rival_stops: frozenset[int]  # where the learner's family member may be caught
    families: tuple[int, ...]
    governor: frozenset[int]
    smuggler: frozenset[int]
    rolled_to: frozenset[int]  # where these two may go once they have been met
    tile_prices: tuple[int | None, ...]
    demand: tuple[tuple[Goods, ...], ...]  # for each market, the tiles that may show at the first sale
    parcels_taken: int
    rolls: tuple[tuple[int, int], ...]
    scripted_cards: tuple[Card, ...]
    deck: tuple[Card, ...]
    discards: tuple[Card, ...] | None  # `None` if they may come to be anything


def prospects_of(script: Script, position: ScriptState, left: int) -> Prospects:
    """The prospects of a learner who is to decide, and has `left` turns, the present one included."""
    state, others = position.state, len(position.state.players) - 1
    rivals = [player for seat, player in enumerate(state.players) if seat != script.seat]
    turns = script.rivals[position.rival_turns :]
    rounds = [[each for turn in turns[n * others :][:others] for each in turn] for n in range(left - 1)]
    planned = [action for actions in rounds for action in actions]
    words = [action.word for action in planned]
    rolls = tuple(each.dice for each in position.dice if isinstance(each, Roll))
    rolled_to = {FOUNTAIN, *map(sum, rolls)}  # the Fountain is where a roll that is not scripted sends them
    scripted = tuple(each.card for each in position.dice if isinstance(each, Draw))
    unseen, drawn_by_rivals = unseen_copies(state), 2 * sum(word in _DRAWING for word in words)
    deck = [card for card in DRAW_ORDER for _ in range(unseen[card] - scripted.count(card))]
    played = [action.needs_card for action in planned if action.needs_card]
    discards = (*state.discard[-left - 1 :], *state.players[script.seat].cards, *played, *scripted)
    is_astray = any(turn and not any(_toll_places(turn)) for turn in turns)  # told to act, but not where
    stops = [FOUNTAIN, *_toll_places(planned), *(place for each in rivals for place in each.assistants)]
    rivals_sell = "sell" in words or "card market" in words
    return Prospects(
        tolls=tuple(tuple(_toll_places(actions)) for actions in reversed(rounds)),
        rival_stops=frozenset(PLACES if is_astray else stops),
        families=(
            *(each.family for each in rivals),
            *(place for action in planned if action.word == "send" and (place := place_of(action))),
        ),
        governor=frozenset([state.governor, *(rolled_to if "governor" in words else ())]),
        smuggler=frozenset([state.smuggler, *(rolled_to if "smuggler" in words else ())]),
        rolled_to=frozenset(rolled_to),
        tile_prices=tuple(map(state.tile_price, COLORS)),
        demand=tuple(DEMAND_TILES[each] if rivals_sell else state.demand(each)[:1] for each in PAYOUTS),
        parcels_taken=words.count("collect") + words.count("card post"),
        rolls=(_POOR_ROLL, *rolls),
        scripted_cards=scripted,
        deck=tuple(deck[: max(0, state.deck_size - len(scripted) - drawn_by_rivals)]),
        discards=None if {"take deck", "take discard", "governor"} & {*words} else tuple(sorted(discards)),
    )


def _toll_places(actions: Iterable[Action]) -> Iterator[int]:
    """Where the rivals' merchants may arrive."""
    for action in actions:
        if action.word == "card stay":
            yield from PLACES
        elif action.word != "send" and (place := destination(action)):
            yield place

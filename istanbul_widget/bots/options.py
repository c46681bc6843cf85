"""The choices worth a thought. A legal one that is left out is pointless, or can wait at little loss."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ..engine import Action, Player, State
from ..engine.actions.bets import TakeGood
from ..engine.actions.cards import FamilyCard, GoodCard, LiraCard, MarketCard, ReturnCard
from ..engine.actions.encounters import Catch, Discard, Give, Governor, Smuggler, catchable
from ..engine.actions.errands import Gather
from ..engine.actions.markets import Sell
from ..engine.actions.mosques import Recall
from ..engine.actions.rubies import shortfall
from ..engine.actions.supplies import TakeDeck, TakeDiscard
from ..engine.actions.turn import Skip, toll_at
from ..engine.components import (
    BLACK_MARKET,
    BLACK_MARKET_GOODS,
    CARAVANSARY,
    CARDS,
    GEMSTONE_DEALER,
    LAST_DELIVERY,
    MAX_CAPACITY,
    MAX_SALE,
    PAYOUTS,
    PLACES,
    POLICE_STATION,
    POST_OFFICE,
    SULTANS_PALACE,
    TEA_HOUSE,
    TILES,
    WAINWRIGHT,
    WAREHOUSES,
)
from ..engine.goods import GOODS, Good, Goods
from ..engine.scoring import lira_with_cards

_GIFT_PLACES = frozenset({*WAREHOUSES, POST_OFFICE, BLACK_MARKET, TEA_HOUSE})
_TILE_FOR = {tile.good: color for color, tile in TILES.items()}
_LEAST_USEFUL_FIRST = ("post", "return", "sultan", "gem", "market", "stay", "far", "family", "good", "lira")


def sensible(state: State) -> list[Action]:
    """The legal decisions that a search looks at; never none."""
    actions = state.legal_actions()
    if len(actions) == 1:
        return actions
    me = state.players[state.current]
    kept = [each for each in actions if (test := _FILTERS.get(type(each))) is None or test(state, me, each)]
    return kept or actions


class CardOrders:
    """Notices when cards that are played in another order lead to a state that a search has already seen.

    A large hand has thousands of orders. Two cards have so few that they are not worth comparing.
    """

    def __init__(self, start: State) -> None:
        self._third_card = len(start.discard) + 3
        self._seen: set[State] = set()

    def is_repeat(self, action: Action, after: State) -> bool:
        if not action.needs_card or len(after.discard) < self._third_card:
            return False
        key = replace(after, discard=after.discard[-2:])  # no more can be taken back at the Caravansary
        is_known = key in self._seen
        self._seen.add(key)
        return is_known


def lines(state: State, places: Container[int] = PLACES) -> Iterator[tuple[Action, ...]]:
    """Yields each sensible way to go on, up to the end of the turn or its first chance step.

    If the merchant is yet to move, it goes to one of `places`.
    """
    return _lines(state, places, CardOrders(state))


def _lines(state: State, places: Container[int], orders: CardOrders) -> Iterator[tuple[Action, ...]]:
    me = state.players[state.current]
    for action in sensible(state):
        after = action.play(state, me)
        if orders.is_repeat(action, after):
            continue
        if is_final(state, after):
            yield (action,)
        elif after.phase == "move":
            yield from ((action, *rest) for rest in _lines(after, places, orders))
        elif after.players[after.current].merchant in places:
            yield from ((action, *rest) for rest in _lines(after, PLACES, orders))


def is_final(before: State, after: State) -> bool:
    """Whether the mover has no more to decide for now: the turn is over, or chance is next."""
    return after.is_chance or after.is_over or after.current != before.current


def arrivals(state: State) -> dict[int, list[State]]:
    """For each place that the merchant can go to, the states on getting there."""
    me = state.players[state.current]
    found: dict[int, list[State]] = {}
    for action in sensible(state):
        after = action.play(state, me)
        if after.phase == "move":
            for place, states in arrivals(after).items():
                found.setdefault(place, []).extend(states)
        else:
            found.setdefault(after.players[after.current].merchant, []).append(after)
    return found


def _about_to_use(state: State, me: Player, place: int) -> bool:
    """Whether a place's action is next.

    The Police Station counts as every place: no card can follow `send`.
    """
    if state.phase != "action":
        return False
    return me.merchant == place or me.merchant == me.family == POLICE_STATION


def _lira_card(state: State, me: Player, _: Action) -> bool:
    """Keeps a lira card back until it pays for something, or can be retaken at the Caravansary."""
    return (state.phase == "action" and me.merchant == CARAVANSARY) or _short_of_lira(state, me)


def _card_from_the_pile(state: State, me: Player, _: Action) -> bool:
    return state.phase != "action" or "lira" not in me.cards


def _short_of_lira(state: State, me: Player) -> bool:
    if state.phase == "move":
        return False
    most = lira_with_cards(me) + state.rules.catch_reward * me.cards.count("family")
    return any(me.lira < price <= most for price in _prices(state, me))


def _prices(state: State, me: Player) -> Iterator[int]:
    """What the next step may cost."""
    if _about_to_use(state, me, GEMSTONE_DEALER) or (state.follow_up == "gem" and "gem" in me.cards):
        yield state.gem
    if _about_to_use(state, me, WAINWRIGHT) and me.capacity < MAX_CAPACITY:
        yield state.rules.extension_price
    if state.phase == "toll":
        yield toll_at(state, me.merchant)
    elif (state.phase == "assistant" and not me.stack and "yellow" in me.tiles) or (
        state.phase == "encounters" and me.merchant in (state.governor, state.smuggler)
    ):
        yield state.rules.fee


def _family_card(state: State, me: Player, action: FamilyCard) -> bool:
    """Plays the family card where it pays, and in a last turn, since it is not cashed at the end."""
    if state.phase == "action" and me.merchant == POLICE_STATION:
        return action.reward == "lira"
    last_turn = state.phase == "encounters" and me.rubies >= state.rubies_to_end
    return action.reward == "lira" and (last_turn or _short_of_lira(state, me))


def _good_card(state: State, me: Player, action: GoodCard) -> bool:
    good, spare = action.good, me.cards.count("good")
    if state.phase != "action":
        again = state.follow_up == "sultan" and "sultan" in me.cards
        return again and _completes_delivery(me.goods, state.sultan, good, spare)
    if me.merchant == CARAVANSARY:
        return "lira" not in me.cards and good == _scarcest(me.goods, GOODS)
    if me.merchant in PAYOUTS:
        return "market" in me.cards or me.goods.of(good) < state.demand(me.merchant)[0].of(good)
    if _about_to_use(state, me, SULTANS_PALACE) and _completes_delivery(me.goods, state.sultan, good, spare):
        return True
    color = _TILE_FOR.get(good)
    if color is None or color in me.tiles or not _about_to_use(state, me, TILES[color].mosque):
        return False
    return 0 < (state.tile_price(color) or 0) - me.goods.of(good) <= spare


@lru_cache(maxsize=1 << 13)
def _completes_delivery(held: Goods, size: int, good: Good, spare: int) -> bool:
    short = shortfall(held, size)
    return size <= LAST_DELIVERY and bool(short.named.of(good) or short.any_kind) and short.total <= spare


@lru_cache(maxsize=1 << 12)
def _scarcest(held: Goods, among: tuple[Good, ...]) -> Good:
    return min(reversed(among), key=held.of)


def _out_of_assistants(state: State, me: Player, action: Recall | ReturnCard) -> bool:
    """Brings an assistant back only when one is needed, and then the one who is farthest away."""
    if me.stack or state.phase != ("assistant" if type(action) is Recall else "move"):
        return False
    return action.place == max(me.assistants, key=state.layout.steps[me.merchant].__getitem__)


def _after_the_roll(state: State, _: Player, __: Action) -> bool:
    return state.phase == "black_market_good"


def _gathers_enough(_: State, me: Player, action: Gather) -> bool:
    """Keeps gathering all assistants, or all but one who may be worth walking back to."""
    return len(action.origins) >= len(me.assistants) - 1


def _large_sale(state: State, me: Player, action: Sell) -> bool:
    """Keeps sales that hold back at most one good, since prices rise with each; a card must sell more."""
    by_demand = _most_sold(me.goods, state.demand(state.site)[0])
    if type(action) is MarketCard:
        return sum(action.goods) == _most_sold(me.goods, me.goods) > by_demand
    return sum(action.goods) >= by_demand - 1


@lru_cache(maxsize=1 << 13)
def _most_sold(held: Goods, demand: Goods) -> int:
    return min(MAX_SALE, sum(map(min, held, demand)))


def _gives_most_plentiful(_: State, me: Player, action: Give) -> bool:
    return action.good == max(WAREHOUSES.values(), key=me.goods.of)


def _discards_least_useful(_: State, me: Player, action: Discard) -> bool:
    return action.card in _least_useful(me.cards)


@lru_cache(maxsize=1 << 12)
def _least_useful(cards: tuple[str, ...]) -> list[str]:
    return [card for card in dict.fromkeys((*_LEAST_USEFUL_FIRST, *CARDS)) if card in cards][:2]


# Encounters are taken in one order: catches by seat, the governor, the smuggler.
def _first_catch(state: State, me: Player, action: Catch) -> bool:
    return action.seat == catchable(state, me)[0]


def _governor(state: State, me: Player, _: Action) -> bool:
    return "smuggler" not in state.used and not catchable(state, me)


def _smuggler(state: State, me: Player, action: Smuggler) -> bool:
    """Jewelry, the good that one has least of, or the last one needed for a tile."""
    good, color = action.good, _TILE_FOR.get(action.good)
    for_tile = (
        color is not None and color not in me.tiles and me.goods.of(good) + 1 == state.tile_price(color)
    )
    wanted = for_tile or good in ("jewelry", _scarcest(me.goods, BLACK_MARKET_GOODS))
    return wanted and (me.lira >= state.rules.fee or any(me.goods[:3])) and not catchable(state, me)


def _worth_skipping(state: State, me: Player, _: Action) -> bool:
    """Keeps `skip` only where the action has a cost, and never once the family member is sent."""
    return state.phase == "action" and me.merchant not in _GIFT_PLACES


_FILTERS: dict[type[Action], Callable[[State, Player, Any], bool]] = {
    Skip: _worth_skipping,
    TakeGood: _after_the_roll,
    TakeDeck: _card_from_the_pile,
    TakeDiscard: _card_from_the_pile,
    LiraCard: _lira_card,
    GoodCard: _good_card,
    FamilyCard: _family_card,
    Recall: _out_of_assistants,
    ReturnCard: _out_of_assistants,
    Gather: _gathers_enough,
    Sell: _large_sale,
    MarketCard: _large_sale,
    Give: _gives_most_plentiful,
    Discard: _discards_least_useful,
    Catch: _first_catch,
    Governor: _governor,
    Smuggler: _smuggler,
}

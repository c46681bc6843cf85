"""The choices worth a thought. A legal one that is left out is pointless, or can wait at no loss."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ..engine import Action, Player, State
from ..engine.actions.cards import FamilyCard, GoodCard, LiraCard, MarketCard, ReturnCard
from ..engine.actions.encounters import Give, Smuggler
from ..engine.actions.errands import Gather
from ..engine.actions.markets import Sell
from ..engine.actions.mosques import Recall
from ..engine.actions.turn import Skip, toll_at
from ..engine.components import (
    BLACK_MARKET,
    CARAVANSARY,
    EXTENSION_PRICE,
    FEE,
    GEMSTONE_DEALER,
    GREAT_MOSQUE,
    LARGE_MARKET,
    MAX_SALE,
    POLICE_STATION,
    POST_OFFICE,
    SMALL_MARKET,
    SMALL_MOSQUE,
    SULTANS_PALACE,
    TEA_HOUSE,
    WAINWRIGHT,
    WAREHOUSES,
)
from ..engine.goods import Goods

Filter = Callable[[State, Player, Action], bool]

# A card played at the Caravansary can be taken straight back, and none can be played after `send`.
_CARD_PLACES = frozenset({CARAVANSARY, POLICE_STATION})
_GOODS_PLACES = _CARD_PLACES | {LARGE_MARKET, SMALL_MARKET, SULTANS_PALACE, SMALL_MOSQUE, GREAT_MOSQUE}
_GIFT_PLACES = frozenset({*WAREHOUSES, POST_OFFICE, BLACK_MARKET, TEA_HOUSE})


def sensible(state: State) -> list[Action]:
    """The legal decisions that a search looks at; never none."""
    actions = state.legal_actions()
    if len(actions) == 1:
        return actions
    me = state.players[state.current]
    kept = [each for each in actions if (test := _FILTERS.get(type(each))) is None or test(state, me, each)]
    return kept or actions


def lines(state: State) -> Iterator[tuple[Action, ...]]:
    """Each sensible way to go on, up to the end of the turn or its first chance step."""
    me = state.players[state.current]
    for action in sensible(state):
        after = action.play(state, me)
        if after.is_chance or after.is_over or after.current != state.current:
            yield (action,)
        else:
            yield from ((action, *rest) for rest in lines(after))


def _short_of_lira(state: State, me: Player) -> bool:
    if state.phase == "action":
        if me.merchant == WAINWRIGHT:
            return me.lira < EXTENSION_PRICE
        return me.merchant == GEMSTONE_DEALER and me.lira < state.gem
    if state.phase == "encounters":
        if state.follow_up == "gem":
            return "gem" in me.cards and me.lira < state.gem
        return me.lira < FEE and (
            state.follow_up == "extra" or me.merchant in (state.governor, state.smuggler)
        )
    if state.phase == "toll":
        return me.lira < toll_at(state, me.merchant)
    return state.phase == "assistant" and me.lira < FEE and not me.stack and "yellow" in me.tiles


def _lira_card(state: State, me: Player, _: Action) -> bool:
    return _short_of_lira(state, me) or (state.phase == "action" and me.merchant in _CARD_PLACES)


def _good_card(state: State, me: Player, _: Action) -> bool:
    if state.phase == "action":
        return me.merchant in _GOODS_PLACES
    return state.follow_up == "sultan" and "sultan" in me.cards


def _family_card(state: State, me: Player, action: Action) -> bool:
    """Unlike lira and goods, this card is not cashed at the end, so a last turn plays it."""
    last_turn = state.phase == "encounters" and me.rubies >= state.rubies_to_end
    return last_turn or _lira_card(state, me, action)


def _out_of_assistants(state: State, me: Player, action: Action) -> bool:
    return not me.stack and state.phase == ("assistant" if type(action) is Recall else "move")


def _everybody(_: State, me: Player, action: Action) -> bool:
    """All assistants, or all but one who is worth walking back to."""
    assert isinstance(action, Gather)
    return len(action.origins) >= len(me.assistants) - 1


def _large_sale(state: State, me: Player, action: Action) -> bool:
    assert isinstance(action, Sell)
    demand = me.goods if type(action) is MarketCard else state.demand(state.site)[0]
    return sum(action.goods) >= _smallest_sale(me.goods, demand, type(action) is MarketCard)


@lru_cache(maxsize=1 << 13)
def _smallest_sale(held: Goods, demand: Goods, by_card: bool) -> int:
    """Prices rise with each good sold, so at most one is kept back, and a card wants a large sale."""
    most = min(MAX_SALE, sum(map(min, held, demand)))
    return max(3, most) if by_card else most - 1


def _plentiful(_: State, me: Player, action: Action) -> bool:
    assert isinstance(action, Give)
    return action.good != "jewelry" and me.goods.of(action.good) == max(me.goods[:3])


def _can_pay(_: State, me: Player, __: Action) -> bool:
    return me.lira >= FEE or any(me.goods[:3])


def _idling(state: State, me: Player, _: Action) -> bool:
    """Nobody skips an action that costs nothing, or sends the family member for nothing."""
    return state.phase == "action" and me.merchant not in _GIFT_PLACES


_FILTERS: dict[type[Action], Filter] = {
    Skip: _idling,
    LiraCard: _lira_card,
    GoodCard: _good_card,
    FamilyCard: _family_card,
    Recall: _out_of_assistants,
    ReturnCard: _out_of_assistants,
    Gather: _everybody,
    Sell: _large_sale,
    MarketCard: _large_sale,
    Give: _plentiful,
    Smuggler: _can_pay,
}

"""What is left to gain in a turn: the way to a place's action, the action, what may follow, who is met."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import Action, State
from ..engine import components as box
from ..engine.actions import KINDS
from ..engine.actions.base import every
from ..engine.actions.bets import Call, Gamble
from ..engine.actions.cards import GoodCard, MarketCard, SultanCard
from ..engine.actions.encounters import Encounters, Governor, Smuggler, encounters_at
from ..engine.actions.errands import Gather, Send
from ..engine.actions.markets import Sell
from ..engine.actions.mosques import Extra, TakeTile
from ..engine.actions.rubies import Buy, Deliver
from ..engine.actions.supplies import Collect, Extend, Fill, TakeDeck
from ..engine.actions.turn import Leave, Pay
from ..engine.goods import GOODS, NO_GOODS
from .plans import Plan, aided, ways_to
from .tally import open_gains, tally

_TRIES: dict[int, tuple[Action, ...]] = {
    box.WAINWRIGHT: (Extend(),),
    **dict.fromkeys(box.WAREHOUSES, (Fill(),)),
    box.POST_OFFICE: (Collect(),),
    box.CARAVANSARY: (TakeDeck(),),
    box.BLACK_MARKET: (Gamble(),),
    box.TEA_HOUSE: (Call(box.CALLS[0]),),
    box.POLICE_STATION: (Send(box.FOUNTAIN),),
    box.SULTANS_PALACE: (Deliver(NO_GOODS),),
    box.GEMSTONE_DEALER: (Buy(),),
    **dict.fromkeys(box.PAYOUTS, (Sell(NO_GOODS),)),
    **{
        mosque: tuple(TakeTile(color) for color, tile in box.TILES.items() if tile.mosque == mosque)
        for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE)
    },
}
_NOBODY = Encounters([], governor=False, smuggler=False)


class Prospect(NamedTuple):
    """A plan that ends with a place's action, and that plan with all the follow-ups that it allows."""

    plan: Plan
    followed: Plan | None


class Outlook(NamedTuple):
    """`entry` leads to where the action is due, if anything does. Only one prospect can be taken."""

    entry: Plan | None
    prospects: list[Prospect]
    meets: Encounters = _NOBODY

    @property
    def has_gain(self) -> bool:
        return bool(self.prospects) or self.meets_anybody

    @property
    def meets_anybody(self) -> bool:
        return self.meets != _NOBODY


def outlook(plan: Plan) -> Outlook:
    """Looks ahead from a plan that has brought the merchant or the family member to a place."""
    first = None
    for entry in _entries(plan):
        found = _prospects(entry)
        if found:
            return Outlook(entry, found, _meets(entry, found))
        first = first or entry
    return Outlook(first, [], _meets(first, []) if first else _NOBODY)


def _entries(plan: Plan) -> Iterator[Plan]:
    if plan.state.phase in ("assistant", "toll"):
        for further in ways_to(plan, Leave() if plan.state.phase == "assistant" else Pay()):
            yield from _entries(further)
    else:
        yield plan


def _meets(entry: Plan, found: list[Prospect]) -> Encounters:
    """Finds who is there and has something to give, with the action or without."""
    state = entry.state
    there = _NOBODY if state.phase == "family" else encounters_at(state, state.site)
    if not (there.governor or there.smuggler):
        return there
    ends = [replace(plan.state, phase="encounters") for plan in (entry, *(each.plan for each in found))]
    kinds = {type(action) for end in ends for action in end.legal_actions()}
    return Encounters(there.families, Governor in kinds, Smuggler in kinds)


def place_actions(state: State) -> list[Action]:
    """Lists the legal actions of the place, without those that take a card."""
    return [action for action in state.legal_actions() if action.places and not action.needs_card]


def tries(state: State) -> tuple[Action, ...]:
    """Returns an action for each thing that the place has to give. If it is refused, that says why not."""
    if state.site == box.FOUNTAIN:
        return (Gather(state.players[state.current].assistants),)
    return _TRIES[state.site]


def _prospects(entry: Plan) -> list[Prospect]:
    if entry.state.site in box.PAYOUTS:
        return [Prospect(plan, None) for plan in _best_sales(entry)]
    found = []
    for action in tries(entry.state):
        ways = [Prospect(plan, followed(plan)) for plan in ways_to(entry, action)]
        best = max(ways, key=lambda way: (way.followed or way.plan).me.rubies, default=None)
        if best and (best.followed or open_gains(best.plan) or tally(best.plan, -1).gains):
            found.append(best)
    return sorted(found, key=lambda each: len(each.plan.steps))


def followed(plan: Plan) -> Plan | None:
    """Returns the plan with as many follow-ups as can be had, or `None` if there are none."""
    follow_up = plan.state.follow_up
    if follow_up is None:
        return None
    if follow_up == "extra":
        return next((way for action in every(Extra) for way in ways_to(plan, action)), None)
    again = SultanCard(NO_GOODS) if follow_up == "sultan" else KINDS[f"card {follow_up}"]()
    ways = (followed(way) or way for way in ways_to(plan, again))
    return max(ways, key=lambda way: way.me.rubies, default=None)


def largest_sale(state: State, kind: type[Sell]) -> Sell | None:
    """Picks the largest sale, made of what the wheelbarrow holds most of. It keeps jewelry if it can."""
    me = state.players[state.current]
    sales = [sale for sale in kind.offers(state, me) if isinstance(sale, Sell)]
    most = max((sale.goods.total for sale in sales), default=0)

    def loss(sale: Sell) -> tuple[int, int]:
        return sale.goods.jewelry, sum((a - b) ** 2 for a, b in zip(me.goods, sale.goods, strict=True))

    return min((sale for sale in sales if sale.goods.total == most), key=loss, default=None)


def _best_sales(entry: Plan) -> list[Plan]:
    """Returns the best sale that takes no card, and the best of all if that pays more."""
    plain = largest_sale(entry.state, Sell)
    found = [entry.then(plain)] if plain else []
    kinds = [kind for kind in (Sell, MarketCard) if entry.state.site in kind.places]
    sales = [sale for kind in kinds if (sale := _topped_up(entry, kind))]
    best = max(sales, key=lambda plan: plan.me.lira, default=None)
    return [*found, best] if best and (not found or best.me.lira > found[0].me.lira) else found


def _topped_up(plan: Plan, kind: type[Sell]) -> Plan | None:
    """Makes the largest sale, after each card for a good that makes it larger."""
    seller = plan.holding(kind.needs_card)
    if kind.needs_card and kind.needs_card not in seller.me.cards:
        return None
    sale = largest_sale(seller.state, kind)
    size = sale.goods.total if sale else 0
    for good in GOODS if size < box.MAX_SALE else ():
        for helped in aided(plan, GoodCard(good)):
            larger = largest_sale(helped.state, kind)
            if larger and larger.goods.total > size and (best := _topped_up(helped, kind)):
                return best
    return seller.then(sale) if sale else None

"""A quick upper bound on what a learner can still get, so that the search can drop hopeless lines early.

It plays a simpler and more generous game than the engine's: tolls and fees cost nothing, sold goods are kept,
and a choice between two gains gives both. Chance that the lesson does not script has one fixed, poor outcome,
since a sure way must survive that one too. So whatever the real game allows, this one allows; a test holds it
to that.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..engine import State
from ..engine.actions.rubies import delivery
from ..engine.components import (
    BLACK_MARKET,
    BLACK_MARKET_GOODS,
    CARAVANSARY,
    CARD_LIRA,
    COLORS,
    DEMAND_TILES,
    FAR_STEPS,
    FOUNTAIN,
    GEMSTONE_DEALER,
    GREAT_MOSQUE,
    JEWELRY_FOR_ROLL,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    LOST_BET_LIRA,
    MAIL,
    MAX_CAPACITY,
    MAX_SALE,
    PAYOUTS,
    PLACES,
    POLICE_STATION,
    POST_OFFICE,
    RED_TILE_FACE,
    SMALL_MARKET,
    SMALL_MOSQUE,
    SULTANS_PALACE,
    TEA_HOUSE,
    TILES,
    WAINWRIGHT,
    WAREHOUSES,
    Card,
    Color,
)
from ..engine.goods import ONE, Goods, add_goods, lacking, several
from ..engine.phases import STEPS
from ..engine.piles import with_item, without_item
from .prospects import Prospects, prospects_of
from .script import Script, ScriptState

_RUBY_PLACES = (GEMSTONE_DEALER, SULTANS_PALACE, SMALL_MOSQUE, GREAT_MOSQUE, WAINWRIGHT)
_ERRANDS = tuple(place for place in PLACES if place != POLICE_STATION)


class _Means(Struct, frozen=True, gc=False):
    """What the learner has at best, and the prices that the learner's own actions raise."""

    place: int
    stack: int
    waiting: tuple[int, ...]
    family: int
    lira: int
    goods: Goods
    capacity: int
    rubies: int
    tiles: tuple[Color, ...]
    gem: int
    sultan: int
    post: int
    cards: tuple[Card, ...] = ()  # those that are not cashed at once
    any_goods: int = 0  # whose kind is left open until they are used
    errands: int = 0  # times that a card can fetch the family member
    draws: int = 0
    sold_at: tuple[int, ...] = ()
    met_governor: bool = False
    met_smuggler: bool = False


class _AnythingGoes(Exception):
    """Something comes to hand of which nothing is known, so there is no bound."""


class BestCase:
    """Tells whether a lesson's goal is surely out of reach. `work` counts the positions that it has tried."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.work = 0
        self.rubies = max(script.goal.rubies, script.goal.win * script.start.state.rubies_to_end)
        self._games: dict[Prospects, _GenerousGame] = {}

    def is_too_late(self, position: ScriptState, turns: int) -> bool:
        """Whether not even luck can bring the goal's place or a lacking ruby in the rest of the last turn."""
        state = position.state
        me = state.players[state.current]
        if position.turns + 1 < turns:
            return False
        if state.phase in ("assistant", "toll", "action") and self.script.goal.at not in (None, me.merchant):
            return True
        if me.rubies >= self.rubies:
            return False
        if state.phase in ("assistant", "toll", "action", "family"):
            return state.site not in (*_RUBY_PLACES, POLICE_STATION)
        return state.phase == "encounters" and state.follow_up not in ("gem", "sultan")

    def is_hopeless(self, position: ScriptState, turns: int) -> bool:
        """Whether the learner, who is to decide, cannot be sure of the goal within so many turns in all."""
        state, left = position.state, turns - position.turns
        if self.is_too_late(position, turns):
            return True
        if state.phase not in STEPS and state.phase != "family":
            return False
        prospects = prospects_of(self.script, position, left)
        if prospects not in self._games:
            self._games[prospects] = _GenerousGame(self, prospects)
        game, me = self._games[prospects], state.players[state.current]
        try:
            means = game.holding(_means_of(state), me.cards)
            if state.phase == "move":
                return not game.is_won_from(means, left)
            if state.phase == "encounters":
                ends: Iterable[_Means] = game.follow_ups(means, state.follow_up)
            elif state.phase == "assistant":
                ends = game.leaving_assistant(means, left)
            else:
                ends = game.actions(means, state.site, left)
            return not any(game.is_won_after(each, left) for each in (means, *ends))
        except _AnythingGoes:
            return False


class _GenerousGame:
    """The simpler game, under one set of prospects. `left` counts the learner's turns, this one too."""

    def __init__(self, owner: BestCase, prospects: Prospects) -> None:
        start = owner.script.start.state
        self.owner, self.prospects, self.goal = owner, prospects, owner.script.goal
        self.rules = start.rules
        self.distances = start.layout.steps
        self.rubies = owner.rubies
        self.goods = Goods(**self.goal.goods)
        self._known: dict[tuple[_Means, int], bool] = {}

    def is_won_from(self, means: _Means, left: int) -> bool:
        """At the start of a turn."""
        if (means, left) not in self._known:
            self.owner.work += 1
            self._known[means, left] = self._has_goal(means) or any(
                self.is_won_after(end, left) for end in self._turns(means, left)
            )
        return self._known[means, left]

    def is_won_after(self, means: _Means, left: int) -> bool:
        """After a turn's action, with the encounters and the rivals' turns to come."""
        if left == 1 and means.rubies < self.rubies:
            return False
        prospects, place = self.prospects, means.place
        if place != POLICE_STATION:
            for _ in range(prospects.families.count(place)):
                means = self._rewarded(means)
        if place in prospects.governor or (means.met_governor and place in prospects.rolled_to):
            means = self._drawing(replace(means, met_governor=True))
        if place in prospects.smuggler or (means.met_smuggler and place in prospects.rolled_to):
            means = replace(means, any_goods=means.any_goods + 1, met_smuggler=True)
        if left == 1:
            return self._has_goal(means)
        lira = means.lira + self.rules.toll * prospects.tolls[left - 2].count(place)
        family = POLICE_STATION if means.family in prospects.rival_stops else means.family
        return self.is_won_from(replace(means, lira=lira, family=family), left - 1)

    def _has_goal(self, means: _Means) -> bool:
        """The parts of a goal that are not counted here are taken to hold."""
        goal = self.goal
        return (
            means.rubies >= self.rubies
            and (goal.win or means.lira >= goal.lira)  # tolls may still come in while the round is played out
            and means.capacity >= goal.capacity
            and goal.at in (None, means.place)
            and all(color in means.tiles for color in goal.tiles)
            and lacking(means.goods, self.goods).total <= means.any_goods
        )

    def _sites(self, means: _Means, left: int) -> tuple[int, ...]:
        """Where an action can matter: a last turn that lacks a ruby must get it."""
        return _RUBY_PLACES if left == 1 and means.rubies < self.rubies else _ERRANDS

    def _turns(self, means: _Means, left: int) -> Iterator[_Means]:
        for place in (*self._sites(means, left), POLICE_STATION):
            steps = self.distances[means.place][place]
            card: Card | None = "far" if steps in FAR_STEPS else None if steps else "stay"
            if 0 < steps <= self.rules.max_steps:
                there = replace(means, place=place)
            elif card and card in means.cards:
                there = replace(means, place=place, cards=without_item(means.cards, card))
            else:
                continue
            if place in there.waiting:
                there = replace(there, stack=there.stack + 1, waiting=without_item(there.waiting, place))
                yield from self.actions(there, place, left)
            else:
                yield from self.leaving_assistant(there, left)
            yield there

    def leaving_assistant(self, means: _Means, left: int) -> Iterator[_Means]:
        """The actions of a place where no assistant waits. The yellow tile always finds one to leave."""
        if means.place == FOUNTAIN or "yellow" in means.tiles:
            yield from self.actions(means, means.place, left)
        elif means.stack:
            means = replace(means, stack=means.stack - 1, waiting=with_item(means.waiting, means.place))
            yield from self.actions(means, means.place, left)
            yield means

    def actions(self, means: _Means, site: int, left: int) -> Iterable[_Means]:
        """What the action of a place may leave the learner with."""
        if site == POLICE_STATION:
            return self._sending(means, left)
        if site in (SMALL_MOSQUE, GREAT_MOSQUE):
            return self._taking_tiles(means, site)
        if site == GEMSTONE_DEALER:
            return self._repeating(means, "gem", is_first=True)
        if site == SULTANS_PALACE:
            return self._repeating(means, "sultan", is_first=True)
        return self._extending(means) if site == WAINWRIGHT else self._supplies(means, site)

    def _supplies(self, means: _Means, site: int) -> Iterator[_Means]:
        """The actions of the places that have no ruby."""
        if site in WAREHOUSES:
            yield from self.follow_ups(_loading(means, several(WAREHOUSES[site], means.capacity)), "extra")
        elif site in PAYOUTS:
            yield self._selling(means, site)
        elif site == POST_OFFICE:
            for taken in range(self.prospects.parcels_taken + 1):
                yield from self._repeating(replace(means, post=means.post + taken), "post", is_first=True)
        elif site == FOUNTAIN:
            yield replace(means, stack=means.stack + len(means.waiting))
        elif site == TEA_HOUSE:
            yield replace(means, lira=means.lira + max(LOST_BET_LIRA, self._best_roll(means)))
        elif site == BLACK_MARKET:
            means = _loading(means, several("jewelry", JEWELRY_FOR_ROLL.get(self._best_roll(means), 0)))
            yield from (_loading(means, ONE[good]) for good in BLACK_MARKET_GOODS)
        elif site == CARAVANSARY and self.prospects.discards is not None:
            means = self.holding(means, (*self.prospects.discards, *self.prospects.deck[: means.draws]))
            yield self._drawing(self._drawing(means))
        else:
            raise _AnythingGoes

    def _sending(self, means: _Means, left: int) -> Iterator[_Means]:
        errands = means.errands - (means.family != POLICE_STATION)
        for place in self._sites(means, left) if errands >= 0 else ():
            sent = replace(means, family=place, errands=errands)
            yield from self.actions(sent, place, left)
            yield sent

    def _extending(self, means: _Means) -> Iterator[_Means]:
        lira, capacity = means.lira - self.rules.extension_price, means.capacity + 1
        if lira >= 0 and capacity <= MAX_CAPACITY:
            yield replace(
                means, lira=lira, capacity=capacity, rubies=means.rubies + (capacity == MAX_CAPACITY)
            )

    def follow_ups(self, means: _Means, kind: str | None) -> Iterator[_Means]:
        """What the green tile or a card may add to an action."""
        if kind == "extra":
            yield replace(means, any_goods=means.any_goods + ("green" in means.tiles))
        for card in ("gem", "sultan", "post"):
            if kind == card:
                yield from self._repeating(means, card, is_first=False)

    def _repeating(self, means: _Means, card: Card, *, is_first: bool) -> Iterator[_Means]:
        """After each time that an action is taken, and then taken again for a card."""
        once = _buying if card == "gem" else _delivering if card == "sultan" else _collecting
        while (is_first or card in means.cards) and (after := once(means)):
            means = after if is_first else replace(after, cards=without_item(after.cards, card))
            is_first = False
            yield means

    def _selling(self, means: _Means, market: int) -> _Means:
        tiles = self.prospects.demand[[*PAYOUTS].index(market)]
        if market == SMALL_MARKET and "market" in means.cards:
            tiles = (means.goods,)
        elif market in means.sold_at:
            tiles = DEMAND_TILES[market]
        sold = min(MAX_SALE, means.any_goods + max(sum(map(min, means.goods, tile)) for tile in tiles))
        sold_at = means.sold_at if market in means.sold_at else with_item(means.sold_at, market)
        return replace(means, lira=means.lira + PAYOUTS[market][sold], sold_at=sold_at)

    def _taking_tiles(self, means: _Means, site: int) -> Iterator[_Means]:
        for color, price in zip(COLORS, self.prospects.tile_prices, strict=True):
            mosque, good, partner = TILES[color]
            held = min(means.capacity, means.goods.of(good) + means.any_goods)
            if mosque == site and color not in means.tiles and price and held >= price:
                rubies = means.rubies + (partner in means.tiles)
                stack = means.stack + (color == "blue")
                yield replace(means, tiles=with_item(means.tiles, color), rubies=rubies, stack=stack)

    def _best_roll(self, means: _Means) -> int:
        turned = RED_TILE_FACE * ("red" in means.tiles)
        return max(max(low, turned) + high for low, high in self.prospects.rolls)

    def holding(self, means: _Means, cards: Iterable[Card]) -> _Means:
        """With these cards too. Those that can be played at any time are cashed at once."""
        for card in cards:
            if card == "lira":
                means = replace(means, lira=means.lira + CARD_LIRA)
            elif card == "good":
                means = replace(means, any_goods=means.any_goods + 1)
            elif card == "family":
                means = self._rewarded(replace(means, errands=means.errands + 1))
            elif card == "return":
                means = replace(means, stack=means.stack + 1)
            else:
                means = replace(means, cards=with_item(means.cards, card))
        return means

    def _rewarded(self, means: _Means) -> _Means:
        return self._drawing(replace(means, lira=means.lira + self.rules.catch_reward))

    def _drawing(self, means: _Means) -> _Means:
        """The deck's poorest card. The first draw also brings all the cards that the lesson scripts."""
        deck, scripted = self.prospects.deck, self.prospects.scripted_cards
        if means.draws >= len(deck):
            raise _AnythingGoes
        cards = (deck[means.draws], *(() if means.draws else scripted))
        return self.holding(replace(means, draws=means.draws + 1), cards)


def _means_of(state: State) -> _Means:
    """What the player whose turn it is has, cards apart."""
    me = state.players[state.current]
    return _Means(
        place=me.merchant,
        stack=me.stack,
        waiting=me.assistants,
        family=me.family,
        lira=me.lira,
        goods=me.goods,
        capacity=me.capacity,
        rubies=me.rubies,
        tiles=me.tiles,
        gem=state.gem,
        sultan=state.sultan,
        post=state.post,
    )


def _loading(means: _Means, goods: Goods) -> _Means:
    return replace(means, goods=add_goods(means.goods, goods, means.capacity))


def _buying(means: _Means) -> _Means | None:
    if means.gem > min(means.lira, LAST_GEM_PRICE):
        return None
    return replace(means, lira=means.lira - means.gem, gem=means.gem + 1, rubies=means.rubies + 1)


def _delivering(means: _Means) -> _Means | None:
    named = delivery(means.sultan)[0]
    any_goods = means.any_goods - lacking(means.goods, named).total
    if any_goods < 0 or means.sultan > min(means.goods.total + means.any_goods, LAST_DELIVERY):
        return None
    goods = lacking(named, means.goods)
    return replace(means, goods=goods, any_goods=any_goods, sultan=means.sultan + 1, rubies=means.rubies + 1)


def _collecting(means: _Means) -> _Means:
    goods, lira = MAIL[means.post % len(MAIL)]
    return replace(_loading(means, goods), lira=means.lira + lira, post=(means.post + 1) % len(MAIL))

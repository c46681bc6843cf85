"""The question that each place asks when its action is due."""

from ...engine import Action
from ...engine import components as box
from ...engine.actions.bets import Call, Gamble, TakeGood
from ...engine.actions.errands import Gather, Send
from ...engine.actions.markets import Sell
from ...engine.actions.mosques import TakeTile
from ...engine.actions.rubies import Deliver
from ...engine.actions.supplies import TakeDeck, TakeDiscard
from ...teaching.glossary import jewelry_steps
from ...teaching.odds import chance_of, expected_lira
from . import targets
from .chips import signed
from .offers import offer, per_good, sale
from .prospects import place_actions, tries
from .shapes import Builder, Group, Offer, Panel, Piece
from .sight import Sight


def place_panel(sight: Sight) -> Panel:
    site, actions = sight.state.site, place_actions(sight.state)
    if not actions:
        refused = [offer(sight, action) for action in tries(sight.state)]
        return Panel(sight.say("ask.nothing_here", place=sight.place(site)), [Group(refused)])
    panel = Panel(sight.say(f"ask.place.{site}"))
    match site:
        case box.CARAVANSARY:
            panel.groups = [card_sources(sight)]
        case box.FOUNTAIN:
            panel.builder = _gathering(sight)
        case box.BLACK_MARKET:
            panel.groups = [black_market_goods(sight, _jewelry_odds(sight)), Group([offer(sight, Gamble())])]
        case box.TEA_HOUSE:
            panel.groups = [_calls(sight)]
        case box.LARGE_MARKET | box.SMALL_MARKET:
            panel.builder = sale(sight, Sell)
        case box.POLICE_STATION:
            panel.targets = targets.targets(sight, Send, targets.errand)
        case box.SULTANS_PALACE:
            panel.groups = [deliveries(sight, actions)]
        case box.SMALL_MOSQUE | box.GREAT_MOSQUE:
            tiles = [action for action in tries(sight.state) if isinstance(action, TakeTile)]
            panel.groups = [Group([offer(sight, tile, tone="main") for tile in tiles])]
        case _:
            panel.groups = [Group([_only_action(sight, actions[0])])]
    return panel


def _only_action(sight: Sight, action: Action) -> Offer:
    button = offer(sight, action, tone="main")
    if not button.chips:
        button.note = sight.say("ask.full")
    return button


def card_sources(sight: Sight) -> Group:
    top = f"card-{sight.state.discard[-1]}" if sight.state.discard else ""
    return Group([offer(sight, TakeDeck(), icon="card-back"), offer(sight, TakeDiscard(), icon=top)])


def black_market_goods(sight: Sight, title: str = "") -> Group:
    return per_good(sight, map(TakeGood, box.BLACK_MARKET_GOODS), title, beside=False)


def deliveries(sight: Sight, actions: list[Action]) -> Group:
    """One button if there is no choice; otherwise one for each way to pay "any"."""
    if len(actions) == 1:
        return Group([offer(sight, actions[0], tone="main")])
    offers = [
        offer(
            sight,
            action,
            chips=[(f"good-{good}", "") for good in action.goods.names()],
            label=sight.say("ask.deliver.with", goods=_names(sight, action)),
        )
        for action in actions
        if isinstance(action, Deliver)
    ]
    return Group(offers, sight.say("ask.deliver.any"), grid=True)


def _names(sight: Sight, action: Deliver) -> str:
    return sight.say("names.comma").join(sight.say(f"names.good.{good}") for good in action.goods.names())


def _percent(chance: float) -> str:
    return f"{chance:.1%}"


def _jewelry_odds(sight: Sight) -> str:
    red = "red" in sight.me.tiles
    odds = [
        sight.say("ask.odds.jewelry", count=count, chance=_percent(chance_of(total, red)))
        for total, count in jewelry_steps()
    ]
    return sight.say(f"ask.odds.black_market{'.red' * red}", odds=sight.say("names.comma").join(odds))


def _calls(sight: Sight) -> Group:
    red = "red" in sight.me.tiles
    best = max(box.CALLS, key=lambda call: expected_lira(call, red))
    offers = []
    for call in box.CALLS:
        chance = _percent(chance_of(call, red))
        label = sight.say("ask.odds.call", number=call, chance=chance, mean=f"{expected_lira(call, red):.1f}")
        offers.append(
            Offer(
                label,
                str(Call(call)),
                chips=[("", str(call))],
                note=chance,
                tone="main" if call == best else "",
            )
        )
    return Group(offers, sight.say(f"ask.odds.tea_house{'.red' * red}"), grid=True)


def _gathering(sight: Sight) -> Builder:
    icon, waiting = f"assistant-{sight.state.current}", sight.me.assistants
    pieces = [Piece(str(place), icon, sight.place(place), chosen=True, place=place) for place in waiting]
    results = [
        Offer(sight.say("ask.gather.count", count=count), chips=[(icon, signed(count))], tone="main")
        for count in range(1, len(waiting) + 1)
    ]
    return Builder(Gather.word, pieces, [offer(sight, Gather(())), *results])

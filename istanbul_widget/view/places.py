"""The question that each place asks when its action is due."""

from ..engine import Action
from ..engine import components as box
from ..engine.actions.bets import Call, Gamble, TakeGood
from ..engine.actions.errands import Gather, Send
from ..engine.actions.markets import Sell
from ..engine.actions.mosques import TakeTile
from ..engine.actions.rubies import Deliver
from ..engine.actions.supplies import TakeDeck, TakeDiscard
from ..teaching.glossary import jewelry_steps
from ..teaching.odds import chance_of, expected_lira
from . import targets
from .chips import signed
from .offers import offer, per_good, sale
from .parts import Builder, BuilderPiece, Group, Offer, Panel
from .prospects import place_actions, tries
from .viewpoint import Viewpoint


def place_panel(viewpoint: Viewpoint) -> Panel:
    site, actions = viewpoint.state.site, place_actions(viewpoint.state)
    if not actions:
        refused = [offer(viewpoint, action) for action in tries(viewpoint.state)]
        ask = "ask.nothing_here.face_down" if viewpoint.has_unseen_cards else "ask.nothing_here"
        return Panel(viewpoint.say(ask, place=viewpoint.place(site)), [Group(refused)])
    panel = Panel(viewpoint.say(f"ask.place.{site}"))
    match site:
        case box.CARAVANSARY:
            panel.groups = [card_sources(viewpoint)]
        case box.FOUNTAIN:
            panel.builder = _gathering(viewpoint)
        case box.BLACK_MARKET:
            panel.groups = [
                black_market_goods(viewpoint, _jewelry_odds(viewpoint)),
                Group([offer(viewpoint, Gamble())]),
            ]
        case box.TEA_HOUSE:
            panel.groups = [_calls(viewpoint)]
        case box.LARGE_MARKET | box.SMALL_MARKET:
            panel.builder = sale(viewpoint, Sell)
        case box.POLICE_STATION:
            panel.targets = targets.targets(viewpoint, Send, targets.errand)
        case box.SULTANS_PALACE:
            panel.groups = [deliveries(viewpoint, actions)]
        case box.SMALL_MOSQUE | box.GREAT_MOSQUE:
            tiles = [action for action in tries(viewpoint.state) if isinstance(action, TakeTile)]
            panel.groups = [Group([offer(viewpoint, tile, tone="main") for tile in tiles])]
        case _:
            panel.groups = [Group([_only_action(viewpoint, actions[0])])]
    return panel


def _only_action(viewpoint: Viewpoint, action: Action) -> Offer:
    button = offer(viewpoint, action, tone="main")
    if not button.chips:
        button.note = viewpoint.say("ask.full")
    return button


def card_sources(viewpoint: Viewpoint) -> Group:
    top = f"card-{viewpoint.state.discard[-1]}" if viewpoint.state.discard else ""
    return Group([offer(viewpoint, TakeDeck(), icon="card-back"), offer(viewpoint, TakeDiscard(), icon=top)])


def black_market_goods(viewpoint: Viewpoint, title: str = "") -> Group:
    return per_good(viewpoint, map(TakeGood, box.BLACK_MARKET_GOODS), title, beside=False)


def deliveries(viewpoint: Viewpoint, actions: list[Action]) -> Group:
    """One button if there is no choice; otherwise one for each way to pay "any"."""
    if len(actions) == 1:
        return Group([offer(viewpoint, actions[0], tone="main")])
    offers = [
        offer(
            viewpoint,
            action,
            chips=[(f"good-{good}", "") for good in action.goods.names()],
            label=viewpoint.say("ask.deliver.with", goods=_names(viewpoint, action)),
        )
        for action in actions
        if isinstance(action, Deliver)
    ]
    return Group(offers, viewpoint.say("ask.deliver.any"), grid=True)


def _names(viewpoint: Viewpoint, action: Deliver) -> str:
    return viewpoint.say("names.comma").join(
        viewpoint.say(f"names.good.{good}") for good in action.goods.names()
    )


def _percent(chance: float) -> str:
    return f"{chance:.1%}"


def _jewelry_odds(viewpoint: Viewpoint) -> str:
    red = "red" in viewpoint.me.tiles
    odds = [
        viewpoint.say("ask.odds.jewelry", count=count, chance=_percent(chance_of(total, red)))
        for total, count in jewelry_steps()
    ]
    return viewpoint.say(f"ask.odds.black_market{'.red' * red}", odds=viewpoint.say("names.comma").join(odds))


def _calls(viewpoint: Viewpoint) -> Group:
    red = "red" in viewpoint.me.tiles
    best = max(box.CALLS, key=lambda call: expected_lira(call, red))
    offers = []
    for call in box.CALLS:
        chance = _percent(chance_of(call, red))
        label = viewpoint.say(
            "ask.odds.call", number=call, chance=chance, mean=f"{expected_lira(call, red):.1f}"
        )
        offers.append(
            Offer(
                label,
                str(Call(call)),
                chips=[("", str(call))],
                note=chance,
                tone="main" if call == best else "",
            )
        )
    return Group(offers, viewpoint.say(f"ask.odds.tea_house{'.red' * red}"), grid=True)


def _gathering(viewpoint: Viewpoint) -> Builder:
    icon, waiting = f"assistant-{viewpoint.state.current}", viewpoint.me.assistants
    pieces = [
        BuilderPiece(str(place), icon, viewpoint.place(place), chosen=True, place=place) for place in waiting
    ]
    results = [
        Offer(viewpoint.say("ask.gather.count", count=count), chips=[(icon, signed(count))], tone="main")
        for count in range(1, len(waiting) + 1)
    ]
    return Builder(Gather.word, pieces, [offer(viewpoint, Gather(())), *results])

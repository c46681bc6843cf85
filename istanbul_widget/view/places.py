"""The question that each place asks when its action is due."""

from ..engine import Action
from ..engine import components as box
from ..engine.actions.bets import Gamble
from ..engine.actions.errands import Gather, Send
from ..engine.actions.markets import Sell
from ..engine.actions.rubies import Deliver, delivery
from ..engine.actions.supplies import TakeDeck, TakeDiscard
from ..engine.words import goods_in_words
from . import bets, means, targets
from .chips import goods_chips, signed
from .face_down import might_gain
from .offers import label_of, offer, sale
from .parts import Builder, BuilderPiece, Group, Offer, Panel, Tone
from .plans import Plan
from .prospects import Outlook, followed, place_actions, tries
from .tally import effect
from .viewpoint import Viewpoint


def place_panel(viewpoint: Viewpoint, ahead: Outlook) -> Panel:
    state, actions = viewpoint.state, place_actions(viewpoint.state)
    if not actions:
        return _closed(viewpoint, ahead)
    panel = Panel(viewpoint.say(_question(viewpoint, actions, ahead), lira=box.LOST_BET_LIRA))
    match state.site:
        case box.CARAVANSARY:
            panel.groups = [card_sources(viewpoint)]
        case box.FOUNTAIN:
            panel.builder = _gathering(viewpoint)
        case box.BLACK_MARKET:
            goods = bets.black_market_goods(viewpoint, bets.jewelry_odds(viewpoint))
            panel.groups = [goods, Group([offer(viewpoint, Gamble())])]
        case box.TEA_HOUSE:
            panel.groups = [bets.calls(viewpoint)]
        case box.LARGE_MARKET | box.SMALL_MARKET:
            panel.builder = sale(viewpoint, Sell)
        case box.POLICE_STATION:
            panel.targets = targets.targets(viewpoint, Send, targets.visit)
        case box.SULTANS_PALACE:
            panel.groups = [deliveries(viewpoint, actions)]
        case _:
            tone: Tone = "main" if ahead.prospects else ""
            panel.groups = [Group([offer(viewpoint, action, tone=tone) for action in tries(state)])]
    return panel


def _question(viewpoint: Viewpoint, actions: list[Action], ahead: Outlook) -> str:
    """Picks the key of the sentence that is true of this visit."""
    state = viewpoint.state
    if state.site in box.WAREHOUSES and not effect(state, actions[0]):
        return "ask.place.full.extra" if ahead.prospects else "ask.place.full"
    if state.site == box.BLACK_MARKET and not bets.has_room_for_a_good(viewpoint):
        return "ask.place.8.full" if ahead.prospects else "ask.place.full"
    if state.site == box.CARAVANSARY and "second_card" not in state.apply(TakeDeck()).then:
        return "ask.place.6.last"
    if state.site == box.TEA_HOUSE and state.rules.lost_bet_ends_turn:
        return "ask.place.9.ends"
    if state.site in (box.SMALL_MOSQUE, box.GREAT_MOSQUE) and len(actions) > 1:
        return "ask.place.either_tile"
    return f"ask.place.{state.site}"


def _closed(viewpoint: Viewpoint, ahead: Outlook) -> Panel:
    """Shows why the action is refused, and names the cards that would open it."""
    state = viewpoint.state
    refused = [
        Offer(label_of(viewpoint, action), reason=targets.why_not(viewpoint, refusal))
        for action in tries(state)
        if (refusal := state.refusal(action))
    ]
    needed = means.in_words(viewpoint, ahead.prospects[0].plan.actions) if ahead.prospects else ""
    ask = "aided" if needed else "face_down" if might_gain(Plan(state), ahead) else "at_all"
    return Panel(
        viewpoint.say(f"ask.closed.{ask}", place=viewpoint.place(state.site), means=needed), [Group(refused)]
    )


def card_sources(viewpoint: Viewpoint) -> Group:
    top = f"card-{viewpoint.state.discard[-1]}" if viewpoint.state.discard else ""
    return Group([offer(viewpoint, TakeDeck(), icon="card-back"), offer(viewpoint, TakeDiscard(), icon=top)])


def deliveries(viewpoint: Viewpoint, actions: list[Action]) -> Group:
    """Offers each way to pay for "any". One that rules out a further delivery asks first."""
    if len(actions) == 1:
        return Group([offer(viewpoint, actions[0], tone="main")])
    plans = {action: Plan(viewpoint.state).then(action) for action in actions if isinstance(action, Deliver)}
    rubies = {action: (followed(plan) or plan).me.rubies for action, plan in plans.items()}
    offers = []
    for action in plans:
        label = viewpoint.say("ask.deliver.with", goods=goods_in_words(viewpoint.lang, action.goods))
        chips = [(symbol, signed(-int(count))) for symbol, count in goods_chips(action.goods)]
        offers.append(offer(viewpoint, action, chips=chips, label=label))
        if rubies[action] < max(rubies.values()):
            offers[-1].confirm = viewpoint.say("ask.untaken.delivery")
    named = goods_in_words(viewpoint.lang, delivery(viewpoint.state.sultan)[0])
    return Group(offers, viewpoint.say("ask.deliver.any", goods=named), grid=True)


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

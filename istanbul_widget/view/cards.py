"""The panels that open from a card in hand, or from the yellow tile."""

from collections.abc import Callable

from ..engine import Action
from ..engine.actions import KINDS
from ..engine.actions.base import every
from ..engine.actions.cards import FarCard, GoodCard, MarketCard, ReturnCard, StayCard, SultanCard
from ..engine.actions.encounters import Discard
from ..engine.actions.mosques import Recall
from ..engine.components import Card
from ..engine.refusals import NobodyToGather, NoFollowUp, NotHere, NotNow
from ..teaching.glossary import glossary
from . import targets
from .offers import offer, per_good, sale
from .parts import Group, Offer, Panel, Target
from .places import deliveries
from .plans import Plan
from .tally import tally
from .viewpoint import Viewpoint


def playable(viewpoint: Viewpoint) -> dict[Card, list[Action]]:
    """The legal ways to play each kind of card."""
    ways: dict[Card, list[Action]] = {}
    for action in viewpoint.legal:
        if action.needs_card:
            ways.setdefault(action.needs_card, []).append(action)
    return ways


def why_not_card(viewpoint: Viewpoint, card: Card) -> str:
    """Says when a card is played, or, if this is the moment, what stands in its way."""
    state, kind = viewpoint.state, KINDS[f"card {card}"]
    refusal = state.refusal(every(kind)[0])
    if state.phase in Discard.phases:
        return viewpoint.say("ask.when.discarding")
    if isinstance(refusal, NotNow | NotHere | NoFollowUp):
        return viewpoint.say(f"ask.when.{card}")
    if kind is GoodCard:
        return viewpoint.say("ask.place.full")
    return viewpoint.say("ask.nobody_waits") if kind is ReturnCard else viewpoint.why(refusal)


def card_panel(viewpoint: Viewpoint, card: Card, actions: list[Action]) -> Panel:
    state = viewpoint.state
    panel = Panel(glossary(viewpoint.lang, state.rules, len(state.players))[f"card.{card}"].text)
    kind = type(actions[0])
    if kind is FarCard:
        panel.targets = targets.targets(viewpoint, FarCard, targets.visit)
    elif kind is StayCard:
        stay = targets.visit(viewpoint, actions[0])
        button = offer(viewpoint, actions[0], chips=[], tone="main")
        button.action, button.note, button.confirm = stay.action, stay.warning, stay.confirm
        panel.targets, panel.groups = {viewpoint.me.merchant: stay}, [Group([button])]
    elif kind is ReturnCard:
        panel.targets = _assistants(viewpoint, ReturnCard)
    elif kind is MarketCard:
        panel.builder = sale(viewpoint, MarketCard)
    elif kind is SultanCard:
        panel.groups = [deliveries(viewpoint, actions)]
    elif kind is GoodCard:
        panel.groups = [per_good(viewpoint, every(GoodCard))]
    else:
        panel.groups = [Group([offer(viewpoint, action, tone="main") for action in actions])]
    return panel


def recall_offer(viewpoint: Viewpoint) -> Offer:
    """The way into the yellow tile's panel."""
    waiting = viewpoint.me.assistants
    refusal = viewpoint.state.refusal(Recall(waiting[0])) if waiting else NobodyToGather()
    reason, opens = (targets.why_not(viewpoint, refusal), "") if refusal else ("", "recall")
    return Offer(
        viewpoint.say("ask.recall.open"), icon="tile-yellow", reason=reason, opens=opens, tone="quiet"
    )


def recall_panel(viewpoint: Viewpoint) -> Panel:
    ask = viewpoint.say("ask.recall.ask", lira=viewpoint.state.rules.fee)
    return Panel(ask, targets=_assistants(viewpoint, Recall))


def _assistants(viewpoint: Viewpoint, kind: Callable[[int], Action]) -> dict[int, Target]:
    tallies = {place: tally(Plan(viewpoint.state).then(kind(place))) for place in viewpoint.me.assistants}
    return {
        place: Target(str(kind(place)), each.cost_chips, each.gain_chips) for place, each in tallies.items()
    }

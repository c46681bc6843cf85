"""The panels that open from a card in hand, or from the yellow tile."""

from collections.abc import Callable

from ..engine import Action
from ..engine.actions import KINDS
from ..engine.actions.base import every
from ..engine.actions.cards import FarCard, GoodCard, MarketCard, ReturnCard, StayCard, SultanCard
from ..engine.actions.mosques import Recall
from ..engine.components import Card
from ..engine.refusals import NobodyToGather
from ..teaching.glossary import glossary
from . import targets
from .chips import signed
from .offers import offer, per_good, sale
from .parts import Group, Offer, Panel, Target
from .places import deliveries
from .viewpoint import Viewpoint


def playable(viewpoint: Viewpoint) -> dict[Card, list[Action]]:
    """The legal ways to play each kind of card."""
    ways: dict[Card, list[Action]] = {}
    for action in viewpoint.legal:
        if action.needs_card:
            ways.setdefault(action.needs_card, []).append(action)
    return ways


def why_not_card(viewpoint: Viewpoint, card: Card) -> str:
    state, kind = viewpoint.state, KINDS[f"card {card}"]
    if state.phase not in kind.phases or (kind.places and state.site not in kind.places):
        return viewpoint.say(f"ask.when.{card}")
    return viewpoint.why(NobodyToGather() if kind is ReturnCard else state.refusal(every(kind)[0]))


def card_panel(viewpoint: Viewpoint, card: Card, actions: list[Action]) -> Panel:
    state = viewpoint.state
    panel = Panel(glossary(viewpoint.lang, state.rules, len(state.players))[f"card.{card}"].text)
    kind = type(actions[0])
    if kind is FarCard:
        panel.targets = targets.targets(viewpoint, FarCard, targets.visit)
    elif kind is StayCard:
        stay = targets.visit(viewpoint, actions[0])
        button = offer(viewpoint, actions[0], chips=stay.costs + stay.gains, tone="main")
        button.action, button.note = stay.action, stay.warning
        panel.targets, panel.groups = {viewpoint.me.merchant: stay}, [Group([button])]
    elif kind is ReturnCard:
        panel.targets = _assistants(viewpoint, ReturnCard, 0)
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
    reason = viewpoint.why(viewpoint.state.refusal(Recall(waiting[0])) if waiting else NobodyToGather())
    opens = "" if reason else "recall"
    return Offer(
        viewpoint.say("ask.recall.open"), icon="tile-yellow", reason=reason, opens=opens, tone="quiet"
    )


def recall_panel(viewpoint: Viewpoint) -> Panel:
    return Panel(
        viewpoint.say("ask.recall.ask", lira=viewpoint.state.rules.fee),
        targets=_assistants(viewpoint, Recall, viewpoint.state.rules.fee),
    )


def _assistants(viewpoint: Viewpoint, kind: Callable[[int], Action], price: int) -> dict[int, Target]:
    gains = [(f"assistant-{viewpoint.state.current}", signed(1))]
    costs = [("lira", signed(-price))] if price else []
    return {place: Target(str(kind(place)), costs, gains) for place in viewpoint.me.assistants}

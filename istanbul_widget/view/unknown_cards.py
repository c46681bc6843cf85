"""At a real table: saying what an unknown card is, as it is played or discarded."""

from dataclasses import replace

from ..engine.actions.encounters import Discard
from ..engine.components import UNKNOWN, Card
from ..engine.hands import unseen_copies
from . import cards
from .offers import offer
from .parts import Group, Offer, Panel
from .viewpoint import Viewpoint

PANEL = f"card.{UNKNOWN}"


def _suppositions(viewpoint: Viewpoint) -> dict[Card, Viewpoint]:
    """Returns a viewpoint for each kind that an unknown card could be. A kind in hand needs none."""
    if not viewpoint.has_unnamed_cards:
        return {}
    return {
        card: replace(viewpoint, supposed=card)
        for card, copies in unseen_copies(viewpoint.state).items()
        if copies and card not in viewpoint.me.cards
    }


def why_not_unknown(viewpoint: Viewpoint) -> str:
    """Says why no unknown card can be played now; nothing if one can."""
    if any(card in cards.playable(supposed) for card, supposed in _suppositions(viewpoint).items()):
        return ""
    return viewpoint.say(
        "ask.when.discarding" if viewpoint.state.phase in Discard.phases else "ask.when.unknown"
    )


def unknown_card_panels(viewpoint: Viewpoint) -> dict[str, Panel]:
    """Returns the panel that asks which card is played, and the panels of the cards that it opens."""
    found, kinds = {}, []
    for card, supposed in _suppositions(viewpoint).items():
        kind = Offer(viewpoint.say(f"names.card.{card}"), icon=f"card-{card}")
        if actions := cards.playable(supposed).get(card):
            kind.opens = f"card.{card}"
            found[kind.opens] = cards.card_panel(supposed, card, actions)
        else:
            kind.reason = cards.why_not_card(supposed, card)
        kinds.append(kind)
    return found and found | {PANEL: Panel(viewpoint.say("ask.unknown.play"), [Group(kinds, grid=True)])}


def offer_unknown_discards(viewpoint: Viewpoint, panel: Panel) -> None:
    """Adds, where a card may be discarded, each kind that an unknown one may turn out to be."""
    if viewpoint.state.phase not in Discard.phases or not (suppositions := _suppositions(viewpoint)):
        return
    offers = [
        offer(each, Discard(card), icon=f"card-{card}", chips=[]) for card, each in suppositions.items()
    ]
    unknown = Group(offers, viewpoint.say("ask.unknown.discard"), grid=True)
    panel.groups = [*(group for group in panel.groups if group.offers), unknown]

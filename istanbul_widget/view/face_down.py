"""What a question may say while its player's cards lie face down: nothing that one of them could belie."""

from msgspec.structs import replace

from ..engine import State
from ..engine.actions.chance import unseen_copies
from ..engine.components import UNKNOWN, Card
from ..engine.piles import with_item, without_item
from .parts import Group, Offer, Panel
from .viewpoint import Viewpoint


def offer_a_look(viewpoint: Viewpoint, panel: Panel) -> None:
    """Adds a main button that shows the cards, where going on without them might lose something.

    Whether it does rests on what everybody can see, so the button gives nothing away. It comes last, where no
    click out of habit lands on it.
    """
    if not viewpoint.has_unseen_cards or not (ask := _why_to_look(viewpoint)):
        return
    for offer in (offer for group in panel.groups for offer in group.offers if offer.tone == "main"):
        offer.tone = ""
    label = viewpoint.say("ask.hand_over.show", name=viewpoint.names[viewpoint.state.current])
    look = Group([Offer(label, icon="card-back", shows_hand=True, tone="main")])
    panel.groups = [*(group for group in panel.groups if group.offers), look]
    panel.ask = viewpoint.say("ask.face_down.after", ask=panel.ask, why=viewpoint.say(f"ask.face_down.{ask}"))


def _why_to_look(viewpoint: Viewpoint) -> str:
    state, words = viewpoint.state, {action.word for action in viewpoint.legal}
    if state.phase == "discard" or (state.phase == "governor" and "pay" not in words):
        return "discard"
    if state.phase == "toll" and "pay" not in words:
        return "toll"
    if state.follow_up and state.follow_up != "extra" and _might_play(state, state.follow_up):
        return "again"
    return ""


def _might_play(state: State, card: Card) -> bool:
    """Whether one of the face-down cards may be of this kind, and could then be played."""
    if not unseen_copies(state)[card]:
        return False
    me = state.players[state.current]
    holding = replace(me, cards=with_item(without_item(me.cards, UNKNOWN), card))
    actions = replace(state, players=state.seating(holding)).legal_actions()
    return any(action.needs_card == card for action in actions)

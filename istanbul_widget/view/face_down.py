"""What a question may say while its player's cards lie face down: nothing that one of them could belie."""

from ..engine.components import UNKNOWN
from ..engine.phases import ACTING
from .parts import Group, Offer, Panel
from .plans import Plan
from .prospects import Outlook, followed, outlook
from .viewpoint import Viewpoint


def might_gain(plan: Plan, seen: Outlook) -> bool:
    """Whether a face-down card could open a place, or its action, that the visible ones leave closed."""
    if UNKNOWN not in plan.me.cards or seen.prospects:
        return False
    supposed = outlook(plan._replace(supposes=True))
    return bool(supposed.prospects) or (supposed.has_gain and not seen.has_gain)


def might_follow(viewpoint: Viewpoint) -> Plan | None:
    """Returns a follow-up that face-down cards could allow."""
    return followed(Plan(viewpoint.state, supposes=True)) if viewpoint.has_unseen_cards else None


def before_going_on(viewpoint: Viewpoint) -> str:
    """Returns the question for a click that forgoes what a face-down card might gain, if one could look."""
    return "" if viewpoint.has_unnamed_cards else viewpoint.say("ask.untaken.face_down")


def offer_a_look(viewpoint: Viewpoint, panel: Panel) -> None:
    """Adds a main button that shows the cards, where going on without them might lose something.

    Whether it does rests on what everybody can see, so the button gives nothing away. It comes last, where no
    click out of habit lands on it.
    """
    can_look = viewpoint.has_unseen_cards and not viewpoint.has_unnamed_cards
    if not can_look or not (ask := _why_to_look(viewpoint)):
        return
    for offer in (offer for group in panel.groups for offer in group.offers if offer.tone == "main"):
        offer.tone = ""
    label = viewpoint.say("ask.hand_over.show", name=viewpoint.names[viewpoint.state.current])
    look = Group([Offer(label, icon="card-back", shows_hand=True, tone="main")])
    panel.groups = [*(group for group in panel.groups if group.offers), look]
    panel.ask = viewpoint.say("ask.face_down.after", ask=panel.ask, why=viewpoint.say(f"ask.face_down.{ask}"))


def _why_to_look(viewpoint: Viewpoint) -> str:
    state, words = viewpoint.state, {action.word for action in viewpoint.legal}
    now = Plan(state)
    if state.phase == "discard" or (state.phase == "governor" and "pay" not in words):
        return "discard"
    if state.phase in {"assistant", "toll", *ACTING} and might_gain(now, outlook(now)):
        return "toll" if state.phase == "toll" and "pay" not in words else "preview"
    if state.phase == "encounters" and might_follow(viewpoint) and not followed(now):
        return "preview" if state.follow_up == "extra" else "again"
    return ""

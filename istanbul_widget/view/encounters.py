"""The questions after the action: its follow-ups, the encounters, and what those are paid with."""

from ..engine import Action
from ..engine.actions.base import every
from ..engine.actions.encounters import Catch, Discard, Give, Governor, Smuggler, encounters_at
from ..engine.actions.mosques import Extra
from ..engine.actions.turn import End, Pay
from ..engine.components import CARD_LIRA
from . import cards, means
from .chips import signed
from .face_down import before_going_on, might_follow
from .offers import offer, per_good
from .parts import Group, Offer, Panel
from .plans import Plan
from .prospects import followed
from .unknown_cards import why_not_unknown
from .viewpoint import Viewpoint


def encounters(viewpoint: Viewpoint) -> Panel:
    """Puts a follow-up first, since any encounter closes it. Ending is the main button only with no offer."""
    plan, meetings = followed(Plan(viewpoint.state)), _meetings(viewpoint)
    groups = [*_follow_ups(viewpoint, plan), *meetings]
    has_offer = any(each.action or each.opens for group in groups for each in group.offers)
    end = offer(viewpoint, End(), tone="" if has_offer else "main")
    end.tone = "quiet" if end.reason else end.tone
    question = _before_forfeit(viewpoint, plan)
    for each in (end, *(each for group in meetings for each in group.offers)):
        each.confirm = question if each.action else ""
    if plan:
        ask = "ask.follow_up.first" if meetings else "ask.follow_up"
        return Panel(
            viewpoint.say(ask, means=means.in_words(viewpoint, plan.actions)), [*groups, Group([end])]
        )
    if end.reason or has_offer:
        ask = "ask.must_catch" if end.reason else "ask.encounters"
    elif viewpoint.has_unnamed_cards and not why_not_unknown(viewpoint):
        ask = "ask.unknown.end"
    elif viewpoint.has_unseen_cards and not viewpoint.has_unnamed_cards:
        ask = "ask.end.face_down"
    else:
        ask = "ask.end" if viewpoint.legal == [End()] else "ask.end.or_means"
    return Panel(
        viewpoint.say(ask, means=means.in_words(viewpoint, _one_of_each(viewpoint))), [*groups, Group([end])]
    )


def _one_of_each(viewpoint: Viewpoint) -> list[Action]:
    return list({type(action): action for action in viewpoint.legal}.values())


def _before_forfeit(viewpoint: Viewpoint, plan: Plan | None) -> str:
    """Returns the question for a click that closes the follow-ups; nothing if none would be lost."""
    if plan:
        kind = "ruby" if plan.me.rubies > viewpoint.me.rubies else viewpoint.state.follow_up
        return viewpoint.say(f"ask.untaken.{kind}", means=means.in_words(viewpoint, plan.actions))
    supposed = might_follow(viewpoint)
    is_ruby = supposed and supposed.me.rubies > viewpoint.me.rubies
    return before_going_on(viewpoint) if is_ruby else ""


def _follow_ups(viewpoint: Viewpoint, plan: Plan | None) -> list[Group]:
    state, groups = viewpoint.state, []
    if plan and (button := means.aid_offer(viewpoint, plan.actions) or _repeat(viewpoint)):
        button.tone = "main"
        groups.append(Group([button]))
    if state.follow_up == "extra" and Extra.needs_tile in viewpoint.me.tiles:
        groups.append(per_good(viewpoint, every(Extra), viewpoint.say("ask.extra", lira=state.rules.fee)))
    return groups


def _repeat(viewpoint: Viewpoint) -> Offer | None:
    """Makes the button for the card that repeats the action, if it is a card that does."""
    card = viewpoint.state.follow_up
    if card is None or card == "extra":
        return None
    only, *others = cards.playable(viewpoint)[card]
    return means.card_offer(viewpoint, card) if others else offer(viewpoint, only, icon=f"card-{card}")


def _meetings(viewpoint: Viewpoint) -> list[Group]:
    state, groups = viewpoint.state, []
    there, fee, a_card = encounters_at(state, state.site), state.rules.fee, [("card-back", signed(1))]
    for seat in there.families:
        rewards = [offer(viewpoint, Catch(seat, "lira")), offer(viewpoint, Catch(seat, "card"), chips=a_card)]
        groups.append(
            Group(rewards, viewpoint.say("ask.catch", name=viewpoint.names[seat]), grid=True, beside=True)
        )
    if there.governor and "governor" not in state.used:
        draw = offer(viewpoint, Governor(), icon="governor", chips=a_card)
        groups.append(Group([draw], viewpoint.say("ask.governor.terms", lira=fee), grid=True, beside=True))
    if there.smuggler and "smuggler" not in state.used:
        groups.append(per_good(viewpoint, every(Smuggler), viewpoint.say("ask.smuggler.terms", lira=fee)))
    return groups


def discards(viewpoint: Viewpoint, title: str = "") -> Group:
    held = [action for action in viewpoint.legal if isinstance(action, Discard)]
    offers = [offer(viewpoint, each, icon=f"card-{each.card}", chips=[("", signed(-1))]) for each in held]
    return Group(offers, title, grid=True)


def governor(viewpoint: Viewpoint) -> Panel:
    pay, fee = offer(viewpoint, Pay()), viewpoint.state.rules.fee
    held = discards(viewpoint, viewpoint.say("ask.governor.discard") if pay.action else "")
    for each in held.offers:
        if each.action == str(Discard("lira")) and pay.action and fee < CARD_LIRA:
            each.confirm = viewpoint.say("ask.needless.discard", worth=CARD_LIRA, lira=fee)
    ask = viewpoint.say("ask.governor.ask" if pay.action else "ask.governor.short", lira=fee)
    return Panel(ask, [Group([pay]), *([held] if held.offers else [])])


def smuggler(viewpoint: Viewpoint) -> Panel:
    pay = offer(viewpoint, Pay())
    gifts = per_good(viewpoint, every(Give), viewpoint.say("ask.smuggler.give") if pay.action else "")
    ask = "ask.smuggler.ask" if pay.action else "ask.smuggler.short"
    return Panel(viewpoint.say(ask, lira=viewpoint.state.rules.fee), [Group([pay]), gifts])

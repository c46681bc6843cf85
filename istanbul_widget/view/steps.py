"""The questions of a turn's first four steps: the move, the assistant, the toll and the action."""

from ..engine import Action
from ..engine.actions.cards import FarCard, MarketCard, StayCard
from ..engine.actions.encounters import Catch, Governor, Smuggler
from ..engine.actions.mosques import Recall, TakeTile
from ..engine.actions.supplies import Extend, TakeDeck
from ..engine.actions.turn import End, Leave, Move, Pay, Skip
from ..engine.components import PAYOUTS
from ..engine.scoring import after_cashing, score
from . import cards, means, targets
from .face_down import might_gain
from .offers import label_of, offer
from .parts import Group, Offer, Option, Panel
from .places import place_panel
from .plans import Plan
from .prospects import Outlook, Prospect, outlook
from .tally import tally
from .viewpoint import Viewpoint


def move(viewpoint: Viewpoint) -> Panel:
    """Previews the places within reach, and marks the others that a card would reach."""
    places = targets.targets(viewpoint, Move, targets.visit)
    for action in viewpoint.legal:
        if isinstance(action, FarCard | StayCard):
            target = places[action.place if isinstance(action, FarCard) else viewpoint.me.merchant]
            if target.reason:
                target.options.append(Option(means.marks([action])))
                target.notes.append(
                    viewpoint.say("ask.preview.reach", means=means.in_words(viewpoint, [action]))
                )
    return Panel(viewpoint.say("ask.move"), targets=places)


def assistant(viewpoint: Viewpoint) -> Panel:
    return _go_on_or_end(viewpoint, offer(viewpoint, Leave()), "assistant", {})


def toll(viewpoint: Viewpoint) -> Panel:
    pay = offer(viewpoint, Pay(), label=viewpoint.say("ask.do.toll"))
    return _go_on_or_end(viewpoint, pay, "toll", targets.toll_facts(viewpoint, viewpoint.state))


def _go_on_or_end(viewpoint: Viewpoint, go_on: Offer, step: str, facts: dict[str, object]) -> Panel:
    """Asks whether to pay the way to the action. The main button pays only if something can be gained."""
    now, end = Plan(viewpoint.state), offer(viewpoint, End())
    ahead, buttons = outlook(now), [go_on, end]
    place = viewpoint.place(viewpoint.state.site)
    if ahead.entry and ahead.has_gain:
        needed = means.in_words(viewpoint, ahead.entry.actions)
        if not go_on.action:
            buttons.insert(0, _first_aid(viewpoint, ahead.entry.actions))
        buttons[0].tone = "main"
        if _has_free_gain(ahead):
            end.confirm = viewpoint.say("ask.untaken.visit", place=place)
        ask = viewpoint.say(f"ask.{step}.aided" if needed else f"ask.{step}", means=needed, **facts)
        return Panel(ask, [Group(buttons)])
    end.tone = "main"
    why = " ".join(targets.obstacles(viewpoint, viewpoint.state, ahead))
    if might_gain(now, ahead):
        return Panel(why, [Group(buttons)])
    if go_on.action:
        go_on.confirm = viewpoint.say("ask.needless.visit", place=place)
    return Panel(viewpoint.say("ask.fruitless", why=why), [Group(buttons)])


def _first_aid(viewpoint: Viewpoint, actions: list[Action]) -> Offer:
    if isinstance(actions[0], Recall):
        return cards.recall_offer(viewpoint)
    return means.aid_offer(viewpoint, actions) or means.card_offer(viewpoint, "market")


def _has_free_gain(ahead: Outlook) -> bool:
    """Whether an assistant is all that it takes to get something."""
    if ahead.entry is None or ahead.entry.actions not in ([], [Leave()]):
        return False
    return bool(ahead.meets.families) or any(
        _is_free(each, len(ahead.entry.steps)) for each in ahead.prospects
    )


def _is_free(prospect: Prospect, start: int = 0) -> bool:
    """Whether a prospect takes no card or tile, and leaves its player no poorer in anything."""
    plan = prospect.plan
    if means.marks(plan.actions):
        return False
    costs, gains = tally(plan, start)
    if isinstance(plan.actions[-1], TakeDeck):
        return gains.total() > costs.total()
    return not costs and (bool(gains) or not prospect.followed)


def _only_follows(prospect: Prospect) -> bool:
    """Whether the action itself changes nothing, as at a warehouse of a good that one is full of."""
    return not any(tally(prospect.plan))


def _only_loses_ties(ahead: Outlook) -> bool:
    """Whether it is a last turn, and an extension or a tile would bring no ruby for what it costs."""
    entry = ahead.entry
    if entry is None or not entry.state.is_last_round or not ahead.prospects:
        return False
    return all(
        isinstance(plan.actions[-1], Extend | TakeTile)
        and score(after_cashing(plan.me)) < score(after_cashing(entry.me))
        for plan, _ in ahead.prospects
    )


def action(viewpoint: Viewpoint) -> Panel:
    state, now = viewpoint.state, Plan(viewpoint.state)
    ahead = outlook(now)
    with_means = [each.plan.actions for each in ahead.prospects if means.marks(each.plan.actions)]
    panel = place_panel(viewpoint, ahead)
    aids = [_first_aid(viewpoint, actions) for actions in with_means]
    if "market" in cards.playable(viewpoint) and not any(each.opens for each in aids):
        aids.append(means.card_offer(viewpoint, "market"))
    for aid, actions in zip(aids, with_means, strict=False):
        aid.note = viewpoint.say("ask.means.then", action=_goal(viewpoint, actions[-1])) if aid.action else ""
    is_last_sale = state.is_last_round and state.site in PAYOUTS
    if with_means and (is_last_sale or len(with_means) == len(ahead.prospects)):
        aids[0].tone = "main"
    is_loss = _only_loses_ties(ahead)
    if is_loss:
        for button in [*aids, *(each for group in panel.groups for each in group.offers if each.action)]:
            button.tone, button.confirm = "", viewpoint.say("ask.needless.last_turn")
    skip = offer(viewpoint, Skip(), tone="quiet" if ahead.prospects and not is_loss else "main")
    if not any(isinstance(each, Catch | Governor | Smuggler) for each in state.apply(Skip()).legal_actions()):
        skip.label, skip.action = viewpoint.say("ask.skip_and_end"), f"{Skip()}, {End()}"
    if any(map(_is_free, ahead.prospects)):
        skip.confirm = viewpoint.say("ask.untaken.action", place=viewpoint.place(state.site))
    elif with_extra := next((each.followed for each in ahead.prospects if _only_follows(each)), None):
        skip.confirm = viewpoint.say("ask.untaken.extra", means=means.in_words(viewpoint, with_extra.actions))
    panel.groups += [*(Group([aid]) for aid in aids), Group([skip])]
    return panel


def _goal(viewpoint: Viewpoint, last: Action) -> str:
    return viewpoint.say("ask.do.sell") if isinstance(last, MarketCard) else label_of(viewpoint, last)

"""The places that can be clicked, each with what going there will cost and give."""

from collections.abc import Callable

from ..engine import Action, State, notation
from ..engine.actions.errands import Send
from ..engine.actions.turn import Leave, Pay, merchants_met, toll_at
from ..engine.components import PLACES, TEA_HOUSE
from ..engine.refusals import NobodyToGather, NotEnoughLira, Refusal
from ..engine.words import listed
from . import means
from .face_down import before_going_on, might_gain
from .parts import Option, Target
from .plans import Plan
from .prospects import Outlook, Prospect, outlook, tries
from .tally import Tally, effect, open_gains, tally
from .viewpoint import Viewpoint

Preview = Callable[[Viewpoint, Action], Target]


def targets(viewpoint: Viewpoint, kind: Callable[[int], Action], preview: Preview) -> dict[int, Target]:
    """Every place: previewed if the action may go there, and with the reason if not."""
    found = {}
    for place in PLACES:
        action = kind(place)
        refusal = viewpoint.state.refusal(action)
        found[place] = Target(reason=viewpoint.why(refusal)) if refusal else preview(viewpoint, action)
    return found


def visit(viewpoint: Viewpoint, move: Action) -> Target:
    """Previews a move of the merchant, or an errand of the family member.

    The click leaves an assistant too, if one is needed and something can be gained by it.
    """
    arrival = Plan(viewpoint.state).then(move)
    ahead = outlook(arrival)
    state = arrival.state
    leaves = ahead.has_gain and state.phase == "assistant" and not state.refusal(Leave())
    click = arrival.then(Leave()) if leaves else arrival
    target = Target(notation.write(click.actions))
    if arrival.me.stack > viewpoint.me.stack:
        target.notes.append(viewpoint.say("ask.preview.rejoins"))
    if leaves:
        target.notes.append(viewpoint.say("ask.preview.leaves"))
    if state.phase != "family" and toll_at(state, state.site):
        target.notes.append(viewpoint.say("ask.preview.toll", **toll_facts(viewpoint, state)))
    if ahead.entry and ahead.has_gain:
        _add_gains(viewpoint, target, click, ahead.entry, ahead.prospects)
        _add_encounters(viewpoint, target, state, ahead)
    else:
        _show(target, tally(click))
    if not ahead.prospects:
        _add_why_not(viewpoint, target, arrival, ahead)
    return target


def toll_facts(viewpoint: Viewpoint, state: State) -> dict[str, object]:
    owed = [viewpoint.names[seat] for seat in merchants_met(state, state.site)]
    if neutrals := state.neutrals.count(state.site):
        owed.append(viewpoint.say("ask.neutrals", count=neutrals))
    return {"lira": toll_at(state, state.site), "whom": listed(viewpoint.lang, owed)}


def _show(target: Target, amounts: Tally) -> None:
    target.costs, target.gains = amounts.cost_chips, amounts.gain_chips


def _add_gains(
    viewpoint: Viewpoint, target: Target, click: Plan, entry: Plan, prospects: list[Prospect]
) -> None:
    """Shows what takes no card and no choice as the place's own costs and gains, and the rest as options."""
    move = click.actions[0]

    def others(plan: Plan) -> list[Action]:
        return [action for action in plan.actions if action is not move]

    ways = prospects or [Prospect(entry, None)]
    candidates = [ways[0].plan, entry] if len(ways) == 1 else [entry]
    sure = next((plan for plan in candidates if not means.marks(others(plan))), click)
    shown = tally(sure)
    _show(target, shown)
    for plan, followed in ways:
        whole = tally(plan)
        unsettled = open_gains(plan) if prospects else []
        if plan is sure:
            target.gains += unsettled
        else:
            rest = whole.less(shown)
            target.options.append(
                Option(means.marks(others(plan)), rest.cost_chips, rest.gain_chips + unsettled)
            )
            if needed := means.in_words(viewpoint, others(plan)):
                target.notes.append(viewpoint.say("ask.preview.needs", means=needed))
        if followed:
            more, actions = tally(followed).less(whole), followed.actions[len(plan.steps) :]
            target.options.append(Option(means.marks(actions), more.cost_chips, more.gain_chips, adds=True))
            target.notes.append(viewpoint.say("ask.preview.more", means=means.in_words(viewpoint, actions)))
    if len(ways) > 1:
        target.notes.append(viewpoint.say("ask.preview.either"))
    for plan, _ in ways:
        if too_late := plan.actions[: plan.actions.index(move)]:
            target.confirm = viewpoint.say("ask.untaken.first", means=means.in_words(viewpoint, too_late))


def _add_encounters(viewpoint: Viewpoint, target: Target, state: State, ahead: Outlook) -> None:
    caught, governor, smuggler = ahead.meets
    is_at_stake = state.site == TEA_HOUSE and state.rules.lost_bet_ends_turn
    doubt = "?" * is_at_stake
    if caught:
        many = ("family-any", f"{len(caught)}{doubt}")
        target.meets.append(many if caught[1:] else (f"family-{caught[0]}", doubt))
        target.notes += [viewpoint.say("ask.preview.catch", name=viewpoint.names[seat]) for seat in caught]
    for figure, is_met in (("governor", governor), ("smuggler", smuggler)):
        if is_met:
            target.meets.append((figure, doubt))
            target.notes.append(viewpoint.say(f"ask.preview.{figure}"))
    # On an errand, the meetings at stake are the merchant's own, back at the Police Station.
    if is_at_stake and (outlook(Plan(viewpoint.state)) if state.phase == "family" else ahead).meets_anybody:
        target.notes.append(viewpoint.say("ask.preview.unless_lost"))


def _add_why_not(viewpoint: Viewpoint, target: Target, arrival: Plan, ahead: Outlook) -> None:
    """Says why the place's action gives nothing, and claims no more than a face-down card leaves true."""
    target.notes += obstacles(viewpoint, arrival.state, ahead)
    is_errand = isinstance(arrival.actions[0], Send)
    if might_gain(arrival, ahead):
        target.gains.append(("card-back", "?"))
        target.notes.append(viewpoint.say("ask.face_down.preview"))
        target.confirm = before_going_on(viewpoint) if is_errand else target.confirm
    elif not ahead.entry:
        target.warning = viewpoint.say("ask.preview.ends")
    elif not (target.gains or target.meets):
        target.gains.append(("", viewpoint.say("ask.preview.nothing")))
        target.confirm = viewpoint.say("ask.needless.errand") if is_errand else ""


def obstacles(viewpoint: Viewpoint, state: State, ahead: Outlook) -> list[str]:
    """Says what keeps a player who has arrived from getting anything by the place's action."""
    if ahead.entry:
        refused = [ahead.entry.state.refusal(action) for action in tries(ahead.entry.state)]
        return [_why_not_after(viewpoint, ahead.entry, each) for each in refused]
    if state.phase == "assistant":
        return [viewpoint.why(state.refusal(Leave()) or state.apply(Leave()).refusal(Pay()))]
    return [viewpoint.why(state.refusal(Pay()))]


def _why_not_after(viewpoint: Viewpoint, entry: Plan, refusal: Refusal | None) -> str:
    """Puts a refusal into words. If the way to the action changes the purse, it says after what."""
    if refusal is None:
        return viewpoint.say("ask.full")
    changes = [action for state, action in entry.steps if "lira" in dict(effect(state, action))]
    if not (changes and isinstance(refusal, NotEnoughLira)):
        return why_not(viewpoint, refusal)
    used = means.in_words(viewpoint, changes)
    after = "means" if Pay() not in changes else "means_and_toll" if used else "toll"
    return viewpoint.say(f"ask.after.{after}", clause=viewpoint.clause(refusal), means=used)


def why_not(viewpoint: Viewpoint, refusal: Refusal) -> str:
    """Puts into words the refusal of all that a place or a card has to give."""
    return viewpoint.say("ask.nobody_waits") if refusal == NobodyToGather() else viewpoint.why(refusal)

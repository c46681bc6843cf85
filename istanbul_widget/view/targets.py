"""The places that can be clicked, each with what going there will cost and give."""

from collections.abc import Callable

from msgspec.structs import replace

from ..engine import Action, State
from ..engine.actions.encounters import catchable
from ..engine.actions.turn import Leave, Pay, merchants_met, toll_at
from ..engine.components import PLACES
from ..engine.words import listed
from .chips import signed
from .parts import Target
from .prospects import prospect
from .viewpoint import Viewpoint


def targets(viewpoint: Viewpoint, kind: Callable[[int], Action], preview: "Preview") -> dict[int, Target]:
    """Every place: previewed if the action may go there, and with the reason if not."""
    found = {}
    for place in PLACES:
        action = kind(place)
        refusal = viewpoint.state.refusal(action)
        found[place] = Target(reason=viewpoint.why(refusal)) if refusal else preview(viewpoint, action)
    return found


Preview = Callable[[Viewpoint, Action], Target]


def plain(_: Viewpoint, action: Action) -> Target:
    return Target(str(action))


def errand(viewpoint: Viewpoint, send: Action) -> Target:
    target = Target(str(send))
    _add_prospect(viewpoint, viewpoint.state.apply(send), target)
    return target


def visit(viewpoint: Viewpoint, move: Action) -> Target:
    """A move of the merchant. The click leaves the assistant too, if one is needed."""
    target = Target(str(move))
    state = _with_assistant(viewpoint, viewpoint.state.apply(move), target)
    if not target.warning:
        state = _with_toll(viewpoint, state, target)
    if not target.warning:
        _add_prospect(viewpoint, state, target)
        _add_encounters(viewpoint, state, target)
    return target


def _with_assistant(viewpoint: Viewpoint, state: State, target: Target) -> State:
    assistant = f"assistant-{state.current}"
    if state.site in viewpoint.me.assistants:
        target.costs.append((assistant, signed(1)))
        target.notes.append(viewpoint.say("ask.preview.rejoins"))
    elif state.phase == "assistant":
        if refusal := state.refusal(Leave()):
            _warn(viewpoint, target, viewpoint.why(refusal))
            return state
        target.action += f", {Leave()}"
        target.costs.append((assistant, signed(-1)))
        target.notes.append(viewpoint.say("ask.preview.leaves"))
        return state.apply(Leave())
    return state


def _with_toll(viewpoint: Viewpoint, state: State, target: Target) -> State:
    if state.phase != "toll":
        return state
    target.costs.append(("lira", signed(-toll_at(state, state.site))))
    target.notes.append(viewpoint.say("ask.preview.toll", **toll_facts(viewpoint, state)))
    if refusal := state.refusal(Pay()):
        _warn(viewpoint, target, viewpoint.why(refusal))
        return state
    # Where a neutral merchant is sent makes no difference to the action.
    return replace(state.apply(Pay()), phase="action", then=())


def toll_facts(viewpoint: Viewpoint, state: State) -> dict[str, object]:
    owed = [viewpoint.names[seat] for seat in merchants_met(state, state.site)]
    if neutrals := state.neutrals.count(state.site):
        owed.append(viewpoint.say("ask.neutrals", count=neutrals))
    return {"lira": toll_at(state, state.site), "whom": listed(viewpoint.lang, owed)}


def _warn(viewpoint: Viewpoint, target: Target, reason: str) -> None:
    target.warning = viewpoint.say("ask.preview.ends")
    target.notes += [reason, *_unless_by_a_card(viewpoint)]


def _unless_by_a_card(viewpoint: Viewpoint) -> list[str]:
    return [viewpoint.say("ask.face_down.preview")] if viewpoint.has_unseen_cards else []


def _add_prospect(viewpoint: Viewpoint, state: State, target: Target) -> None:
    chips, refusals, _ = prospect(state)
    target.gains += chips
    if not chips:
        target.gains.append(("", viewpoint.say("ask.preview.nothing")))
        target.notes += [viewpoint.why(refusal) for refusal in refusals] or [viewpoint.say("ask.full")]
        target.notes += _unless_by_a_card(viewpoint)


def _add_encounters(viewpoint: Viewpoint, state: State, target: Target) -> None:
    if caught := catchable(state, state.players[state.current]):
        target.gains.append(("family-any", str(len(caught))) if caught[1:] else (f"family-{caught[0]}", ""))
        target.notes += [viewpoint.say("ask.preview.catch", name=viewpoint.names[seat]) for seat in caught]
    for figure, place in (("governor", state.governor), ("smuggler", state.smuggler)):
        if place == state.site:
            target.gains.append((figure, ""))
            target.notes.append(viewpoint.say(f"ask.preview.{figure}"))

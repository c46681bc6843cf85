"""The places that can be clicked, each with what going there will cost and give."""

from collections.abc import Callable

from msgspec.structs import replace

from ...engine import Action, State
from ...engine.actions.encounters import catchable
from ...engine.actions.turn import Leave, Pay, merchants_met, toll_at
from ...engine.components import PLACES
from ...engine.words import listed
from .chips import signed
from .prospects import prospect
from .shapes import Target
from .sight import Sight


def targets(sight: Sight, kind: Callable[[int], Action], preview: "Preview") -> dict[int, Target]:
    """Every place: previewed if the action may go there, and with the reason if not."""
    found = {}
    for place in PLACES:
        action = kind(place)
        refusal = sight.state.refusal(action)
        found[place] = Target(reason=sight.why(refusal)) if refusal else preview(sight, action)
    return found


Preview = Callable[[Sight, Action], Target]


def plain(_: Sight, action: Action) -> Target:
    return Target(str(action))


def errand(sight: Sight, send: Action) -> Target:
    target = Target(str(send))
    _add_prospect(sight, sight.state.apply(send), target)
    return target


def visit(sight: Sight, move: Action) -> Target:
    """A move of the merchant. The click leaves the assistant too, if one is needed."""
    target = Target(str(move))
    state = _with_assistant(sight, sight.state.apply(move), target)
    if not target.warning:
        state = _with_toll(sight, state, target)
    if not target.warning:
        _add_prospect(sight, state, target)
        _add_encounters(sight, state, target)
    return target


def _with_assistant(sight: Sight, state: State, target: Target) -> State:
    assistant = f"assistant-{state.current}"
    if state.site in sight.me.assistants:
        target.costs.append((assistant, signed(1)))
        target.notes.append(sight.say("ask.preview.rejoins"))
    elif state.phase == "assistant":
        if refusal := state.refusal(Leave()):
            _warn(sight, target, sight.why(refusal))
            return state
        target.action += f", {Leave()}"
        target.costs.append((assistant, signed(-1)))
        target.notes.append(sight.say("ask.preview.leaves"))
        return state.apply(Leave())
    return state


def _with_toll(sight: Sight, state: State, target: Target) -> State:
    if state.phase != "toll":
        return state
    target.costs.append(("lira", signed(-toll_at(state, state.site))))
    target.notes.append(sight.say("ask.preview.toll", **toll_facts(sight, state)))
    if refusal := state.refusal(Pay()):
        _warn(sight, target, sight.why(refusal))
        return state
    # Where a neutral merchant is sent makes no difference to the action.
    return replace(state.apply(Pay()), phase="action", then=())


def toll_facts(sight: Sight, state: State) -> dict[str, object]:
    owed = [sight.names[seat] for seat in merchants_met(state, state.site)]
    if neutrals := state.neutrals.count(state.site):
        owed.append(sight.say("ask.neutrals", count=neutrals))
    return {"lira": toll_at(state, state.site), "whom": listed(sight.lang, owed)}


def _warn(sight: Sight, target: Target, reason: str) -> None:
    target.warning = sight.say("ask.preview.ends")
    target.notes.append(reason)


def _add_prospect(sight: Sight, state: State, target: Target) -> None:
    chips, refusals, _ = prospect(state)
    target.gains += chips
    if not chips:
        target.gains.append(("", sight.say("ask.preview.nothing")))
        target.notes += [sight.why(refusal) for refusal in refusals] or [sight.say("ask.full")]


def _add_encounters(sight: Sight, state: State, target: Target) -> None:
    if caught := catchable(state, state.players[state.current]):
        target.gains.append(("family-any", str(len(caught))) if caught[1:] else (f"family-{caught[0]}", ""))
        target.notes += [sight.say("ask.preview.catch", name=sight.names[seat]) for seat in caught]
    for figure, place in (("governor", state.governor), ("smuggler", state.smuggler)):
        if place == state.site:
            target.gains.append((figure, ""))
            target.notes.append(sight.say(f"ask.preview.{figure}"))

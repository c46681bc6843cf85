"""A way to play, as sentences that say what to do and what it costs and gives."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from ..engine import Action, State
from ..engine.actions.turn import toll_at
from ..engine.words import listed, named, surplus_in_words
from ..locales import say

Play = tuple[State, Action]  # an action, with the state in which it is played

_IMPLIED = ("leave", "end")


def plays(state: State, actions: Iterable[Action]) -> list[Play]:
    found = []
    for action in actions:
        found.append((state, action))
        state = state.apply(action)
    return found


def instructions(line: Sequence[Play], lang: str, names: Sequence[str]) -> str:
    """Leaving an assistant and ending the turn go without saying, unless they are the point."""
    told = [
        say(lang, f"coach.do.{_key(state, action)}", **_facts(state, action, lang, names))
        for index, (state, action) in enumerate(line)
        if not index or action.word not in _IMPLIED or (action.word == "end" and state.phase != "encounters")
    ]
    return say(lang, "coach.gap").join(told)


def _key(state: State, action: Action) -> str:
    fields, seat = structs.asdict(action), state.current
    if "reward" in fields:
        return f"{action.word}.{fields['reward']}"
    if action.word == "pay":
        return "toll" if state.phase == "toll" else "pay"
    if action.word == "end":
        return f"end.{state.phase}"
    if action.word == "fill" and state.apply(action).players[seat] == state.players[seat]:
        return "fill.full"
    return action.word


def _facts(state: State, action: Action, lang: str, names: Sequence[str]) -> dict[str, object]:
    was, now = state.players[state.current], state.apply(action).players[state.current]
    facts = structs.asdict(action)
    if action.word == "take discard":
        facts["card"] = state.discard[-1]
    if action.needs_card:
        facts["card"] = action.needs_card
    if "origins" in facts:
        facts["count"] = len(facts["origins"])
        facts["places"] = listed(lang, (say(lang, f"names.place.{each}") for each in facts["origins"]))
    if "seat" in facts:
        facts["rival"] = names[facts["seat"]]
    gain, cost = surplus_in_words(lang, now, was), surplus_in_words(lang, was, now)
    return named(lang, facts) | {"gain": gain, "cost": cost, "toll": toll_at(state, was.merchant)}

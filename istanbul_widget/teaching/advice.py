"""What a teacher says during a try: hints in steps, and the answer to a wrong try."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine import Action, State
from ..engine.actions import KINDS
from ..engine.actions.base import every
from ..engine.actions.chance import Roll
from ..engine.actions.turn import End, Leave, Pay, Skip
from ..engine.components import FOUNTAIN
from ..engine.phases import ACTING
from ..engine.refusals import NotHere, Refusal
from ..engine.words import explain
from ..game import Step
from ..locales import say
from .attempt import Attempt
from .goals import matches
from .lesson import in_language
from .script import is_step, place_of
from .search import Solution
from .words import place_name, sentences, shortfall

IDEA, PLACE, MOVE = 1, 2, 3

# What a solution can turn on, the least obvious first.
_THEMES = ("send", "smuggler", "recall", "extra", "catch", "call", "tile", "extend", "sell", "deliver")


class LessonHint(NamedTuple):
    text: str
    place: int | None = None
    action: Action | None = None


def hint(attempt: Attempt, level: int, lang: str, label: Callable[[Action], str] = str) -> LessonHint:
    """The idea, the place or the move, from wherever the learner has got to. `label` names an action."""
    script = attempt.script
    if level == IDEA:
        return LessonHint(in_language(script.lesson.hint, lang) or _idea(script.solution, lang))
    line = attempt.way_on()
    if not line:
        return LessonHint(say(lang, "lessons.hint.go_back"))
    place = _next_place(attempt.state, line)
    if level == PLACE:
        return LessonHint(say(lang, "lessons.hint.place", place=place_name(lang, place)), place)
    key = "lessons.hint.pass" if passes_through(attempt.state, line) else "lessons.hint.move"
    return LessonHint(say(lang, key, action=label(line[0])), place_of(line[0]), line[0])


def passes_through(state: State, line: Solution) -> bool:
    """Whether a line starts with a move after which an assistant could be left, and is not."""
    if len(line) < 2 or line[0].word != "move" or line[1] != End():
        return False
    return state.apply(line[0]).refusal(Leave()) is None


def _idea(solution: Solution, lang: str) -> str:
    cards = [action.needs_card for action in solution if action.needs_card]
    words = {action.word for action in solution}
    ideas = [say(lang, "lessons.idea.card", card=say(lang, f"names.card.{card}")) for card in cards[-1:]]
    ideas += [say(lang, f"lessons.idea.{theme}") for theme in _THEMES if theme in words]
    return sentences(lang, *ideas[:2]) or say(lang, "lessons.idea.backwards")


def destination(action: Action) -> int | None:
    """Where an action takes the merchant or the family member."""
    return place_of(action) if action.word in ("move", "card far", "send") else None


def _next_place(state: State, line: Solution) -> int:
    """Where the next thing of note happens."""
    for action in line:
        if place := destination(action):
            return place
        if action.places or action.word in ("card stay", "governor", "smuggler", "catch"):
            break
    return state.site


def answer(attempt: Attempt, lang: str) -> str:
    """What happened in a failed try, and why that misses the goal."""
    script, choices = attempt.script, attempt.choices
    own = (text for pattern, text in script.wrong if any(matches(pattern, each.action) for each in choices))
    why = in_language(next(own, ""), lang) or shortfall(script, attempt.moment, lang)
    return sentences(lang, _what_happened(attempt, lang), why)


def _what_happened(attempt: Attempt, lang: str) -> str:
    last = attempt.choices[-1]
    before, state = last.before, attempt.state
    place = place_name(lang, before.site)
    if isinstance(last.action, End) and before.phase != "encounters":
        return say(lang, f"lessons.happened.left_{before.phase}", place=place)
    if rolled := _bad_roll(attempt, last, lang):
        return rolled
    if state.is_over:
        return say(lang, "lessons.happened.over")
    if last.state.current != last.seat:
        left = attempt.script.turns - attempt.moment.turns
        return say(lang, "lessons.happened.ended" if left else "lessons.happened.no_turns", count=left)
    if isinstance(last.action, Skip):
        return say(lang, "lessons.happened.skipped", place=place)
    if last.state.phase in ACTING | {"assistant", "toll"} and _is_arrival(last):
        return _on_arrival(last.state, attempt.names[last.seat], lang)
    if last.action.word in ("sell", "card market"):
        lira = last.state.players[last.seat].lira - before.players[last.seat].lira
        return say(lang, "lessons.happened.sold", lira=lira)
    if card := last.action.needs_card:
        return say(lang, "lessons.happened.card", card=say(lang, f"names.card.{card}"))
    return say(lang, "lessons.happened.chose", place=place)


def _bad_roll(attempt: Attempt, last: Step, lang: str) -> str:
    """A bet since the last choice that counts: ending the turn may be what shows that the try is lost."""
    counted = next((step for step in reversed(attempt.choices) if is_step(step.action)), last)
    for step in reversed(attempt.history[counted.number :]):
        if isinstance(step.action, Roll) and step.seat == last.seat and step.before.phase.endswith("_bet"):
            low, high = step.action.dice
            told = say(lang, "lessons.happened.rolled", low=low, high=high, total=low + high)
            scripted = step.action in attempt.script.start.dice
            return told if scripted else sentences(lang, told, say(lang, "lessons.happened.no_luck"))
    return ""


def _is_arrival(step: Step) -> bool:
    return isinstance(step.action, (Leave, Pay)) or step.action.word in (
        "move",
        "card far",
        "card stay",
        "send",
    )


def _on_arrival(state: State, name: str, lang: str) -> str:
    place = place_name(lang, state.site)
    if refusal := _obstacle(state):
        return say(lang, "lessons.happened.stuck", place=place, reason=explain(refusal, lang, name))
    return say(
        lang, "lessons.happened.sent" if state.phase == "family" else "lessons.happened.went", place=place
    )


def _obstacle(state: State) -> Refusal | None:
    """What stands between the learner and the action of the place, in the engine's own words."""
    for phase, formality in (("assistant", Leave()), ("toll", Pay())):
        if state.phase == phase:
            if refusal := state.refusal(formality):
                return refusal
            state = state.apply(formality)
    if (
        state.phase not in ACTING
        or state.site == FOUNTAIN
        or any(each.places for each in state.legal_actions())
    ):
        return None
    kinds = (kind for kind in KINDS.values() if state.site in kind.places and not kind.needs_card)
    refusals = (state.refusal(action) for kind in kinds for action in every(kind))
    return next((each for each in refusals if not isinstance(each, NotHere)), None)

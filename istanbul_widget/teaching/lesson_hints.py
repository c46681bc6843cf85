"""A lesson's hints, in three steps: the idea, the place, the move."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..engine import Action, State
from ..engine.actions.turn import End, Leave
from ..locales import say
from .attempt import Attempt
from .goal_words import place_name, sentences
from .lesson import in_language
from .script import destination, place_of
from .search import Solution

IDEA, PLACE, MOVE = 1, 2, 3

# What a solution can turn on, the least obvious first.
_THEMES = ("send", "smuggler", "recall", "extra", "catch", "call", "tile", "extend", "sell", "deliver")
_GETTING_ABOUT = ("move", "leave", "pay", "skip", "end")


class LessonHint(NamedTuple):
    text: str
    place: int | None = None
    action: Action | None = None


def hint(attempt: Attempt, level: int, lang: str, label: Callable[[Action], str] = str) -> LessonHint:
    """The idea, the place or the move, from wherever the learner has got to. `label` names an action."""
    line = attempt.way_on()
    if not line:
        return LessonHint(say(lang, "lessons.hint.go_back"))
    if level == IDEA:
        own = in_language(attempt.script.lesson.hint, lang) if _follows_plan(attempt, line) else ""
        return LessonHint(own or _idea(attempt.state, line, lang))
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


def _follows_plan(attempt: Attempt, line: Solution) -> bool:
    """Whether a try that goes on by this line ends with the stored solution's deeds, and needs no others."""
    start = attempt.script.start.state.site
    plan = _deeds(start, attempt.script.solution)
    done = _deeds(start, [step.action for step in attempt.choices])
    to_do = _deeds(attempt.state.site, line)
    return len(to_do) <= len(plan) and (done + to_do)[len(done) + len(to_do) - len(plan) :] == plan


def _deeds(site: int, actions: Iterable[Action]) -> list[tuple[Action, int]]:
    """What a line does besides getting about. A place's action comes with its place, and any other with 0."""
    deeds = []
    for action in actions:
        if action.word not in _GETTING_ABOUT:
            deeds.append((action, site if action.places else 0))
        site = destination(action) or site
    return deeds


def _idea(state: State, line: Solution, lang: str) -> str:
    """What the way on from here turns on. It names only cards and tiles that the learner holds."""
    me = state.players[state.current]
    cards = [action.needs_card for action in line if action.needs_card in me.cards]
    words = {action.word for action in line if action.needs_tile in (None, *me.tiles)}
    ideas = [say(lang, "lessons.idea.card", card=say(lang, f"names.card.{card}")) for card in cards[-1:]]
    ideas += [say(lang, f"lessons.idea.{theme}") for theme in _THEMES if theme in words]
    return sentences(lang, *ideas[:2]) or say(lang, "lessons.idea.backwards")


def _next_place(state: State, line: Solution) -> int:
    """Where the next thing of note happens."""
    for action in line:
        if place := destination(action):
            return place
        if action.places or action.word in ("card stay", "governor", "smuggler", "catch"):
            break
    return state.site

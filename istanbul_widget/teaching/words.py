"""A lesson's goal, and what a try lacks of it, in a learner's language."""

from ..locales import say, topic
from .goals import Condition
from .lesson import in_language
from .script import Script, ScriptState

_NAMED = {"goods": "good", "tile": "tile", "card": "card", "at": "place"}


def sentences(lang: str, *parts: str) -> str:
    return say(lang, "lessons.space").join(filter(None, parts))


def place_name(lang: str, place: int) -> str:
    return say(lang, f"names.place.{place}")


def task(script: Script, lang: str) -> str:
    """The lesson's own wording of its goal, or else a sentence for each condition."""
    wanted = (_said(lang, "want", each) for each in script.conditions(script.start))
    return in_language(script.lesson.task, lang) or sentences(lang, *wanted)


def shortfall(script: Script, moment: ScriptState, lang: str) -> str:
    return sentences(
        lang, *(_said(lang, "lack", each) for each in script.conditions(moment) if not each.holds)
    )


def _said(lang: str, mood: str, condition: Condition) -> str:
    kind, need, have, item = condition
    name = say(lang, f"names.{_NAMED[kind]}.{item}") if kind in _NAMED else item
    if kind == "played" and f"deed.{item}" in topic(lang, "lessons"):
        name = say(lang, f"lessons.deed.{item}")
    return say(lang, f"lessons.{mood}.{kind}", count=need, have=have, item=name)

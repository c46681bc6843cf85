"""A lesson's goal, what a try lacks of it, and the actions that it names, in a learner's language."""

from msgspec import structs

from ..engine import Action, notation
from ..engine.actions import KINDS
from ..engine.words import listed, named
from ..locales import say, topic
from .goals import Condition
from .lesson import in_language
from .script import Script, ScriptState

_NAMED = {"goods": "good", "tile": "tile", "card": "card", "at": "place"}


def sentences(lang: str, *parts: str) -> str:
    """Joins the parts that are not empty, with a space between them if the language has one."""
    return say(lang, "lessons.space").join(filter(None, parts))


def place_name(lang: str, place: int) -> str:
    return say(lang, f"names.place.{place}")


def task(script: Script, lang: str) -> str:
    """The lesson's own wording of its goal, or else a sentence for each condition and one for the turns."""
    if script.expectation:
        best = say(
            lang, "questions.best.task", what=say(lang, f"questions.measure.{script.expectation.measure}")
        )
        return in_language(script.lesson.task, lang) or best
    wanted = (_said(lang, "want", each) for each in script.conditions(script.start))
    turns = say(lang, "lessons.want.turns", count=script.turns)
    return in_language(script.lesson.task, lang) or sentences(lang, *wanted, turns)


def checklist(script: Script, position: ScriptState, lang: str) -> list[tuple[str, bool]]:
    """Each condition that is checked, in a few words, and whether it holds."""
    return [(_said(lang, "part", each), each.holds) for each in script.conditions(position)]


def shortfall(script: Script, position: ScriptState, lang: str) -> str:
    """A sentence for each condition that does not hold."""
    state = position.state
    steps = state.layout.steps[state.players[script.seat].merchant]
    return sentences(
        lang,
        *(
            _said(lang, "lack", each._replace(need=steps[int(each.item)]) if each.kind == "at" else each)
            for each in script.conditions(position)
            if not each.holds
        ),
    )


def deed(action: Action, lang: str) -> str:
    """An action as a phrase that can follow "to": `call 7`, `give the smuggler 1 fruit`."""
    fields = structs.asdict(action)
    facts = named(lang, fields)
    if "origins" in fields:
        facts["places"] = listed(lang, (place_name(lang, place) for place in fields["origins"]))
    if "reward" in fields:
        facts["reward"] = say(lang, f"lessons.reward.{fields['reward']}")
    if action.needs_card:
        facts["card"] = say(lang, f"names.card.{action.needs_card}")
    key = f"deed.{action.word}.exactly"
    is_exact = str(action) != action.word and key in topic(lang, "lessons")
    return say(lang, f"lessons.{key}", **facts) if is_exact else _any_deed(action.word, lang)


def _any_deed(word: str, lang: str) -> str:
    """All actions that begin with a word, as such a phrase."""
    if word in KINDS and (card := KINDS[word].needs_card):
        return say(lang, "lessons.deed.named_card", card=say(lang, f"names.card.{card}"))
    return say(lang, f"lessons.deed.{word}")


def _said(lang: str, mood: str, condition: Condition) -> str:
    kind, need, have, item = condition
    if kind in _NAMED:
        item = say(lang, f"names.{_NAMED[kind]}.{item}")
    elif kind == "played":
        is_word = any(f"{word} ".startswith(f"{item} ") for word in KINDS)
        item = _any_deed(item, lang) if is_word else deed(notation.parse(item)[0], lang)
    return say(lang, f"lessons.{mood}.{kind}", count=need, have=have, item=item)

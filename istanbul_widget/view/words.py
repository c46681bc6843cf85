"""The words that do not change from step to step: the page's labels, the tooltips and the rules."""

from functools import lru_cache

from ..engine import Rules
from ..locales import languages, say, topic
from ..teaching.glossary import GlossaryEntry, glossary
from ..teaching.reference import Section, reference
from .parts import ViewPart


class Words(ViewPart):
    lang: str
    languages: dict[str, str]
    labels: dict[str, str]
    tips: dict[str, GlossaryEntry]
    reference: list[Section]


@lru_cache(maxsize=32)
def words(lang: str, rules: Rules, players: int) -> Words:
    """Returns the same object for the same arguments, so that a host can tell that nothing needs sending."""
    names = {code: say(code, "names.language") for code in languages()}
    return Words(
        lang, names, labels(lang, "ui"), glossary(lang, rules, players), reference(lang, rules, players)
    )


def labels(lang: str, name: str) -> dict[str, str]:
    """Returns a topic of the locales for the page, which fills in placeholders and knows no plurals."""
    return {key: str(text) for key, text in topic(lang, name).items()}

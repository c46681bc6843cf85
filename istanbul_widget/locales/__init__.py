"""Every sentence that a player reads: one folder a language, one JSON file a topic."""

import json
from functools import cache, lru_cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_FALLBACK = "en"

Phrase = str | dict[str, str]


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that have a folder."""
    return tuple(sorted(path.parent.name for path in _FOLDER.glob("*/names.json")))


def check_language(lang: object) -> str:
    if not isinstance(lang, str) or lang not in languages():
        raise ValueError(f"lang: {lang!r} is not one of {', '.join(languages())}")
    return lang


@lru_cache(maxsize=256)
def topic(lang: str, name: str) -> dict[str, Phrase]:
    """All entries of one topic. What a language has not translated yet comes in English."""
    path = _FOLDER / check_language(lang) / f"{name}.json"
    if lang == _FALLBACK:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    own = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {**topic(_FALLBACK, name), **own}


def say(lang: str, key: str, /, **facts: object) -> str:
    """The text of `"topic.key"` with its placeholders filled.

    `count` picks the plural form, and a `name` that is the language's "you" the form in the second person.
    """
    name, _, rest = key.partition(".")
    entry = topic(lang, name)[rest]
    if not isinstance(entry, str):
        entry = entry[_form(lang, entry, facts)]
    return entry.format_map(facts)


def _form(lang: str, forms: dict[str, str], facts: dict[str, object]) -> str:
    if "you" in forms and str(facts["name"]).casefold() == say(lang, "names.you").casefold():
        return "you"
    return "one" if "one" in forms and facts["count"] == 1 else "other"

"""The printed names of places, goods and cards, in any language, as the notation's own words."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from unicodedata import normalize

from ..locales import languages, topic
from . import checks
from .checks import folded
from .components import PLACES

_MOST_WORDS = 4  # of one name
_LIKENESS = 0.7  # of a slip to its name, by difflib's measure
_LONGEST = 400  # characters; no name is as long, and composing accents takes quadratic time
# NFKC turns an acute accent that was typed for an apostrophe into a space and a combining accent.
_IGNORED = re.compile("[\\s'`\u2018\u2019\u02bc・-]|(?<=\\s)\u0301")


def squeezed(name: str) -> str:
    """Returns a name without what people write in many ways: case, width, spaces, hyphens, apostrophes."""
    return normalize("NFC", _IGNORED.sub("", folded(f".{name[:_LONGEST]}"))[1:])


@cache
def _printed(noun: str) -> list[tuple[str, str]]:
    """Returns each name that a board prints for a `place`, a `good` or a `card`, with the notation's word."""
    sources = [("names", f"{noun}."), *([("drawing", "short.")] if noun == "place" else [])]
    return [
        (str(name), key.removeprefix(prefix))
        for source, prefix in sources
        for lang in languages()
        for key, name in topic(lang, source).items()
        if key.startswith(prefix)
    ]


@cache
def printed_names(noun: str) -> dict[str, str]:
    """Returns the notation's word for each squeezed name of a `place`, a `good` or a `card`."""
    return {article + squeezed(name): word for name, word in _printed(noun) for article in ("", "the")}


def guess(typed: str, noun: str) -> str:
    """Returns a clause that offers the name which was probably meant, or nothing. It is never acted on."""
    return nearest(typed, [name for name, _ in _printed(noun)])


def nearest(typed: str, names: Sequence[str]) -> str:
    """Returns a clause that offers the names which are spelled most like a mistyped one, or nothing."""
    spelled = {squeezed(name): name for name in names}
    near = get_close_matches(squeezed(typed), spelled, n=2, cutoff=_LIKENESS)
    if not near or squeezed(typed) in spelled:
        return ""
    return f"; perhaps {' or '.join(spelled[each] for each in near)}"


def read_place(field: str, value: object) -> int:
    """Returns the place with a number or a name. Raises `ValueError`, naming the field."""
    if not isinstance(value, str) or value.isdigit():
        return checks.number(field, value, 1, len(PLACES))
    if number := printed_names("place").get(squeezed(value)):
        return int(number)
    expected = f"a place's number (1 to {len(PLACES)}) or its name"
    raise ValueError(f"{field}: expected {expected}, not {checks.brief(value)}{guess(value, 'place')}")


def spelled_out(words: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """Returns the words with each run that is one of the `names` replaced by the notation's word."""
    plain, start = [], 0
    while start < len(words):
        ends = range(min(start + _MOST_WORDS, len(words)), start, -1)
        runs = ((end, names.get(squeezed(" ".join(words[start:end])))) for end in ends)
        start, word = next(((end, word) for end, word in runs if word), (start + 1, words[start]))
        plain.append(word)
    return plain

"""A number as people type it: 1/6, 17%, 0,17, 6分の1, in digits of any width."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import Literal

from ..engine.checks import brief
from ..locales import languages, say

MAX_TYPED = 60  # characters

Flaw = Literal["unreadable", "comma", "zero", "percent", "no_chance"]

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}", "-"),
        **dict.fromkeys("\N{FRACTION SLASH}\N{DIVISION SLASH}\N{DIVISION SIGN}", "/"),
        # What the keys for a point and a comma give while Japanese is being typed.
        "\N{IDEOGRAPHIC FULL STOP}": ".",
        "\N{IDEOGRAPHIC COMMA}": ",",
    }
)
_DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class UnclearNumber(ValueError):
    """A text that is not clearly one number. `flaw` names its sentence in the locales."""

    def __init__(self, flaw: Flaw, typed: str) -> None:
        self.flaw, self.typed = flaw, typed.strip()
        super().__init__(f"{brief(typed)}: {self.in_words('en')}")

    def in_words(self, lang: str) -> str:
        point, whole = (_plain(self.typed).replace(",", mark) for mark in (".", ""))
        return say(lang, f"questions.unclear.{self.flaw}", point=point, whole=whole)


def read_number(typed: str) -> Fraction:
    """Returns the exact value of a typed number. Raises `UnclearNumber`."""
    text = _plain(typed) if len(typed) <= MAX_TYPED else ""
    for form in _forms():
        if found := form.fullmatch(text):
            parts = {
                name: _decimal(part, typed) for name, part in found.groupdict().items() if _has_digit(part)
            }
            if parts.get("below") == 0:
                raise UnclearNumber("zero", typed)
            value = parts.get("whole", 0) + parts["above"] / parts.get("below", 1)
            return (-1 if found["sign"] == "-" else 1) * value / (100 if is_percentage(typed) else 1)
    raise UnclearNumber("unreadable", typed)


def read_chance(typed: str) -> Fraction:
    """Returns a typed probability. Raises `UnclearNumber`, also for a percentage that lacks its sign."""
    value = read_number(typed)
    if not 0 <= value <= 1:
        lacks_sign = 1 < value <= 100 and re.fullmatch(_DECIMAL, _plain(typed))
        raise UnclearNumber("percent" if lacks_sign else "no_chance", typed)
    return value


def is_percentage(typed: str) -> bool:
    return re.search(_any_of("percent"), _plain(typed)) is not None


def _plain(typed: str) -> str:
    """One spelling for all widths. Unicode's own would turn 4½ into 41/2, and 6² into 62."""
    kinds = [(char, unicodedata.decomposition(char).partition(" ")[0]) for char in typed]
    apart = {"<fraction>": " ", "<super>": "^", "<sub>": "_"}
    text = unicodedata.normalize("NFKC", "".join(apart.get(kind, "") + char for char, kind in kinds))
    return " ".join(text.translate(_SIGNS).casefold().split())


def _has_digit(part: str | None) -> bool:
    return any(map(str.isdecimal, part or ""))


def _decimal(part: str, typed: str) -> Fraction:
    if _MAYBE_THOUSANDS.fullmatch(part) and not is_percentage(typed):
        raise UnclearNumber("comma", typed)
    return Fraction(part.replace(",", "."))


def _words(key: str) -> list[str]:
    """The words of every language, since a learner may type in another one than the board speaks."""
    return [word for lang in languages() for word in say(lang, f"questions.typed.{key}").split("|")]


def _any_of(key: str) -> str:
    return f"(?:{'|'.join(map(re.escape, _words(key)))})"


@cache
def _forms() -> list[re.Pattern[str]]:
    above, below = f"(?P<above>{_DECIMAL})", f"(?P<below>{_DECIMAL})"
    fractions = [
        re.escape(each).replace("\\ ", " ?").replace("ABOVE", above).replace("BELOW", below)
        for each in _words("fraction")
    ]
    mixed = r"(?P<whole>\d+) (?P<above>\d+)/(?P<below>\d+)"
    unit = f"(?:{_any_of('percent')}|{_any_of('unit')})"
    return [
        re.compile(f"{_any_of('about')}? ?(?P<sign>[-+])? ?{core} ?{unit}?")
        for core in (above, f"{above} ?/ ?{below}", mixed, *fractions)
    ]

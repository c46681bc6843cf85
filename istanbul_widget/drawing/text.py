"""Fit text into a space without knowing the reader's fonts."""

import math
import unicodedata

SIZE = 12

# Widths in ems of a usual bold sans-serif. The widest in common use, DejaVu Sans, needs about a fifth more.
_EMS = {
    **dict.fromkeys(" !'’,./:;Iijl|", 0.3),
    **dict.fromkeys("()-frt", 0.38),
    **dict.fromkeys("ABCDGHKNOQRUw&", 0.75),
    **dict.fromkeys("MWm%@…", 0.95),
}
_USUAL_EM = 0.6
_WIDEST_FONT = 1.2


def _em(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else _EMS.get(character, _USUAL_EM)


def width(text: str, size: int = SIZE) -> int:
    """The likely width of bold text."""
    return math.ceil(size * sum(map(_em, text)))


def fit(text: str, room: int, size: int = SIZE) -> int:
    """The length to set text to so that it stays within `room` in any font, or 0 if it is safe as it is."""
    likely = width(text, size)
    return min(likely, room) if likely * _WIDEST_FONT > room else 0


def cut(text: str, room: int, size: int = SIZE) -> tuple[str, str]:
    """As much of the text as fits, and the rest."""
    used = 0.0
    for index, character in enumerate(text):
        used += size * _em(character)
        if used > room:
            return text[:index], text[index:]
    return text, ""

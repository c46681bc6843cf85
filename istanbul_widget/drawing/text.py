"""Fit text into a space without knowing the reader's fonts."""

import math
import re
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
# A skin tone, or a symbol after a joiner, is part of the emoji before it.
_JOINED = re.compile("\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[\U0001f3fb-\U0001f3ff]")


def _em(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else _EMS.get(character, _USUAL_EM)


def ems(text: str) -> float:
    """The likely width of bold text, as a multiple of its size."""
    return sum(map(_em, _JOINED.sub("", text)))


def width(text: str, size: int = SIZE) -> int:
    """The likely width of bold text."""
    return math.ceil(size * ems(text))


def fit(text: str, room: int, size: int = SIZE) -> int:
    """The length to set text to so that it stays within `room` in any font, or 0 if it is safe as it is."""
    likely = width(text, size)
    return min(likely, room) if likely * _WIDEST_FONT > room else 0

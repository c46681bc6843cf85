"""A picture as a PNG, for what cannot show SVG."""

import re
import sys
import unicodedata
import warnings
from functools import lru_cache
from importlib.metadata import distribution

from ..locales import say
from .layers import LATIN_FONTS, Box, Layer, svg_document

_WORDS = re.compile("(?<=>)[^<]+(?=</text>)")
_JAPANESE = re.compile("[\u2e80-\ud7ff\uff00-\uffef]")
_EUROPEAN_WORD = re.compile("(?<![&#a-z0-9])[A-Za-zÀ-ÿ]*[\u0100-\u052f][A-Za-zÀ-\u052f]*")
_NO_LETTER = "\U0010fffd"


def png(svg: str, scale: float = 1) -> bytes | None:
    """Draws an SVG. Returns `None` in a browser's Python, for which resvg is not built."""
    return None if sys.platform == "emscripten" else rendered(svg, scale)


def rendered(svg: str, scale: float = 1) -> bytes:
    """Draws an SVG as a PNG, with resvg."""
    from resvg_py import svg_to_bytes

    svg = _WORDS.sub(lambda words: _in_a_font_that_has_them(words[0]), svg)
    return svg_to_bytes(svg_string=svg, zoom=scale, sans_serif_family="DejaVu Sans", font_dirs=[_own_fonts()])


def _in_a_font_that_has_them(words: str) -> str:
    """Japanese fonts lack letters such as the one in "Ayşe". resvg would take any font for the whole line."""
    start, end = f'<tspan font-family="{LATIN_FONTS},sans-serif">', "</tspan>"
    if _JAPANESE.search(words):
        return _EUROPEAN_WORD.sub(rf"{start}\g<0>{end}", words)
    return start + words + end if _EUROPEAN_WORD.search(words) else words


@lru_cache(maxsize=1)
def _own_fonts() -> str:
    """Returns the folder of matplotlib's font, which stands in where a machine has none of the picture's."""
    return str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf"))


def warn_of_missing_fonts(markup: str) -> None:
    """Warns if the machine has no font for a script in some markup, going by one letter of each script."""
    letters = sorted(set("".join(_WORDS.findall(markup))), reverse=True)
    samples = {
        unicodedata.name(letter, "").partition(" ")[0]: letter
        for letter in letters
        if not letter.isascii() and unicodedata.category(letter) in ("Lo", "So")
    }
    if missing := [letter for letter in samples.values() if _glyph(letter) == _glyph(_NO_LETTER)]:
        warnings.warn(say("en", "figures.no_font", letters=" ".join(missing[:5])), stacklevel=3)


@lru_cache(maxsize=256)
def _glyph(letter: str) -> bytes:
    box = Box(0, 0, 24, 24)
    return rendered(svg_document([Layer(box, f'<text y="18">{letter}</text>')], box, "", "en"))

"""A picture as a PNG, for what cannot show SVG."""

import re
import unicodedata
import warnings
from functools import lru_cache
from html import unescape
from importlib.metadata import PackageNotFoundError, distribution

from ..locales import say
from . import text
from .layers import LATIN_FONTS, Box, Layer, svg_document

_TEXT = re.compile("<text([^>]*)>([^<]+)</text>")
_FITTED = re.compile(r'font-size="(\d+)"(.*) textLength="(\d+)"')
_JAPANESE = re.compile("[\u2e80-\ud7ff\uff00-\uffef]")
_EUROPEAN_WORD = re.compile("(?<![&#a-z0-9])[A-Za-zÀ-ÿ]*[\u0100-\u052f][A-Za-zÀ-\u052f]*")
_NO_LETTER = "\U0010fffd"


def png(svg: str, scale: float = 1) -> bytes | None:
    """Draws an SVG. Returns `None` where there is no resvg, as in a browser's Python."""
    try:
        return rendered(svg, scale)
    except ModuleNotFoundError:
        return None


def rendered(svg: str, scale: float = 1) -> bytes:
    """Draws an SVG as a PNG, with resvg."""
    from resvg_py import svg_to_bytes

    svg = _TEXT.sub(_in_a_font_that_has_it, svg)
    return svg_to_bytes(svg_string=svg, zoom=scale, sans_serif_family="DejaVu Sans", font_dirs=_own_fonts())


def _in_a_font_that_has_it(element: re.Match[str]) -> str:
    """Japanese fonts lack letters such as the one in "Ayşe". resvg would take any font for the whole line."""
    tag, words = element.groups()
    if not _EUROPEAN_WORD.search(words):
        return element[0]
    font = f' font-family="{LATIN_FONTS},sans-serif"'
    if not _JAPANESE.search(words):
        return f"<text{font}{tag}>{words}</text>"
    if fitted := _FITTED.search(tag):  # resvg would stretch each span to the length of the whole line
        size, between, length = int(fitted[1]), fitted[2], int(fitted[3])
        shrink = min(1, length / text.width(unescape(words), size))
        tag = tag.replace(fitted[0], f'font-size="{size * shrink:.1f}"{between}')
    words = _EUROPEAN_WORD.sub(rf"<tspan{font}>\g<0></tspan>", words)
    return f"<text{tag}>{words}</text>"


@lru_cache(maxsize=1)
def _own_fonts() -> list[str]:
    """Returns the folder of matplotlib's font, which stands in where a machine has none of the picture's."""
    try:
        return [str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf"))]
    except PackageNotFoundError:
        return []


def warn_of_missing_fonts(markup: str) -> None:
    """Warns if the machine has no font for a script in some markup, going by one letter of each script."""
    letters = sorted({letter for _, words in _TEXT.findall(markup) for letter in words}, reverse=True)
    samples = {
        unicodedata.name(letter, "").partition(" ")[0]: letter
        for letter in letters
        if not letter.isascii() and unicodedata.category(letter) in ("Lo", "So")
    }
    if missing := [letter for letter in samples.values() if _glyph(letter) == _glyph(_NO_LETTER)]:
        warnings.warn(say("en", "figures.no_font", letters=" ".join(missing[:5])), stacklevel=4)


@lru_cache(maxsize=256)
def _glyph(letter: str) -> bytes:
    box = Box(0, 0, 24, 24)
    return rendered(svg_document([Layer(box, f'<text y="18">{letter}</text>')], box, "", "en"))

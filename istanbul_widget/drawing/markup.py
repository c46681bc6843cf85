"""Sprites and labels as SVG elements."""

import re
from collections.abc import Iterable
from html import escape

from .marks import Label, Sprite

# Control characters, which XML forbids or a reader cannot see, and those that would reorder other text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """Any string as the content of an element."""
    return escape(UNPRINTABLE.sub("\ufffd", text))


def use(symbol: str, x: float, y: float, width: float, height: float) -> str:
    return f'<use href="#{symbol}" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"/>'


def translated(markup: str, x: int, y: int) -> str:
    return f'<g transform="translate({x} {y})">{markup}</g>'


def paint(sprites: Iterable[Sprite] = (), labels: Iterable[Label] = ()) -> str:
    uses = (use(sprite.symbol, sprite.x, sprite.y, sprite.width, sprite.height) for sprite in sprites)
    return "".join((*uses, *map(_text, labels)))


def _text(label: Label) -> str:
    anchor = f' text-anchor="{label.anchor}"' if label.anchor != "start" else ""
    fit = f' textLength="{label.fit}" lengthAdjust="spacingAndGlyphs"' if label.fit else ""
    return (
        f'<text x="{label.x}" y="{label.y}" font-size="{label.size}" fill="{label.fill}"{anchor}{fit}>'
        f"{plain(label.text)}</text>"
    )

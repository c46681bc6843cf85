"""A picture as layers of markup, so that a film need draw again only those that change."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from .art import symbols_for
from .markup import plain

LATIN_FONTS = "system-ui,'Segoe UI',Helvetica,Arial"
_FONTS = f"{LATIN_FONTS},'Hiragino Sans','Yu Gothic','Noto Sans CJK JP',sans-serif"
# No name can match this, because `plain` escapes quotation marks.
_IDS = re.compile(r'( id="| href="#)')


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def grown(self, margin: int) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Layer(NamedTuple):
    """Markup in the picture's coordinates, and a box that holds all of it."""

    box: Box
    markup: str


def svg_document(layers: Iterable[Layer], box: Box, title: str, lang: str) -> str:
    """Wraps layers as an image of what lies in a box.

    Its ids begin with a digest, so that different pictures on a page share none.
    """
    body = "".join(layer.markup for layer in layers)
    content = f"<title>{plain(title)}</title><defs>{symbols_for(body)}</defs>{body}"
    digest = hashlib.sha256(content.encode()).hexdigest()[:8]
    content = _IDS.sub(rf"\g<1>i{digest}-", content)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{box.width}" height="{box.height}" role="img"'
        ' style="max-width:100%;height:auto"'
        f' viewBox="{" ".join(map(str, box))}" lang="{lang}" font-family="{_FONTS}" font-weight="700">'
        f"{content}</svg>"
    )

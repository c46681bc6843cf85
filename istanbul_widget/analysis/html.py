"""The parts of a cell's output: a figure, a table, and the section around them."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from ..locales import say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NO_MATH = "tex2jax_ignore mathjax_ignore"  # classes, without which a name with dollar signs is typeset


def section(lang: str, parts: Iterable[str]) -> str:
    """Wraps markup in a language."""
    attributes = f'class="{NO_MATH}" style="max-width:64em"'
    return f'<div lang="{lang}" {attributes}>{"".join(parts)}</div>'


def image(figure: Figure, description: str) -> str:
    """Returns a figure as a PNG that is shown at 100 pixels to the inch."""
    file = BytesIO()
    figure.savefig(file, format="png", dpi=150)
    source, width = (
        f"data:image/png;base64,{b64encode(file.getvalue()).decode()}",
        100 * figure.get_figwidth(),
    )
    return f'<img src="{source}" width="{width:.0f}" style="max-width:100%" alt="{escape(description)}">'


def table(lang: str, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Returns a table of text. `heads` are keys of the locales."""
    head, body = _row("th", (say(lang, key) for key in heads)), "".join(_row("td", row) for row in rows)
    return (
        f'<table style="margin-left:0;table-layout:auto"><thead>{head}</thead><tbody>{body}</tbody></table>'
    )


def _row(tag: str, row: Iterable[object]) -> str:
    cells = "".join(f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in row)
    return f"<tr>{cells}</tr>"

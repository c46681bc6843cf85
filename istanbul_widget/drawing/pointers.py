"""Outlines round places, and arrows between them, for the static picture."""

import math

from .layers import Box, Layer
from .marks import Tile
from .palette import WOOD

_ARROW_MARGIN = 40


def outline(tile: Tile, color: str) -> Layer:
    box = Box(tile.x, tile.y, tile.width, tile.height).grown(1)
    rect = f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" rx="5"'
    strokes = f'{rect} stroke="#fff" stroke-width="6"/>{rect} stroke="{color}" stroke-width="4"/>'
    return Layer(box.grown(3), f'<g fill="none">{strokes}</g>')


def arrow(start: Tile, end: Tile, color: str, *, bow: int = 1, is_dotted: bool = False) -> Layer:
    """Draws an arrow that bows to its right, or with `bow=-1` to its left.

    So a way back does not hide it, nor the first half of a longer way. Its white and dark edges set it off
    from any artwork.
    """
    across, down = end.x - start.x, end.y - start.y
    length, angle = math.hypot(across, down), math.degrees(math.atan2(down, across))
    x, y = start.x + start.width // 2, start.preview_y + 32
    dots = ' stroke-dasharray="1 14"' if is_dotted else ""
    shaft = f'<path d="M10 6Q{length / 2:.0f} 30 {length - 30:.0f} 11" fill="none"{dots}'
    tilt = -math.degrees(math.atan2(19, length / 2 - 30))
    head = f'<path d="M-2-11L20 0-2 11z" transform="translate({length - 30:.0f} 11)rotate({tilt:.0f})"'
    coats = "".join(
        f'{shaft} stroke="{paint}" stroke-width="{7 + edge}"/>'
        f'{head} fill="{paint}" stroke="{paint}" stroke-width="{edge}"/>'
        for paint, edge in ((WOOD, 7), ("#fff", 4), (color, 0))
    )
    return Layer(
        Box(min(x, x + across), min(y, y + down), abs(across), abs(down)).grown(_ARROW_MARGIN),
        f'<g transform="translate({x} {y})rotate({angle:.1f})" stroke-linecap="round"'
        f' stroke-linejoin="round"><g transform="scale(1 {bow})">{coats}</g></g>',
    )

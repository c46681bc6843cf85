"""The strip of words under a picture."""

from typing import NamedTuple

from . import letters, text
from .layers import Box, Layer
from .marks import Label
from .markup import paint, use
from .palette import CREAM, GOLD

_SIZE, _LEADING, _PADDING = 17, 23, 5
_LEFT, _MARGIN_NOTES = 42, 118  # the room for the emblem, and for the notes
_FEWEST_LINES, _MOST_LINES = 2, 8


class Caption(NamedTuple):
    """`seat` is whose emblem stands before the words. `notes` are two short lines at the right."""

    words: str
    seat: int | None = None
    notes: tuple[str, ...] = ()


def caption_layer(caption: Caption, top: int, width: int) -> Layer:
    """Lays a caption out from `top` down. It is as tall as its words need."""
    left = _LEFT if caption.seat is not None else 12
    room = width - left - _MARGIN_NOTES
    lines = letters.wrapped(caption.words, room, _SIZE, _MOST_LINES)
    first = top + _PADDING + _SIZE
    labels = [
        Label(line, left, first + row * _LEADING, _SIZE, "start", CREAM, text.fit(line, room, _SIZE))
        for row, line in enumerate(lines)
    ]
    labels += [
        Label(note, width - 10, first + row * _LEADING, 13, "end", GOLD)
        for row, note in enumerate(caption.notes)
    ]
    emblem = "" if caption.seat is None else use(f"emblem-{caption.seat}", 8, top + _PADDING - 2, 26, 26)
    height = max(len(lines), _FEWEST_LINES) * _LEADING + 2 * _PADDING
    return Layer(Box(0, top, width, height), emblem + paint(labels=labels))

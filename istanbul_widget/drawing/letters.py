"""Cut and wrap users' text between whole letters, so that an accent or a joined emoji is never split."""

import re
from itertools import islice

from wcwidth import iter_graphemes

from . import text

_NEVER_FIRST = "、。，）」ーゃゅょっャュョッ"  # Japanese starts no line with these
_LAST_WORD = re.compile("[^ \u2e80-\ud7ff\uff00-\uffef]+$")  # Japanese has no spaces, and breaks anywhere


def shortened(words: str, most: int) -> str:
    """Returns at most so many letters, the last of them an ellipsis if there were more."""
    letters = list(islice(iter_graphemes(words), most + 1))
    return words if len(letters) <= most else "".join(letters[: most - 1]) + "…"


def cut(words: str, room: int, size: int = text.SIZE) -> tuple[str, str]:
    """Returns as much of the text as fits, and the rest."""
    used, end = 0.0, 0
    for letter in iter_graphemes(words):
        used += size * text.ems(letter)
        if used > room:
            break
        end += len(letter)
    return words[:end], words[end:]


def clipped(words: str, room: int, size: int = text.SIZE) -> str:
    """Returns the text if it fits, or else its start and an ellipsis."""
    return cut(words, room - size, size)[0] + "…" if cut(words, room, size)[1] else words


def wrapped(words: str, room: int, size: int, most: int) -> list[str]:
    """Breaks text into at most so many lines, at spaces where it has them. What is left over is clipped."""
    lines, rest = list[str](), " ".join(words.split())
    while rest and len(lines) < most - 1:
        line, over = cut(rest, room, size)
        if over and over[0] in _NEVER_FIRST:
            line += over[0]
        elif over and _LAST_WORD.match(over[0]):
            line = _LAST_WORD.sub("", line)
        line = line or cut(rest, room, size)[0] or rest
        lines.append(line.rstrip())
        rest = rest[len(line) :].lstrip()
    return [*lines, clipped(rest, room, size)] if rest else lines

"""Reading typed actions. Letter case, spacing, full-width characters and the order of goods are forgiven."""

import re
from functools import lru_cache

from .actions import KINDS, Action
from .actions.chance import Draw
from .arguments import ARGUMENTS, NotationError
from .checks import folded
from .components import UNKNOWN

MAX_LENGTH = 1_000_000
_MOST_WORDS = 30  # of one action

_FIRST_WORDS = {word.split()[0] for word in KINDS}
_SEPARATORS = re.compile(r"[,、;\n]")


def parse(text: str) -> list[Action]:
    """The actions in a text, which separates them by commas. Raises `NotationError`."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"it is longer than {MAX_LENGTH:,} characters")
    phrases: list[list[str]] = []
    for piece in _SEPARATORS.split(folded(text)):
        words = piece.split()
        if words and phrases and words[0] not in _FIRST_WORDS and _is_argument(words[0]):
            phrases[-1] += words  # as in "sell fabric, spice"
        elif words:
            phrases.append(words)
    if not phrases:
        raise NotationError("it names no action")
    return [_action(tuple(words)) for words in phrases]


def _is_argument(word: str) -> bool:
    return word.isdigit() or word in ARGUMENTS["good"].values()


@lru_cache(maxsize=4096)
def _action(words: tuple[str, ...]) -> Action:
    if len(words) > _MOST_WORDS:
        raise NotationError(f"no action has {len(words)} words; separate actions by commas")
    kind = KINDS.get(" ".join(words[:2])) or KINDS.get(words[0])
    if kind is None:
        endings = [word.split()[1] for word in KINDS if word.startswith(f"{words[0]} ")]
        if endings:
            raise NotationError(f"{words[0]!r} is followed by one of {', '.join(endings)}")
        raise NotationError(f"no action starts with {words[0][:30]!r}")
    rest = words[len(kind.word.split()) :]
    values = []
    for field in kind.__struct_fields__:
        argument = ARGUMENTS[field]
        taken = len(rest) if argument.many else 1
        try:
            values.append(argument.read(rest[:taken]))
        except NotationError as problem:
            raise NotationError(f"after {kind.word!r}, {problem}") from None
        rest = rest[taken:]
    action = kind(*values)
    if UNKNOWN in values and kind is not Draw:
        raise NotationError("only a card that is drawn can be unknown; this one lies face up, so name it")
    if rest:
        raise NotationError(f"{rest[0][:30]!r} does not belong after {str(action)!r}")
    return action

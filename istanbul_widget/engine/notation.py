"""Reading typed text: where its actions stand, and what their words mean.

Letter case, spacing, full-width characters and the order of goods are forgiven.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from .actions import KINDS, Action
from .actions.base import every
from .actions.chance import Draw, Roll
from .arguments import ARGUMENTS, NotationError
from .checks import folded
from .components import UNKNOWN
from .goods import GOODS
from .spellings import guess, nearest, printed_names, spelled_out, squeezed

MAX_LENGTH = 1_000_000
_MOST_WORDS = 30  # of one action

_SEPARATORS = ",、;。"
_PIECES = re.compile(f"[{_SEPARATORS}]|(?<=\\bend)\\s+(?=[0-9]{{1,7}}\\.)")  # a round may begin with no comma
_COMMENTS = re.compile(r"[#＃][^\r\n]*")
_ROUND = re.compile(r"([0-9]{1,7})[.)]|round\s?([0-9]{1,7})\b\s?[.):]?")
_ROUND_BY_IME = re.compile(r"^([0-9]{1,7})。")
_GAPS = re.compile(r"\s+|・|(?<=[0-9])\+(?=[0-9])|(?<=[a-z])(?=[0-9\u3040-\u9fff])")
_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH NO-BREAK SPACE}\N{ZERO WIDTH SPACE}"))
_NOUNS = {"place": "place", "origins": "place", "good": "good", "goods": "good", "card": "card"}
_VERBS = tuple(dict.fromkeys(word.split()[0] for word in KINDS))
_NO_ACTION = "it names no action"
_LONGEST_WRITTEN = 80  # characters of one action, as `str` writes it


class Phrase(NamedTuple):
    """The words of one action, with the round's number and the player's name if they stand before it."""

    line: int
    words: tuple[str, ...]
    round: int | None = None
    player: str = ""


def parse(text: str) -> list[Action]:
    """Returns the actions in a text, read with no position at hand. Raises `NotationError`."""
    check_text(text)
    actions = []
    for phrase in phrases(text):
        action, *others = meanings(phrase.words)
        if others:
            raise NotationError("after 'roll', expected the faces of two dice")
        actions.append(action)
    if not actions:
        raise NotationError(_NO_ACTION)
    return actions


def write(steps: Iterable[object]) -> str:
    """Returns the text of some actions, or of a game's steps."""
    return ", ".join(map(str, steps))


def as_written(text: str) -> list[Action]:
    """Returns the actions of a text that is exactly as we write one, and none for any other."""
    actions = []
    for piece in text.split(", "):
        action = _as_written(piece) if len(piece) <= _LONGEST_WRITTEN else None
        if action is None:
            return []
        actions.append(action)
    return actions


@lru_cache(maxsize=4096)
def _as_written(piece: str) -> Action | None:
    try:
        action = meanings(tuple(piece.split(" ")))[0]
    except NotationError:
        return None
    return action if str(action) == piece else None


def check_text(text: str) -> None:
    """Refuses a text that is too long, or holds nothing but separators."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"it is longer than {MAX_LENGTH:,} characters")
    if not _COMMENTS.search(text) and next(phrases(text), None) is None:
        raise NotationError(_NO_ACTION)


def most_actions(text: str) -> int:
    """Counts a text's separators without reading it, so that one that is far too long is refused quickly."""
    bare = _COMMENTS.sub("", text)
    return 1 + sum(map(bare.count, f"{_SEPARATORS}，；\n"))


def phrases(text: str) -> Iterator[Phrase]:
    """Yields the actions' words in order, without the comments."""
    last: Phrase | None = None
    for piece in _pieces(text):
        goes_on = piece.round is None and not piece.player and _are_arguments(piece.words)
        if last and goes_on and len(last.words) <= _MOST_WORDS:
            last = last._replace(words=last.words + piece.words)  # as in "sell fabric, spice"
            continue
        if last:
            yield last
        last = piece
    if last:
        yield last


def _pieces(text: str) -> Iterator[Phrase]:
    """Yields what stands between separators. A round's number or a name waits for the next action."""
    number, player = None, ""
    for line, typed in enumerate(text.translate(_INVISIBLE).splitlines(), 1):
        for piece in _PIECES.split(_ROUND_BY_IME.sub(r"\1.", folded(typed).partition("#")[0])):
            words, its_number, its_player = _read_piece(piece)
            number, player = number if its_number is None else its_number, its_player or player
            if words:
                yield Phrase(line, words, number, player)
                number, player = None, ""


@lru_cache(maxsize=4096)
def _read_piece(piece: str) -> tuple[tuple[str, ...], int | None, str]:
    """Returns the words between two separators, and the round's number and the name before them."""
    rest, number, player = piece.strip(), None, ""
    if numbered := _ROUND.match(rest):
        number, rest = int(numbered[1] or numbered[2]), rest[numbered.end() :]
    if ":" in rest:
        player, _, rest = rest.partition(":")
    return tuple(filter(None, _GAPS.split(rest.removesuffix(".")))), number, player.strip()


@lru_cache(maxsize=4096)
def _are_arguments(words: tuple[str, ...]) -> bool:
    if words[0] in KINDS or len(words) > _MOST_WORDS:
        return False
    plain = spelled_out(spelled_out(words, printed_names("place")), printed_names("good"))
    return all(word.isdigit() or word in GOODS for word in plain)


@lru_cache(maxsize=4096)
def meanings(words: tuple[str, ...], names: tuple[str, ...] = ()) -> tuple[Action, ...]:
    """Returns the action that some words name; for the total of a roll, every roll that makes it.

    A seat may go by one of the players' `names`. Raises `NotationError`.
    """
    if len(words) > _MOST_WORDS:
        raise NotationError(f"no action has {len(words)} words; separate actions by commas")
    if words[0] == "card":
        words = (words[0], *spelled_out(words[1:], printed_names("card")))
    kind = KINDS.get(" ".join(words[:2])) or KINDS.get(words[0])
    if kind is None:
        endings = [word.split()[1] for word in KINDS if word.startswith(f"{words[0]} ")]
        if endings:
            hint = nearest("".join(words[1:2]), endings)
            raise NotationError(f"{words[0]!r} is followed by one of {', '.join(endings)}{hint}")
        raise NotationError(f"no action starts with {words[0][:30]!r}{nearest(words[0], _VERBS)}")
    rest = words[len(kind.word.split()) :]
    return _rolls(rest[0]) if kind is Roll and len(rest) == 1 else (_action(kind, rest, names),)


def _rolls(total: str) -> tuple[Action, ...]:
    """Returns the rolls with a total, the most even first."""
    rolls = tuple(roll for roll in every(Roll) if str(sum(cast("Roll", roll).dice)) == total)
    if not rolls:
        raise NotationError("after 'roll', expected the faces of two dice, or their total (2 to 12)")
    return rolls[::-1]


def _action(kind: type[Action], rest: Sequence[str], names: tuple[str, ...]) -> Action:
    values, later = [], rest[1:] if kind.__struct_fields__ else rest
    for field in kind.__struct_fields__:
        if field == "place" and rest and rest[0] == "to":
            rest = rest[1:]
        if field in _NOUNS:
            rest = spelled_out(rest, printed_names(_NOUNS[field]))
        elif field == "seat":
            rest = _with_seat_number(rest, names)
        argument = ARGUMENTS[field]
        taken = len(rest) if argument.many else 1
        try:
            values.append(argument.read(rest[:taken]))
        except NotationError as problem:
            raise NotationError(f"after {kind.word!r}, {problem}{_advice(kind, field, rest)}") from None
        rest = rest[taken:]
    if UNKNOWN in values and kind is not Draw:
        raise NotationError("only a card that is drawn can be unknown; this one lies face up, so name it")
    action = kind(*values)
    if rest:
        advice = "; separate actions by commas" if rest[0] in _VERBS else ""
        extra = repr(rest[0][:30]) if rest[0] in later else "a further name"  # by now, a name is a number
        raise NotationError(f"{extra} does not belong after {str(action)!r}{advice}")
    return action


def _advice(kind: type[Action], field: str, rest: Sequence[str]) -> str:
    """Returns a clause on an argument that could not be read, or nothing."""
    if field not in _NOUNS:
        return ""
    known = printed_names(_NOUNS[field]).values()
    slip = "".join(word for word in rest if word not in known and not word.isdigit())
    return (", or unknown if it was not seen" if kind is Draw else "") + guess(slip, _NOUNS[field])


def _with_seat_number(words: Sequence[str], names: tuple[str, ...]) -> Sequence[str]:
    """Returns the words with a player's name at their start turned into the seat. A digit stays a seat."""
    for size in range(len(words) - 1, 0, -1) if words and not words[0].isdigit() else ():
        seats = seats_called("".join(words[:size]), names)
        if len(seats) == 1:
            return [str(seats[0]), *words[size:]]
    return words


def seats_called(typed: str, names: Sequence[str]) -> list[int]:
    """Returns the seats whose names are written so, but for letter case, spaces and the like."""
    return [seat for seat, name in enumerate(names) if squeezed(name) == squeezed(typed)]

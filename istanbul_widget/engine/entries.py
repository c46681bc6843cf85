"""What `apply` is given, as entries that are each checked in the position that they are played in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias, runtime_checkable

from . import notation
from .actions import KINDS, Action
from .actions.bets import total_with_four
from .actions.chance import Outcome, Roll
from .arguments import NotationError
from .checks import brief
from .errors import IllegalAction, illegal_action
from .refusals import Refusal
from .words import explain

if TYPE_CHECKING:
    from .state import State

_KINDS = frozenset(KINDS.values())
_LONGEST_QUOTE = 60
_AFTER_THE_TURNS = ("show", "over")


@runtime_checkable
class TurnLike(Protocol):
    @property
    def actions(self) -> Sequence[Action]: ...


@runtime_checkable
class StepLike(Protocol):
    @property
    def action(self) -> Action: ...


Playable: TypeAlias = Action | str | TurnLike | StepLike | Iterable[Action | str | TurnLike | StepLike]


class Entry(NamedTuple):
    """One action as it was given. It has several `meanings` if it is a roll's total, and none if mistyped."""

    given: object
    meanings: tuple[Action, ...]
    problem: str = ""
    where: str = ""  # such as "Line 3"
    round: int | None = None
    player: str = ""
    is_first: bool = False

    @property
    def is_outcome(self) -> bool:
        return any(isinstance(action, Outcome) for action in self.meanings)

    @property
    def heading(self) -> str:
        """The words that begin an error about it."""
        given = self.given
        if not self.where:
            return f"Cannot {given}" if self.meanings else f"Cannot read {brief(given)}"
        quoted = f'"{given[:_LONGEST_QUOTE]}"' if isinstance(given, str) else brief(given)
        return f"{self.where}, {quoted}"


def is_action(given: object) -> bool:
    return type(given) in _KINDS


def entries(given: object, names: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Yields the entries of an action, a text, a turn, a step or a sequence of those. Raises nothing.

    A mistake is reported by `checked`, which knows what was legal at that point.
    """
    if isinstance(given, Iterable) and not isinstance(given, (str, bytes, bytearray, Mapping, AbstractSet)):
        found = _of_sequence(given, names)
    else:
        found = _of_one(given, names)
    if first := next(found, None):
        yield first._replace(is_first=True)
        yield from found


def _of_sequence(items: Iterable[object], names: tuple[str, ...]) -> Iterator[Entry]:
    for number, item in enumerate(items, 1):
        if number > notation.MAX_LENGTH:
            yield Entry(items, (), f"it has more than {notation.MAX_LENGTH:,} items")
        elif not isinstance(item, str) or item.strip():  # the lines of a text may be blank
            yield from (entry._replace(where=f"Item {number}") for entry in _of_one(item, names))


def _of_one(given: object, names: tuple[str, ...]) -> Iterator[Entry]:
    if isinstance(given, Action) and is_action(given):
        yield Entry(str(given), (given,))
    elif isinstance(given, str):
        try:
            notation.check_text(given)
        except NotationError as problem:
            yield Entry(given, (), str(problem))
        else:
            yield from of_text(given, names)
    elif (
        isinstance(given, TurnLike)
        and isinstance(given.actions, Sequence)
        and all(map(is_action, given.actions))
    ):
        yield from _of_sequence(given.actions, names)
    elif isinstance(given, StepLike) and is_action(given.action):
        yield from _of_one(given.action, names)
    else:
        yield Entry(given, (), "expected an Action or its notation, a Turn, or a sequence of them")


def of_text(text: str, names: tuple[str, ...]) -> Iterator[Entry]:
    """Yields the entries of a text of any length."""
    has_lines = len(text.strip().splitlines()) > 1
    for line, words, number, player in notation.phrases(text):
        try:
            meanings, problem = notation.meanings(words, names), ""
        except NotationError as error:
            meanings, problem = (), str(error)
        yield Entry(" ".join(words), meanings, problem, f"Line {line}" if has_lines else "", number, player)


def checked(state: State, entry: Entry, names: tuple[str, ...] = ()) -> Action:
    """Returns the legal action that an entry means in a state. Raises `IllegalAction`."""
    if problem := entry.problem or _misplaced(state, entry, names):
        raise _error(state, entry, names, problem)
    action = entry.meanings[0]
    if refusal := state.refusal(action):
        raise _error(state, entry, names, explain(refusal, "en", _mover(state, names)), refusal)
    if len(entry.meanings) > 1 and _faces_matter(state, entry.meanings):
        name = _mover(state, names)
        rolls = " or ".join(map(str, entry.meanings))
        raise _error(
            state, entry, names, f"the faces matter, since the red tile of {name} may turn one: type {rolls}"
        )
    return action


def _mover(state: State, names: tuple[str, ...]) -> str:
    return names[state.current] if names else f"seat {state.current}"


def _misplaced(state: State, entry: Entry, names: tuple[str, ...]) -> str:
    """Says why the round's number or the player's name before an action is wrong, if it is."""
    if state.phase in _AFTER_THE_TURNS:
        return ""
    if entry.round not in (None, state.round):
        return f"this is round {state.round}, not {entry.round}, and the turn of {_mover(state, names)}"
    if not (entry.player and names) or state.current in (seats := notation.seats_called(entry.player, names)):
        return ""
    if seats:
        return f"this is the turn of {names[state.current]}, not of {names[seats[0]]}"
    return f"no player is called {brief(entry.player)}; they are {', '.join(names)}"


def _faces_matter(state: State, rolls: Sequence[Action]) -> bool:
    """Whether rolls of one total differ in what the red tile can make of them."""
    if state.apply(rolls[0]).phase != "red_tile":
        return False
    return len({total_with_four(roll.dice) for roll in rolls if isinstance(roll, Roll)}) > 1


def _error(
    state: State, entry: Entry, names: tuple[str, ...], reason: str, refusal: Refusal | None = None
) -> IllegalAction:
    """Returns the error that says where an entry stands, why it fails, and what was legal there."""
    is_now = entry.is_first and not entry.where
    if entry.where and names and state.phase not in _AFTER_THE_TURNS:  # a turn is easier to find than a line
        entry = entry._replace(where=f"{entry.where} (round {state.round}, {names[state.current]})")
    return illegal_action(state, f"{entry.heading}: {reason}.", refusal, is_now=is_now)

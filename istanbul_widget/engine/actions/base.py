"""What every action has: its notation, when it is open, why it may be refused, and its effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct, structs
from msgspec.structs import replace

from ..arguments import ARGUMENTS, words_of
from ..components import Card, Color
from ..phases import Phase
from ..player import Player, without_card
from ..refusals import Refusal

if TYPE_CHECKING:
    from ..state import State


class Action(Struct, frozen=True, gc=False):
    """One step of a game: a decision or an outcome of chance. `str(action)` is its notation.

    `word` is the start of the notation. An action equals no text: compare `str(action)`.

    A subclass is one rule. Its fields are the arguments of the notation, named as in `arguments.py`.
    `me` is always the player whose turn it is.
    """

    word: ClassVar[str]
    phases: ClassVar[frozenset[Phase]]
    places: ClassVar[tuple[int, ...]] = ()  # where it is the place's action
    needs_card: ClassVar[Card | None] = None
    needs_tile: ClassVar[Color | None] = None
    sure_in: ClassVar[frozenset[Phase]] = frozenset()  # phases in which `refusal` need not be asked

    @property
    def card_given_up(self) -> Card | None:
        """The card that it takes from the hand, by playing or discarding it."""
        return self.needs_card

    def refusal(self, state: State, me: Player) -> Refusal | None:
        """Why not, given that the phase, the place, the card and the tile are right."""
        return None

    def play(self, state: State, me: Player) -> State:
        """The state afterwards, given that nothing refuses."""
        raise NotImplementedError

    @classmethod
    def offers(cls, state: State, me: Player) -> Sequence[Action]:
        """The actions of this kind that `refusal` lets through. Kinds with many override it with a table."""
        return legal_among(every(cls), state, me)

    def __str__(self) -> str:
        return " ".join([self.word, *(word for value in structs.astuple(self) for word in words_of(value))])

    def __repr__(self) -> str:
        return f"<Action {self}>"


@cache
def every(kind: type[Action]) -> tuple[Action, ...]:
    """All actions of a kind that the notation can express."""
    choices = (ARGUMENTS[field].values() for field in kind.__struct_fields__)
    return tuple(kind(*arguments) for arguments in product(*choices))


@lru_cache(maxsize=4096)
def for_each_place(kind: Callable[[int], Action], places: tuple[int, ...]) -> tuple[Action, ...]:
    """Returns an action of a kind for each of the places."""
    return tuple(map(kind, places))


def legal_among(actions: Iterable[Action], state: State, me: Player) -> list[Action]:
    """Returns those of the actions that their own `refusal` lets through."""
    legal = []
    for action in actions:
        if action.refusal(state, me) is None:
            legal.append(action)
    return legal


def discard_card(state: State, me: Player, card: Card) -> tuple[State, Player]:
    """Puts a card from the hand on top of the discards."""
    me = without_card(me, card)
    return replace(state, players=state.seating(me), discard=(*state.discard, card)), me


def start_draw(state: State, *then: Phase) -> State:
    """Leaves the deck's top card to chance; an empty deck is first made anew from the discards."""
    return replace(state, phase="draw", then=then, discard=state.discard if state.deck_size else ())


def resume_turn(state: State, me: Player) -> State:
    """Goes on to the next thing that the turn has in waiting."""
    return replace(state, players=state.seating(me), phase=state.then[0], then=state.then[1:])


def finish_action(state: State, me: Player) -> State:
    """Puts the player back in their seat, and goes on from the place's action to the encounters."""
    return replace(state, players=state.seating(me), phase="encounters")

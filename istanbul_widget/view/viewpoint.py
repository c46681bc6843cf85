"""What one viewer may see of a game, and do in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..engine import Action, Player, State
from ..engine.components import UNKNOWN, Card
from ..engine.hands import named, sealed
from ..engine.refusals import Refusal
from ..engine.words import explain
from ..game.tree import Node
from ..locales import say


@dataclass(frozen=True)
class Viewpoint:
    """All that a view is built from. It holds no game, no seed and no card that the viewer may not see.

    In `line`, the cards of each hand that is not `face_up` are `UNKNOWN`, and so are those drawn into it.
    """

    line: Sequence[Node]
    step: int
    names: tuple[str, ...]
    lang: str
    face_up: frozenset[int]
    acts: bool = False  # whether this viewer makes the decision that is due
    shares_screen: bool = False  # whether the hand of the player to act turns face up only on request
    supposed: Card | None = None  # what an unknown card of the player to act is taken for
    tells_means: bool = True  # whether a bet shows what it brings on average, and which one is best

    @property
    def node(self) -> Node:
        return self.line[self.step]

    @cached_property
    def state(self) -> State:
        """The state shown. No preview counts on an unknown card, unless one is `supposed`."""
        state = sealed(self.node.state)
        return named(state, state.current, self.supposed) if self.supposed else state

    @property
    def me(self) -> Player:
        return self.state.players[self.state.current]

    @property
    def is_past(self) -> bool:
        return self.step < len(self.line) - 1

    @property
    def has_unseen_cards(self) -> bool:
        """Whether the player to act holds cards that this viewer has not looked at."""
        return UNKNOWN in self.me.cards

    @property
    def has_unnamed_cards(self) -> bool:
        """Whether those cards are unknown to the game itself, which follows a real table."""
        return self.node.state.real_table and self.has_unseen_cards

    @cached_property
    def legal(self) -> list[Action]:
        return self.state.legal_actions()

    def say(self, key: str, /, **facts: object) -> str:
        return say(self.lang, key, **facts)

    def place(self, place: int) -> str:
        return self.say(f"names.place.{place}")

    def why(self, refusal: Refusal | None) -> str:
        """Puts a refusal into a sentence; nothing if there is none."""
        return "" if refusal is None else self.say("ask.sentence", clause=self.clause(refusal))

    def clause(self, refusal: Refusal) -> str:
        """Puts a refusal into the words that begin a sentence."""
        clause = explain(refusal, self.lang, self.names[self.state.current])
        return clause[:1].upper() + clause[1:]

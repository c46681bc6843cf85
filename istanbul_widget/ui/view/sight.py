"""What one board may see of a game, and do in it."""

from dataclasses import dataclass
from functools import cached_property

from ...engine import Action, Player, State
from ...engine.refusals import Refusal
from ...engine.words import explain
from ...game import Game, seats
from ...game.tree import Node
from ...locales import say


@dataclass(frozen=True)
class Sight:
    """The step shown and whose `hands` are face up. Nothing built from it may depend on another hand."""

    game: Game
    node: Node
    lang: str
    hands: frozenset[int]
    acts: bool = False  # whether this board makes the decision that is due
    may_peek: bool = False  # whether the current player's hand turns face up on request

    @property
    def state(self) -> State:
        return self.node.state

    @property
    def me(self) -> Player:
        return self.state.players[self.state.current]

    @property
    def is_past(self) -> bool:
        return self.node is not self.game.tree.tip

    @cached_property
    def names(self) -> tuple[str, ...]:
        return seats.names(self.game.players, self.lang)

    @cached_property
    def legal(self) -> list[Action]:
        """The legal actions, less those that would give a face-down hand away."""
        legal = self.state.legal_actions()
        if self.state.current in self.hands:
            return legal
        return [action for action in legal if not action.needs_card and action.word != "discard"]

    def say(self, key: str, /, **facts: object) -> str:
        return say(self.lang, key, **facts)

    def place(self, place: int) -> str:
        return self.say(f"names.place.{place}")

    def why(self, refusal: Refusal | None) -> str:
        """A refusal as a sentence; nothing if there is none."""
        if refusal is None:
            return ""
        clause = explain(refusal, self.lang, self.names[self.state.current])
        return self.say("ask.sentence", clause=clause[:1].upper() + clause[1:])

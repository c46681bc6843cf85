"""A moment of a game."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from .. import _lazy
from . import checks, errors, hands, legality, notation, positions, scoring
from .actions import Action
from .actions.chance import OUTCOMES
from .actions.mosques import top_tile_price
from .arguments import NotationError
from .components import ALL_CARDS, COLORS, LARGE_MARKET, SMALL_MARKET, Card
from .entries import Playable, checked, entries, is_action
from .goods import Goods
from .layout import Layout
from .legality import STEP_RULES
from .phases import CHANCE, FollowUp, OnceATurn, Phase
from .player import Player
from .refusals import Refusal
from .rules import Rules, rubies_to_end
from .spellings import printed_names, squeezed

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..analysis.diff import Diff
    from ..drawing.picture import Picture

MAX_SEED = 2**64


class State(Struct, frozen=True, gc=False):
    """A moment of a game. Make one with `State.from_dict`, or take it from a `Game`; `print` shows its board.

    It is an immutable value: states compare, hash and pickle, and hold no random generator.

    - `layout`, `rules`: how the places lie, and the `Rules` in force
    - `round`, `current`, `phase`: the round from 1, the seat to play from 0, and what is next in its turn
    - `players`: each seat's pieces and holdings
    - `governor`, `smuggler`, `neutrals`: the places where these figures stand
    - `post`: which mail is on show, 0 to 4
    - `sultan`, `gem`: the goods that the next ruby costs at the palace, and its lira at the dealer's
    - `discard`: the discarded cards, the top one last
    - `small_market`, `large_market`: the demand tiles seen so far, the top one first
    """

    layout: Layout
    rules: Rules
    round: int
    current: int
    players: tuple[Player, ...]
    governor: int
    smuggler: int
    neutrals: tuple[int, ...]
    post: int
    sultan: int
    gem: int
    discard: tuple[Card, ...]
    small_market: tuple[Goods, ...]
    large_market: tuple[Goods, ...]
    # The turn in progress.
    phase: Phase = "move"
    then: tuple[Phase, ...] = ()  # the phases that wait for this one to finish
    used: tuple[OnceATurn, ...] = ()
    follow_up: FollowUp | None = None
    call: int = 0  # the number called at the Tea House, until the bet is paid
    dice: tuple[int, ...] = ()  # the roll that the red tile may still change
    real_table: bool = False  # whether there are unknown cards that may be named by playing them

    @classmethod
    def from_dict(cls, position: Mapping[str, Any]) -> State:
        """The state of a position. Raises `ValueError`, naming the field, if it is not possible."""
        return positions.read(cls, position)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data from which `from_dict` makes an equal state."""
        return positions.write(self)

    legal_actions = legality.legal_actions

    def refusal(self, action: Action) -> Refusal | None:
        """Why an action is not legal, or `None` if it is."""
        return legality.refusal(self, action)

    def apply(self, action: Playable) -> State:
        """The state after an action, a text in notation, a `Turn`, or a sequence of those.

        Raises `IllegalAction`, which says where the fault lies and what was legal there.
        """
        step: Any = action  # what its type shows it to be: `isinstance` would take a tenth of the time
        rule = STEP_RULES[self.phase].get(type(action))
        if rule is None:
            return self._apply_other(action)
        me = self.players[self.current]
        check, play = rule
        if check is not None and check(step, self, me) is not None:
            return self._apply_other(action)
        return play(step, self, me)

    def _apply_other(self, action: Playable) -> State:
        """Plays several actions or an unknown card, and refuses what is not legal."""
        if isinstance(action, Action) and is_action(action):
            if refusal := self.refusal(action):
                raise errors.refusal_error(self, action, refusal)
            return hands.named_for(self, action).apply(action)
        return reduce(lambda state, entry: state.apply(checked(state, entry)), entries(action), self)

    @property
    def is_chance(self) -> bool:
        """Whether a roll, a draw or a new demand tile is next, and not a decision."""
        return self.phase in CHANCE

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Each thing that chance may do now, with its probability. Empty if a player is to decide."""
        return OUTCOMES[self.phase].odds(self) if self.phase in CHANCE else []

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == "over"

    @property
    def is_last_round(self) -> bool:
        """Whether somebody holds enough rubies to end the game."""
        goal = rubies_to_end(self.rules, len(self.players))
        for player in self.players:  # noqa: SIM110  (`any` takes three times as long)
            if player.rubies >= goal:
                return True
        return False

    @property
    def can_be_won(self) -> bool:
        """False once too few rubies are left for anybody to end the game."""
        return scoring.can_be_won(self)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: none while the game runs, several after a full tie."""
        if not self.is_over:
            return ()
        return tuple(seat for seat, rank in enumerate(scoring.ranks(self)) if rank == 1)

    @property
    def rubies_to_end(self) -> int:
        """How many rubies start the last round."""
        return rubies_to_end(self.rules, len(self.players))

    @property
    def site(self) -> int:
        """The place whose action is next: the merchant's, or the family member's once it is sent."""
        me = self.players[self.current]
        return me.family if self.phase == "family" else me.merchant

    @property
    def deck_size(self) -> int:
        """How many cards are neither in a hand nor discarded."""
        size = ALL_CARDS - len(self.discard)
        for player in self.players:
            size -= len(player.cards)
        return size

    def demand(self, market: int | str) -> tuple[Goods, ...]:
        """A market's tiles that have been seen: the top one, then the used ones as they went under.

        `market` is 10 or 11, `"large"` or `"small"`, or the place's name.
        """
        if market == LARGE_MARKET:
            return self.large_market
        if market == SMALL_MARKET:
            return self.small_market
        return self.demand(_read_market(market))

    def tile_price(self, color: str) -> int | None:
        """How many goods the top mosque tile of a colour shows, or `None` if all are taken."""
        if color not in COLORS:
            color = checks.name("color", color, COLORS)
        taken = 0
        for player in self.players:
            if color in player.tiles:
                taken += 1
        return top_tile_price(len(self.players), taken)

    def seating(self, me: Player) -> tuple[Player, ...]:
        """The players, with `me` in the current seat."""
        players = [*self.players]
        players[self.current] = me
        return tuple(players)

    def seen_by(self, seat: int, seed: int = 0) -> State:
        """The state as one seat could imagine it: the cards that it cannot see are dealt anew from `seed`.

        The result depends on no hidden card, so a search may look at all of it.
        """
        seat = checks.number("seat", seat, 0, len(self.players) - 1)
        rng = Random(checks.number("seed", seed, -MAX_SEED, MAX_SEED))
        return hands.dealt_anew(hands.concealed(self, (seat,)), rng)

    def diff(self, other: State) -> Diff:
        """What changes from this state to another."""
        return _lazy.diff(self, other)

    def picture(
        self,
        *,
        lang: str = "en",
        highlight: Iterable[int | str] = (),
        arrows: Iterable[tuple[int | str, int | str]] = (),
    ) -> Picture:
        """The board as static SVG, with places highlighted and arrows drawn between places."""
        return _lazy.picture(self, lang=lang, highlight=highlight, arrows=arrows)

    def to_text(self, *, lang: str = "en") -> str:
        """The board and the players' holdings as plain text, 80 columns wide. `print` shows it in English."""
        return _lazy.text_board(self, lang=lang)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        moment = f"won by {list(self.winners)}" if self.is_over else f"seat {self.current}, {self.phase}"
        return f"<State round {self.round}, {moment}: rubies {[player.rubies for player in self.players]}>"

    def _repr_svg_(self) -> str:
        return self.picture().svg


# With the fields' types spelled out, `help(State)` would open with a line of 1,300 characters.
State.__no_type_check__ = True  # type: ignore[attr-defined]


def _read_market(value: object) -> int:
    """Returns the market with a size or a name."""
    word = squeezed(value) if isinstance(value, str) else ""
    for size, market in (("large", LARGE_MARKET), ("small", SMALL_MARKET)):
        if word == size or printed_names("place").get(word) == str(market):
            return market
    expected = f'{LARGE_MARKET} or "large", {SMALL_MARKET} or "small"'
    raise ValueError(f"market: expected {expected}, not {checks.brief(value)}")


def read_actions(state: State, actions: object) -> list[Action]:
    """An action or its notation, as actions. If it cannot be read, the error says what `state` allows."""
    if isinstance(actions, Action) and is_action(actions):
        return [actions]
    if not isinstance(actions, str):
        raise errors.notation_error(state, actions, "expected an Action or its notation")
    try:
        return notation.parse(actions)
    except NotationError as problem:
        raise errors.notation_error(state, actions, str(problem)) from None

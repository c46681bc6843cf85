"""A game that is being played, or has been."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from os import PathLike
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, Literal, cast

from .. import _lazy
from .._help import plain_signature
from ..engine import Action, IllegalAction, Rules, State, checks
from ..engine.entries import Entry, Playable, checked, entries, is_action
from ..engine.hands import at_real_table, dealt_anew, has_unknown_cards
from ..engine.layout import read_layout
from ..engine.rules import read_rules
from ..engine.state import MAX_SEED
from . import dice as chance
from . import excerpts, seats
from .excerpts import Export, LineChoice, NoSuchStep
from .marks import Marks, read_marks
from .seats import Bot, BotChoice, Seat
from .thinking import chosen
from .tree import Node, Step, Tree
from .variations import Variation, variations
from .watchers import Watched

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..drawing.film import Film
    from ..drawing.picture import Picture

DEFAULT_SEEDS = (2**62, 2**63)  # too many to search, and each fits a column of int64
MAX_COMMENT = 100_000
MAX_ROUNDS = 2_000  # any game of this length fits a saved game's limits

Players = int | Sequence[BotChoice | Seat]
LayoutChoice = str | Sequence[Sequence[int]]
RulesChoice = str | Rules | dict[str, Any]
Dice = Literal["auto", "manual"]


class Game(Watched):
    """A tree of states with one current line, the players, and the dice.

    `players` is a number of people, or a list of names, bots such as `"bot:easy"`, objects with
    `choose(state)`, functions and `.py` files. `start` is a `State` or a position to begin from, in place of
    a set-up. With `dice="manual"` the game waits at each chance step for its outcome to be applied.
    """

    @plain_signature
    def __init__(
        self,
        players: Players | None = None,
        layout: LayoutChoice | None = None,
        seed: int | None = None,
        rules: RulesChoice | None = None,
        *,
        start: State | Mapping[str, Any] | None = None,
        dice: Dice = "auto",
    ) -> None:
        super().__init__()
        if seed is None:
            seed = SystemRandom().randrange(*DEFAULT_SEEDS)
        self.seed = checks.number("seed", seed, -MAX_SEED, MAX_SEED)
        self.dice = cast("Dice", checks.choice("dice", dice, ("auto", "manual")))
        if start is not None and not isinstance(start, State):
            start = State.from_dict(start)
        if players is None:
            players = len(start.players) if start else 2
        self.players = seats.read_seats(players, self.seed)
        if start is None:
            layout, rules = "short" if layout is None else layout, "standard" if rules is None else rules
            start = chance.set_up(self.seed, len(self.players), layout, rules)
        else:
            _check_fit(start, len(self.players), layout, rules)
            start = self._with_all_cards_dealt(start)
        self.tree = Tree(start)
        self._add_steps(self.tree.root, self._steps_from(self.tree.root, []))

    @property
    def state(self) -> State:
        """Where the game stands: the state at the end of the current line."""
        return self.tree.tip.state

    @property
    def is_over(self) -> bool:
        """Whether the current line has reached the end of the game."""
        return self.state.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: none while the game runs, several after a full tie."""
        return self.state.winners

    def legal_actions(self) -> list[Action]:
        """What `apply` takes now: the decisions open to the player to act, or the outcomes of manual dice."""
        return self.state.legal_actions()

    @property
    def history(self) -> tuple[Step, ...]:
        """The current line: an entry a step, chance steps too."""
        self.tree.root.seats = self.players
        return cast("tuple[Step, ...]", tuple(self.tree.line[1:]))

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat."""
        return seats.names(self.players, "en", people_as_given=True)

    @property
    def variations(self) -> tuple[Variation, ...]:
        """The main line, then every other line in the order of its fork."""
        with self.lock:
            return variations(self)

    def at(self, step: int | None = None, *, round: int | None = None) -> State:  # noqa: A002
        """Returns the state after so many steps of the current line, or as a `round` begins.

        `at(0)` is the finished set-up, and `at(-1)` where the game stands.
        """
        if round is None:
            return self._node(step).state
        with self.lock:
            return self.tree.line[excerpts.step_or_round(self.tree.line, step, round)].state

    def apply(self, action: Playable, *, at: int | None = None) -> None:
        """Plays an action, a text in notation, a `Turn` or a sequence of those. All or nothing.

        The dice that fall due are rolled, unless they are manual. With `at`, plays from that step instead:
        the old line is kept, and the new one is a variation.
        """
        with self.changing():
            node = self.tree.tip if at is None else self._node(at)
            if isinstance(action, Action) and is_action(action) and not node.state.refusal(action):
                first = node.child(action) or Step(node, action)  # as bots play: there is nothing to read
                steps = [first, *self._steps_from(first, [])]
            else:
                steps = self._steps_from(node, entries(action, names := self.names), names)
            self._add_steps(node, steps, replacing=at is None)

    def play_bots(self, max_rounds: int | None = None) -> None:
        """Lets bots play until a person is to act, the game ends, or round `max_rounds` is over.

        Bots that have the table to themselves also stop once the game cannot be won. Without `max_rounds`
        they stop after `MAX_ROUNDS` more, in case they never try to win.
        """
        last_round = self.state.round + MAX_ROUNDS - 1 if max_rounds is None else max_rounds
        last_round = checks.number("max_rounds", last_round, 0, sys.maxsize)
        while True:
            with self.lock:
                node, bot = self.tree.tip, self.bot_to_act()
            if bot is None or node.state.round > last_round:
                return
            action = chosen(self, node, bot)
            with self.lock:
                if self.tree.tip is node:  # another thread may have moved on meanwhile
                    self.apply(action)

    def bot_to_act(self) -> Bot | None:
        """Returns the bot whose decision is next, if it is a bot's and the game is not abandoned."""
        state = self.state
        if state.is_over or state.is_chance or self.is_abandoned:
            return None
        return self.players[state.current].bot

    @property
    def is_abandoned(self) -> bool:
        """Whether only bots play, and have stopped between turns because nobody can win any more."""
        state = self.state
        return (
            state.phase == "move"
            and all(seat.bot is not None for seat in self.players)
            and not state.can_be_won
        )

    def undo(self) -> None:
        """Takes back one decision, with the chance that followed it. With manual dice, one step."""
        with self.changing():
            node = self.tree.tip
            while isinstance(node, Step) and self._rolls_dice_at(node.before):
                node = node.parent
            if not isinstance(node, Step):
                raise NoSuchStep("Cannot undo: no decision has been made yet.")
            self.tree.take_back(node.parent)

    def redo(self) -> None:
        """Plays again what `undo` took back."""
        with self.changing():
            node = self.tree.tip
            if not node.children:
                raise NoSuchStep("Cannot redo: nothing has been taken back here.")
            node = node.visited or node.children[0]
            while node.children and self._rolls_dice_at(node.state):
                node = node.visited or node.children[0]
            self.tree.go_to(node)

    def comment(self, step: int, text: str) -> None:
        """Sets the comment on a step of the current line; an empty text removes it."""
        with self.changing():
            self._node(step).comment = seats.check_text("comment", text, MAX_COMMENT)

    def mark(
        self,
        step: int,
        *,
        highlight: Iterable[int | str] = (),
        arrows: Iterable[tuple[int | str, int | str]] = (),
    ) -> None:
        """Sets the rings and arrows that are kept with a step of the current line; none removes them."""
        with self.changing():
            self._node(step).marks = read_marks(highlight, arrows)

    def marks(self, step: int) -> Marks:
        """The `highlight` and `arrows` that are kept with a step, whether set by `mark` or drawn by hand."""
        return self._node(step).marks

    def branch(self, step: int) -> Game:
        """A new game with the same players, dice and history, that goes on from this step."""
        with self.lock:
            line = self.tree.line[: self._node(step).number + 1]
        game = Game(self.players, seed=self.seed, start=line[0].state, dice=self.dice)
        if line[-1] is self.tree.tip:
            game.players = seats.copied(self.players)
        game.tree = Tree(line[0].state)
        node = game.tree.root
        for old in line:
            node = node.grow(old.action) if isinstance(old, Step) else node
            node.comment, node.marks = old.comment, old.marks
        game._add_steps(node, game._steps_from(node, []))
        return game

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the game as one JSON file, which `load` opens."""
        _lazy.save(self, path)

    def steps(self) -> DataFrame:
        """A row for each step of the current line."""
        return _lazy.steps(self)

    def holdings(self) -> DataFrame:
        """A row for each player at the start and after each turn."""
        return _lazy.holdings(self)

    def ledger(self) -> DataFrame:
        """A row for each lira, good, card and ruby gained or spent, with its cause."""
        return _lazy.ledger(self)

    def story(self, lang: str = "en") -> DataFrame:
        """A row for each turn, with the log's sentence as `text`. Hidden cards are named once it is over."""
        return _lazy.story(self, lang)

    def to_text(self, *, lang: str = "en") -> str:
        """The board as plain text, with the players' names. Hands show after the end, or with real dice."""
        state, names = self.state, seats.names(self.players, lang)
        hands = self.dice == "manual" or excerpts.reaches_the_end(self.tree.root)
        return _lazy.text_board(state, names=names, lang=lang, hands=hands)

    @plain_signature
    def picture(
        self,
        step: int | None = None,
        *,
        round: int | None = None,  # noqa: A002
        line: LineChoice = "current",
        hands: bool | Sequence[int] | None = None,
        caption: str | None = None,
        move: bool = True,
        lang: str = "en",
        highlight: Iterable[int | str] = (),
        arrows: Iterable[tuple[int | str, int | str]] = (),
    ) -> Picture:
        """Draws the board after a `step`, as a `round` begins, or where the game stands.

        The turn that led there is drawn, unless `move=False`, and told underneath. `caption` replaces those
        words, and `""` leaves them out. Hands show if the game is finished or has real dice; `hands` may be
        `True`, `False` or a list of seats instead. `highlight` lists places to outline, and `arrows` pairs of
        places to join. `line` is `"current"`, `"main"`, `"played"`, or one of `variations` or its number.
        """
        return _lazy.game_picture(
            self,
            step=step,
            round_=round,
            line=line,
            hands=hands,
            caption=caption,
            move=move,
            lang=lang,
            highlight=highlight,
            arrows=arrows,
        )

    @plain_signature
    def animate(
        self,
        start: int | None = 0,
        stop: int | None = None,
        *,
        line: LineChoice = "current",
        hands: bool | Sequence[int] | None = None,
        seconds: float = 1.5,
        lang: str = "en",
    ) -> Film:
        """Returns a film from step `start` to step `stop`, which plays in a cell and saves as a GIF.

        It has a frame for each turn, shown for so many `seconds`. `line` and `hands` are as in `picture`.
        """
        return _lazy.game_film(
            self, start=start, stop=stop, line=line, hands=hands, seconds=seconds, lang=lang
        )

    @plain_signature
    def export(
        self,
        path: str | PathLike[str],
        *,
        line: LineChoice | None = None,
        start: int | None = 0,
        stop: int | None = None,
        hands: bool | Sequence[int] | None = None,
        lang: str = "en",
    ) -> Export:
        """Writes one HTML file that replays steps `start` to `stop`, and returns what it leaves out.

        `line` and `hands` are as in `picture`. Without `line` it takes the current one, and warns if that is
        not the game as played.
        """
        return _lazy.export(self, path, line=line, start=start, stop=stop, hands=hands, lang=lang)

    def _with_all_cards_dealt(self, start: State) -> State:
        """Deals the position's unknown cards from the seed, unless the game follows a real table."""
        if not has_unknown_cards(start):
            return start
        if self.dice == "manual":
            return at_real_table(start)
        return dealt_anew(start, Random(chance.number(self.seed, "setup/unknown", 0)))

    def _node(self, step: object) -> Node:
        with self.lock:
            return self.tree.line[excerpts.step_number(self.tree.line, step)]

    def _rolls_dice_at(self, state: State) -> bool:
        return self.dice == "auto" and state.is_chance

    def _steps_from(self, node: Node, given: Iterable[Entry], names: tuple[str, ...] = ()) -> list[Step]:
        """Returns the steps that entries and the dice lead to, not yet part of the tree."""
        steps: list[Step] = []
        waiting = iter(given)
        entry = next(waiting, None)
        while entry or self._rolls_dice_at(node.state):
            if entry and not self._rolls_dice_at(node.state):
                action, entry = checked(node.state, entry, names), next(waiting, None)
            else:
                action = self._chance_outcome(node)
                if entry and entry.is_outcome:  # notation copied from a history spells it out
                    _check_outcome(entry, action)
                    entry = next(waiting, None)
            node = node.child(action) or Step(node, action)
            steps.append(node)
        return steps

    def _chance_outcome(self, node: Node) -> Action:
        return (
            node.children[0].action if node.children else chance.outcome(self.seed, node.counts, node.state)
        )

    def _add_steps(self, node: Node, steps: list[Step], *, replacing: bool = False) -> None:
        for step in steps:
            if not step.parent.child(step.action):
                step.parent.adopt(step, replacing=replacing)
        self.tree.go_to(steps[-1] if steps else node)

    def __copy__(self) -> Game:
        """Copies the steps and our bots, so that neither game disturbs the other. Users' bots are shared."""
        game = object.__new__(type(self))
        with self.lock:
            own = {"tree": deepcopy(self.tree), "players": seats.copied(self.players)}
            game.__setstate__(self.__getstate__() | own)
        return game

    def __repr__(self) -> str:
        state, names = self.state, self.names
        standing = ", ".join(
            f"{name} {player.rubies}" for name, player in zip(names, state.players, strict=True)
        )
        winners = " and ".join(names[seat] for seat in state.winners)
        moment = f"won by {winners}" if winners else f"{names[state.current]} to play"
        moment += "" if state.can_be_won else ", too few rubies left to win"
        when = f"round {state.round}, step {self.tree.tip.number}"
        return f"<Game seed {self.seed}, {when}, {moment}; rubies: {standing}>"

    def _repr_svg_(self) -> str:
        return self.picture().svg


def _check_outcome(entry: Entry, due: Action) -> None:
    if due not in entry.meanings:
        advice = 'this game rolls its own dice. To choose them, make it with dice="manual"'
        raise IllegalAction(f"{entry.heading}: {advice}.")


def _check_fit(start: State, players: int, layout: object, rules: object) -> None:
    if players != len(start.players):
        raise ValueError(f"players: {players} were given, but the start position has {len(start.players)}")
    if layout is not None and read_layout(layout) != start.layout:
        raise ValueError("layout: the start position has another one; leave `layout` out")
    if rules is not None and read_rules(rules) != start.rules:
        raise ValueError("rules: the start position has other ones; leave `rules` out")

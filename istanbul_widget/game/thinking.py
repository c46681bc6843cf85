"""Asking a bot for its choice, without letting it peek or break the game."""

from __future__ import annotations

from collections.abc import Callable, Generator
from inspect import isgeneratorfunction
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from ..engine import Action, IllegalAction, State
from ..engine.hands import as_known
from ..engine.state import read_actions
from . import dice
from .seats import Bot, BotError
from .tree import Node

if TYPE_CHECKING:
    from .game import Game

T = TypeVar("T")
SlicedSearch = Generator[None, None, T]  # yields between slices of its work, and returns its result
Thought = SlicedSearch[Action]


def as_seen(state: State, seed: int) -> State:
    """The state with the rivals' hands dealt anew, in the same way throughout a turn.

    The player's own unknown cards stay unknown, so that no bot plays a made-up card at a real table.
    """
    state = as_known(state)
    seen = state.seen_by(state.current, dice.number(seed, f"redeal/{state.current}", state.round))
    return replace(seen, players=seen.seating(state.players[state.current]))


def thinking(game: Game, bot: Bot) -> Thought:
    """Yields between slices of the bot's thought on the game as it stands, and returns its choice.

    Raises `BotError`.
    """
    return _thought(game, game.tree.tip, bot, _slices(bot))


def chosen(game: Game, node: Node, bot: Bot) -> Action:
    """The bot's choice at a node, in one go. Raises `BotError`."""
    return run_to_end(_thought(game, node, bot, None))


def run_to_end(search: Generator[object, None, T]) -> T:
    """Runs a search that yields between its slices, and returns its result."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            result: T = end.value
            return result


def _slices(bot: Bot) -> Callable[[State], Thought] | None:
    """The bot's `think`, unless that is a helper of its own or a subclass has since replaced `choose`."""
    think = getattr(bot, "think", None)
    owners = (vars(kind) for kind in type(bot).__mro__)
    latest = next((names for names in owners if "think" in names or "choose" in names), ())
    return think if "think" in latest and isgeneratorfunction(think) else None


def _thought(game: Game, node: Node, bot: Bot, think: Callable[[State], Thought] | None) -> Thought:
    state = as_seen(node.state, game.seed)
    try:
        return checked_choice(node.state, (yield from think(state)) if think else bot.choose(state))
    except Exception as error:
        raise BotError(
            f"The bot {game.names[state.current]!r} in seat {state.current} failed at step {node.number} "
            f"of the game with seed {game.seed}: {type(error).__name__}: {error}"
        ) from error


def checked_choice(state: State, choice: object) -> Action:
    """Returns the one legal action that a bot's answer means. Raises `IllegalAction`."""
    if choice is None:
        raise IllegalAction("Cannot read None: the bot returned nothing. Is a `return` missing?")
    action, *more = read_actions(state, choice)
    if more:
        raise IllegalAction(f"Cannot {choice}: a bot chooses one action at a time.")
    if action not in state.legal_actions():
        state.apply(str(action))  # says why not
        raise IllegalAction(f"Cannot {action}: it was not made by `legal_actions` or from notation.")
    return action

"""Asking a bot for its choice, without letting it peek or break the game."""

from __future__ import annotations

from collections.abc import Generator
from random import Random
from typing import TYPE_CHECKING

from ..engine import Action, IllegalAction, State
from ..engine.hands import redealt
from ..engine.state import read_actions
from . import dice
from .seats import Bot, BotError

if TYPE_CHECKING:
    from .game import Game


def as_seen(state: State, seed: int) -> State:
    """The state with the rivals' hands dealt anew, in the same way throughout a turn."""
    return redealt(state, state.current, Random(dice.number(seed, f"redeal/{state.current}", state.round)))


def thinking(game: Game, bot: Bot) -> Generator[None, None, Action]:
    """Yields between slices of the bot's thought, and returns its choice. Raises `BotError`."""
    node = game.tree.tip
    state = as_seen(node.state, game.seed)
    try:
        think = getattr(bot, "think", None)
        choice = (yield from think(state)) if think else bot.choose(state)
        action, *more = read_actions(state, choice)
        if more:
            raise IllegalAction(f"Cannot {choice}: a bot chooses one action at a time.")
        state.apply(action)
    except Exception as error:
        raise BotError(
            f"The bot {game.names[state.current]!r} in seat {state.current} failed at step {node.number} "
            f"of the game with seed {game.seed}: {type(error).__name__}: {error}"
        ) from error
    return action


def concluded(thought: Generator[None, None, Action]) -> Action:
    """Runs a thought to its end."""
    while True:
        try:
            next(thought)
        except StopIteration as end:
            action: Action = end.value
            return action

"""Bots taking their turns on a board: at a pace that can be followed, and in slices between cells."""

from __future__ import annotations

import asyncio
from time import monotonic
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from ..engine import Action
from ..game import Bot, Game
from ..game.seats import BotError
from ..game.thinking import thinking
from .job import thought_for_a_slice

if TYPE_CHECKING:
    from .table import Table

PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_SECONDS_BEFORE = {"move": 0.55, "assistant": 0.35, "encounters": 0.45}  # at the normal pace, by phase
_SECONDS_BEFORE_OTHERS = 0.35

_drivers: WeakKeyDictionary[Game, Driver] = WeakKeyDictionary()


def driver_of(game: Game) -> Driver:
    """One for each game, however many boards show it."""
    return _drivers.setdefault(game, Driver())


class Driver:
    """Runs while a bot is to act and somebody watches. The boards on a game share `pace` and `paused`."""

    def __init__(self) -> None:
        self.boards: WeakSet[Table] = WeakSet()
        self.is_skipping = False  # no pauses until a person is to act
        self.failure: tuple[int, str] | None = None  # the game's revision, and what went wrong
        self._task: asyncio.Task[None] | None = None

    def join(self, board: Table, game: Game) -> None:
        """A setting that the new board leaves at its default is taken from the others."""
        others = self._watched(game)
        self.boards.add(board)
        for name in ("pace", "paused"):
            is_default = getattr(board, name) == board.trait_defaults(name)
            self.share(others[0] if others and is_default else board, game, name)

    def share(self, source: Table, game: Game, name: str) -> None:
        with game.lock:
            if source in self.boards:
                self.is_skipping = False
                for board in list(self.boards):
                    setattr(board, name, getattr(source, name))

    def trouble(self, game: Game) -> str:
        return self.failure[1] if self.failure and self.failure[0] == game.revision else ""

    def wake(self, game: Game, loop: asyncio.AbstractEventLoop | None) -> None:
        if game.bot_to_act() is None:
            self.is_skipping = self.is_skipping and game.state.is_chance
        elif loop:
            loop.call_soon_threadsafe(self._start, game)

    def _start(self, game: Game) -> None:
        if self._task is None or self._task.done() or self._task.get_loop().is_closed():
            self._task = asyncio.create_task(self._run(game))

    def _watched(self, game: Game) -> list[Table]:
        with game.lock:
            return [board for board in self.boards if board.presence.is_watched]

    def _due(self, game: Game) -> Bot | None:
        boards = self._watched(game)
        is_held = any(board.paused or board.setup or board.editor for board in boards)
        return None if is_held or not boards or self.trouble(game) else game.bot_to_act()

    async def _run(self, game: Game) -> None:
        while bot := self._due(game):
            revision = game.revision
            try:
                action = await self._decide(game, bot, revision)
                with game.lock:
                    if action and revision == game.revision:
                        game.apply(action)
            # In a task an error would show nowhere, and an interrupt or an exit would end the kernel.
            except (Exception, KeyboardInterrupt, SystemExit) as error:
                self.failure = game.revision, str(error) if isinstance(error, BotError) else repr(error)
                for board in self._watched(game):
                    board.refresh()

    async def _decide(self, game: Game, bot: Bot, revision: int) -> Action | None:
        """The bot's choice once its pause is over, or `None` if the game moved on meanwhile."""
        began, thought, action = monotonic(), thinking(game, bot), None
        await asyncio.sleep(0.002)
        while revision == game.revision and self._due(game):
            if action is None:
                action = thought_for_a_slice(thought)
            left = began + self._pause(game) - monotonic()
            if action and left <= 0:
                return action
            await asyncio.sleep(min(left, 0.05) if action else 0.001)
        return None

    def _pause(self, game: Game) -> float:
        boards = self._watched(game)
        pace = PACES[boards[0].pace] if boards and not self.is_skipping else 0
        return pace * _SECONDS_BEFORE.get(game.state.phase, _SECONDS_BEFORE_OTHERS)

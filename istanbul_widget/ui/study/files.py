"""Downloading the board's game, and putting another in its place."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from ...game import Game
from ...locales import say
from ...record import dumps, loads
from ...record.autosave import autosave, is_enabled
from ..commands import Short
from ..messages import Message

if TYPE_CHECKING:
    from ..table import Table


def may_download(table: Table) -> bool:
    """The file holds every hand and the seed."""
    return table.game is not None and (table.is_host or table.game.state.is_over)


def keeps_old_game(table: Table) -> bool:
    """Whether the board's game can be replaced with nothing lost."""
    return table.game is None or (table.autosave and is_enabled())


def replace_game(table: Table, game: Game) -> None:
    """The old game is saved as it stands, also in the middle of a turn."""
    old = table.game
    if old and old.tree.root.children and table.autosave:
        try:
            autosave(old)
        except OSError as error:
            raise ValueError(say(table.lang, "study.unsaved", error=error)) from error
    table.game = game


class Download(Message, tag="download"):
    def handle(self, table: Table) -> dict[str, str] | None:
        if table.game is None or not may_download(table):
            return None
        return {"name": f"istanbul-{datetime.now().astimezone():%Y%m%d-%H%M}.json", "text": dumps(table.game)}


class Open(Message, tag="open"):
    name: Short
    data: bytes

    def handle(self, table: Table) -> None:
        if not table.is_host:
            return
        try:
            game = loads(self.data)
        except ValueError as error:
            raise ValueError(say(table.lang, "study.unopened", name=self.name, error=error)) from None
        replace_game(table, game)
        table.tell("")

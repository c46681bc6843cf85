"""What a board shows: the set-up screen, the position editor, or a game with its controls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..drawing.scene import scene
from ..engine import State
from ..game.tree import Node
from .access import played_seats
from .coach import may_ask
from .driver import PACES, driver_of
from .setup import Setup
from .study.files import keeps_old_game, may_download
from .study.timeline import timeline
from .takebacks import redo_point, undo_point
from .view import Sight, game_view
from .view.choices import panels

if TYPE_CHECKING:
    from .table import Table

View = dict[str, object]


def screen(table: Table, sight: Sight | None, since: Node | None) -> View:
    """`since` is the node that the page shows now."""
    if sight:
        return _game(table, sight, since)
    if editor := table.editor:
        edited = editor.view(table.lang, table.presence.shape) | {"keepsOldGame": keeps_old_game(table)}
        return {"editor": edited} | _narrow_scene(table, editor.state)
    setup = (table.setup or Setup()).view(table.lang, resumable=table.autosave)
    return {"setup": setup | {"canReturn": table.game is not None, "coach": table.coach}}


def _narrow_scene(table: Table, state: State) -> View:
    return {"narrowScene": scene(state, table.lang, "narrow")} if len(table.presence.shapes) > 1 else {}


def _game(table: Table, sight: Sight, since: Node | None) -> View:
    choices = panels(sight) if sight.acts else {}
    table.watch.guard(sight, choices)
    return _narrow_scene(table, sight.state) | {
        "game": game_view(sight, since, table.presence.shape, choices),
        "controls": _controls(table, sight),
        "timeline": timeline(sight.game.tree.line, sight.node.number),
        "hint": table.adviser.view(sight),
        "review": table.reviewer.view(sight),
    }


def _controls(table: Table, sight: Sight) -> View:
    game, seats = sight.game, played_seats(sight.game, table.seat)
    undo = None if sight.is_past else undo_point(game, seats)
    sets_pace = table.seat != "spectator" and any(seat.bot for seat in game.players)
    return {
        "undo": undo and ("ask" if undo.shows_future else "free"),
        "redo": not sight.is_past and redo_point(game, seats) is not None,
        "isHost": table.is_host,
        "isSpectator": table.seat == "spectator",
        "study": table.study,
        "coach": table.coach,
        "canAskHint": may_ask(sight),
        "canDownload": may_download(table),
        "keepsOldGame": keeps_old_game(table),
        "pace": table.pace,
        "paces": list(PACES) if sets_pace else [],
        "paused": table.paused,
        "botToAct": game.bot_to_act() is not None,
        "botTrouble": driver_of(game).trouble(game),
    }

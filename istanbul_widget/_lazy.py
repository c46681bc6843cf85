"""The conveniences that point against the direction of imports, all of them.

Each name is imported when it is first used, so that `from istanbul_widget import State` stays light.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .analysis.diff import diff as diff
    from .analysis.tables import holdings as holdings
    from .analysis.tables import ledger as ledger
    from .analysis.tables import steps as steps
    from .bots import create as create
    from .drawing.picture import picture as picture
    from .drawing.picture import player_picture as player_picture
    from .drawing.text_board import text_board as text_board
    from .hosts.notebook.practice import practice_board as practice_board
    from .hosts.replay import export as export
    from .hosts.story import story as story
    from .live.figures import game_film as game_film
    from .live.figures import game_picture as game_picture
    from .live.figures import step_picture as step_picture
    from .record import save as save

_HOMES = {
    "diff": ".analysis.diff",
    "holdings": ".analysis.tables",
    "ledger": ".analysis.tables",
    "steps": ".analysis.tables",
    "create": ".bots",
    "picture": ".drawing.picture",
    "player_picture": ".drawing.picture",
    "text_board": ".drawing.text_board",
    "story": ".hosts.story",
    "practice_board": ".hosts.notebook.practice",
    "export": ".hosts.replay",
    "game_film": ".live.figures",
    "game_picture": ".live.figures",
    "step_picture": ".live.figures",
    "save": ".record",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(name)
        return getattr(import_module(_HOMES[name], __package__), name)

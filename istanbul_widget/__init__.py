"""The board game Istanbul, to play, learn and study inside a notebook.

    play(["You", "bot:easy"])      a board to play on, as the last line of a cell
    learn()                        the lessons
    invite(game)                   links by which friends join from their phones
    review(game)                   what went well, and what was better
    library(), load(path)          the games that you have played
    career()                       your results over time, and the mistakes that recur
    simulate(["expert", "easy"])   many games between bots, as a DataFrame
    tournament(bots)               standings for a class's bots, some of which may crash
    Game, State, Action, Rules     the game without a board
    bots                           the opponents and their judgement

Each has its own `help()`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .engine import Action, IllegalAction, Rules, State

if TYPE_CHECKING:
    from . import bots
    from .analysis.analyze import analyze
    from .analysis.career.report import career
    from .analysis.library import library
    from .analysis.review import review
    from .analysis.tournament.run import tournament
    from .bots.simulation import simulate
    from .game import BotError, Game
    from .hosts.notebook.invite import invite
    from .hosts.notebook.learn import learn
    from .hosts.notebook.play import play
    from .record import load

__version__ = "0.1.0"

__all__ = [
    "Action",
    "BotError",
    "Game",
    "IllegalAction",
    "Rules",
    "State",
    "analyze",
    "bots",
    "career",
    "invite",
    "learn",
    "library",
    "load",
    "play",
    "review",
    "simulate",
    "tournament",
]

# These load when they are first used: most bring in Jupyter, NumPy or pandas.
_HOMES = {
    "BotError": ".game",
    "Game": ".game",
    "analyze": ".analysis.analyze",
    "career": ".analysis.career.report",
    "invite": ".hosts.notebook.invite",
    "learn": ".hosts.notebook.learn",
    "library": ".analysis.library",
    "load": ".record",
    "play": ".hosts.notebook.play",
    "review": ".analysis.review",
    "simulate": ".bots.simulation",
    "tournament": ".analysis.tournament.run",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "bots":
            return import_module(".bots", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

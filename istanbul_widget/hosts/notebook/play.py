"""`play`: the way to a board."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Literal, get_args

from ..._help import plain_signature
from ...engine import State, checks
from ...engine.layout import write_layout
from ...game import Game
from ...game.game import Dice, LayoutChoice, Players, RulesChoice
from ...live.access import HOST, SPECTATOR, Access, Role
from ...live.bot_driver import PACES
from ...live.screen import Settings
from ...live.viewer import HostLink, Viewer
from ...locales import check_language
from ...storage.paths import FilePath
from ...view.setup import SetupForm
from .kernel import MATCHES
from .table import Table


@plain_signature
def play(
    players: Players | Game | State | FilePath | None = None,
    layout: LayoutChoice | None = None,
    seed: int | None = None,
    rules: RulesChoice | None = None,
    *,
    start: State | Mapping[str, Any] | None = None,
    dice: Dice | None = None,
    lang: str = "en",
    seat: int | Literal["spectator"] | None = None,
    study: bool = False,
    coach: bool = False,
    pace: str = "normal",
    autosave: bool = True,
    step: int | None = None,
    paused: bool = False,
) -> Table:
    """A board for a `Game`, a saved game's path, or a new game; with no players, a set-up screen.

    With `seat`, the board shows that seat's hand alone and plays only for it; a `"spectator"` just watches.
    `study` shows all hands. With `coach`, the board asks before a costly slip.
    `pace` is the bots': `slow`, `normal`, `fast` or `instant`; with `paused` they wait.
    `step` is the step to show first, counted as by `Game.at`; without it, the game as it stands.
    """
    settings, pace = (
        Settings(
            check_language(lang), *map(checks.flag, ("study", "coach", "autosave"), (study, coach, autosave))
        ),
        checks.choice("pace", pace, PACES),
    )
    layout = checks.folded(layout)
    if dice is not None:
        checks.choice("dice", dice, get_args(Dice))
    if isinstance(players, State):
        players, start = None, players
    if isinstance(players, (Game, str, PathLike)):
        _check_unset(layout=layout, seed=seed, rules=rules, start=start, dice=dice)
        game = players if isinstance(players, Game) else _saved_game(players)
    else:
        game = Game(players, layout, seed, rules, start=start, dice=dice or "auto")
    access, paused = _access_of(seat, game), checks.flag("paused", paused)
    is_for_setup = players is None and start is None and seat is None
    if is_for_setup and step is not None:
        raise ValueError("step: the set-up screen has no steps; give a game, or leave `step` out")
    first_shown = None if step is None else game._node(step).number

    def make_viewer(host: HostLink) -> Viewer:
        viewer = Viewer(MATCHES, host, access, settings)
        viewer.set_pacing(pace=pace, paused=paused)
        if is_for_setup:
            chosen = "random" if layout == "random" else write_layout(game.state.layout)
            viewer.screens.show_setup(SetupForm(layout=chosen, rules=game.state.rules, dice=game.dice), seed)
        else:
            viewer.show(game, first_shown)
        return viewer

    return Table(make_viewer)


def _saved_game(path: FilePath) -> Game:
    """Opens a file. A lone name, as in `play("Ayşe")`, was more likely meant as a player."""
    try:
        return MATCHES.open_path(path)
    except FileNotFoundError:
        if isinstance(path, str) and not any(mark in path for mark in "./\\"):
            raise ValueError(
                f"players: there is no saved game {checks.brief(path)}; give names and bots in a list"
            ) from None
        raise


def _check_unset(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{name}: a Game already has its own; leave `{name}` out")


def _access_of(seat: object, game: Game) -> Access:
    if seat is None:
        return HOST
    if isinstance(seat, str) and checks.folded(seat) == "spectator":
        return SPECTATOR
    try:
        return Access(Role.PLAYER, checks.number("seat", seat, 0, len(game.players) - 1))
    except ValueError as error:
        raise ValueError(f'{error}; "spectator" will do as well') from None

"""What both environments share: one game after another at the same table, its rewards, and its picture."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from ...drawing.picture import Picture
from ...engine import State, checks
from ...game import Game, Seat
from ...game.game import LayoutChoice, Players, RulesChoice

RENDER_MODES = ["human", "svg", "ansi"]

_SEEDS = 10**9


class Episodes:
    """Holds the live `game`. Making it checks the arguments."""

    def __init__(
        self,
        players: Players | None,
        layout: LayoutChoice | None,
        rules: RulesChoice | None,
        start: State | Mapping[str, Any] | None,
        max_rounds: int,
    ) -> None:
        self._max_rounds = checks.number("max_rounds", max_rounds, 1, 10**6)
        self._table = layout, rules, start
        self._seeds: Random | None = None  # until a seed is given, each game takes its own default
        self.game = Game(players, layout, 0, rules, start=start)
        if self.game.is_over:
            raise ValueError("start: that game is already over")

    @property
    def is_truncated(self) -> bool:
        return not self.game.is_over and self.game.state.round > self._last_round

    @property
    def _last_round(self) -> int:
        return self.game.at(0).round + self._max_rounds - 1

    def begin(self, seed: int | None, players: Sequence[Seat] | None = None) -> None:
        """Starts the next game. A seed gives that of `Game(seed=seed)`, and fixes those that follow."""
        layout, rules, start = self._table
        chosen = self._seeds.randrange(_SEEDS) if seed is None and self._seeds else seed
        self.game = Game(players or self.game.players, layout, chosen, rules, start=start)
        if seed is not None:
            self._seeds = Random(self.game.seed)

    def play_bots(self) -> None:
        self.game.play_bots(self._last_round)


def final_rewards(state: State) -> list[float]:
    """Returns each seat's reward for the result: the winners share 1 and the others -1. Until then, none."""
    winners, count = state.winners, len(state.players)
    if len(winners) in (0, count):
        return [0.0] * count
    return [1 / len(winners) if seat in winners else -1 / (count - len(winners)) for seat in range(count)]


class Renderer:
    """Draws a game in one of `RENDER_MODES`; without a mode, as `svg`."""

    def __init__(self, mode: str | None) -> None:
        self.mode = checks.choice("render_mode", mode, [None, *RENDER_MODES])
        self._display: Any = None

    def render(self, game: Game) -> Picture | str | None:
        if self.mode == "ansi":
            return game.to_text()
        if self.mode != "human":
            return game.picture()
        from IPython.display import display

        if self._display is None:
            self._display = display(game, display_id=True)  # type: ignore[no-untyped-call]
        else:
            self._display.update(game)
        return None

    def close(self) -> None:
        self._display = None

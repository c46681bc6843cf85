"""Gymnasium's interface: one seat against bots."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..._help import plain_signature
from ...engine import State, checks
from ...engine.components import MIN_CAPACITY, SETUPS
from ...game import Game, Seat
from ...game.game import LayoutChoice, RulesChoice
from ...game.seats import BotChoice
from .. import encoding
from ..schedule import with_bot_prefix
from .episodes import RENDER_MODES, Episodes, Renderer, final_rewards

ILLEGAL_REWARD = -0.01
_RUBY = 30  # in lira: more than any ruby costs, so that getting one is always progress

Observation = NDArray[np.float32]


class SeatEnv(gymnasium.Env[Observation, Any]):
    """One seat against `opponents`, whose turns are played inside `step`. `game` is the live `Game`.

    Without `seat`, each game draws one. The end gives a winner's share of 1, or a loser's of -1. With
    `progress_reward`, getting from nothing to the last ruby is worth about that much more, paid on the way.
    An action outside the mask is replaced by a random legal one, and costs 0.01.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012  as in its base
    seat: int
    _progress: float
    _progress_reward: float
    _fixed_seat: int | None
    _rivals: tuple[Seat, ...]
    _episodes: Episodes
    _renderer: Renderer

    @plain_signature
    def __init__(
        self,
        opponents: BotChoice | Sequence[BotChoice] = "easy",
        layout: LayoutChoice | None = None,
        rules: RulesChoice | None = None,
        *,
        seat: int | None = None,
        start: State | Mapping[str, Any] | None = None,
        max_rounds: int = 200,
        progress_reward: float = 0,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = Episodes([Seat(), *_bots(opponents)], layout, rules, start, max_rounds)
        self._rivals = self.game.players[1:]
        self._fixed_seat = None if seat is None else checks.number("seat", seat, 0, len(self._rivals))
        if not (isinstance(progress_reward, Real) and isfinite(progress_reward)):
            raise ValueError(f"progress_reward: expected a number, not {checks.brief(progress_reward)}")
        self._progress_reward, self._progress = float(progress_reward), 0.0
        self._renderer = Renderer(render_mode)
        self.render_mode, self.seat = self._renderer.mode, self._fixed_seat or 0
        self.action_space = spaces.Discrete(len(encoding.ACTION_NAMES))
        self.observation_space = spaces.Box(0, 1, encoding.observation(self.game.state).shape, np.float32)

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return self._episodes.game

    def action_masks(self) -> NDArray[np.int8]:
        """A 1 for each legal action, as in `info["action_mask"]`. MaskablePPO asks by this name."""
        return encoding.action_mask(self.game.state)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a game, and plays it up to the seat's first decision."""
        super().reset(seed=seed, options=options)
        drawn = int(self.np_random.integers(len(self._rivals) + 1))
        self.seat = drawn if self._fixed_seat is None else self._fixed_seat
        self._episodes.begin(seed, [*self._rivals[: self.seat], Seat(), *self._rivals[self.seat :]])
        self._episodes.play_bots()
        self._progress = _progress(self.game.state, self.seat)
        return self._seen()

    def step(self, action: object) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays one decision, and whatever follows up to the seat's next."""
        episodes, is_illegal = self._episodes, False
        episodes.play_bots()  # in case a move was made on `game`
        if not (self.game.is_over or episodes.is_truncated):
            number, mask = encoding.checked_number(action), self.action_masks()
            if is_illegal := not mask[number]:
                number = int(self.np_random.choice(np.flatnonzero(mask)))
            self.game.apply(encoding.action_of(self.game.state, number))
            episodes.play_bots()
        state, before = self.game.state, self._progress
        self._progress = _progress(state, self.seat)
        reward = final_rewards(state)[self.seat] + self._progress_reward * (self._progress - before)
        observation, info = self._seen()
        info["is_illegal"] = is_illegal
        return observation, reward + ILLEGAL_REWARD * is_illegal, state.is_over, episodes.is_truncated, info

    def render(self) -> Any:
        """`svg` gives the board, and `ansi` the board as text. `human` keeps one picture up to date."""
        return self._renderer.render(self.game)

    def close(self) -> None:
        """Lets go of the picture that `human` keeps up to date."""
        self._renderer.close()

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return encoding.observation(self.game.state, self.seat), {"action_mask": self.action_masks()}


def _bots(opponents: BotChoice | Sequence[BotChoice]) -> list[Any]:
    """Returns the opponents as `Game` takes them. A text can only be a level or a file here."""
    given = (
        list(opponents) if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents]
    )
    if len(given) + 1 not in SETUPS:
        raise ValueError(f"opponents: expected 1 to {max(SETUPS) - 1}, not {len(given)}")
    return [with_bot_prefix(each) for each in given]


def _progress(state: State, seat: int) -> float:
    """Returns a seat's share of the rubies that end the game. Its other wealth counts as parts of one."""
    me = state.players[seat]
    improvements = me.capacity - MIN_CAPACITY + len(me.tiles)
    wealth = min(me.lira, _RUBY) + 2 * (me.goods.total + len(me.cards)) + 11 * improvements
    return (me.rubies + wealth / _RUBY) / state.rubies_to_end

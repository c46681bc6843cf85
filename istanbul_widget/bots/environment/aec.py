"""PettingZoo's interface, around a `Game`."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ...drawing.picture import Picture
from ...engine import Action, State, checks
from ...game import Game
from ...game.game import LayoutChoice, Players, RulesChoice
from .. import encoding
from .episodes import RENDER_MODES, Episodes, Renderer, final_rewards


class IstanbulEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0` and so on, by their seats. Chance and any bots are played inside `step`.

    `game` is the live `Game`, and the environment follows moves that are made on it.
    Only the end is rewarded: the winners share 1 and the others share -1. After `max_rounds` the game is
    truncated, with no reward.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "istanbul_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(
        self,
        players: Players | None = None,
        layout: LayoutChoice | None = None,
        rules: RulesChoice | None = None,
        *,
        start: State | Mapping[str, Any] | None = None,
        max_rounds: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._renderer = Renderer(render_mode)
        self.render_mode = self._renderer.mode
        self._episodes = Episodes(players, layout, rules, start, max_rounds)
        self._seats = {f"player_{seat}": seat for seat, each in enumerate(self.game.players) if not each.bot}
        if not self._seats:
            raise ValueError("players: all are bots, so no seat is left for an agent")
        self.possible_agents = list(self._seats)
        self._selected, self._revision = self.possible_agents[0], self.game.revision
        shape, count = encoding.observation(self.game.state).shape, len(encoding.ACTION_NAMES)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        return self._episodes.game

    @property
    def agent_selection(self) -> str:
        self._follow_game()
        return self._selected

    @agent_selection.setter
    def agent_selection(self, agent: str) -> None:
        self._selected = agent

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """A seed gives the set-up and dice of `Game(seed=seed)`, and fixes the games that follow."""
        self._episodes.begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._revision = -1
        self._follow_game()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        self._follow_game()
        state, seat = self.game.state, self._seats[checks.choice("agent", agent, self._seats)]
        mask = encoding.action_mask(state) * np.int8(seat == state.current)
        return {"observation": encoding.observation(state, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises `ValueError`, saying why, for an action that the mask rules out."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game.apply(self.action_of(action))
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        """Lets the bots play, and catches up with the game. Once an agent has left, only `reset` does."""
        if self._revision == self.game.revision or getattr(self, "agents", None) != self.possible_agents:
            return
        self._episodes.play_bots()
        state, self._revision = self.game.state, self.game.revision
        rewards = final_rewards(state)
        for agent, seat in self._seats.items():
            self.terminations[agent], self.truncations[agent] = state.is_over, self._episodes.is_truncated
            self.rewards[agent] = self._cumulative_rewards[agent] = rewards[seat]
        due = f"player_{state.current}"
        self._selected = due if due in self._seats else self.possible_agents[0]

    def action_of(self, number: object) -> Action:
        """What a number means now."""
        return encoding.action_of(self.game.state, number)

    def number_of(self, action: Action | str) -> int:
        """The number of one legal action, such as a bot chooses, or of its notation."""
        return encoding.number_of(self.game.state, action)

    def render(self) -> Picture | str | None:
        """`svg` gives the board, and `ansi` the board as text. `human` keeps one picture up to date."""
        return self._renderer.render(self.game)

    def close(self) -> None:
        self._renderer.close()


def env(*args: Any, **options: Any) -> AECEnv:
    """The game as an AEC environment, in PettingZoo's usual guard against calls made before `reset`.

    `players`, `layout`, `rules` and `start` are as for `Game`; a bot's seat has no agent. After `max_rounds`
    (200) a game is truncated. `render_mode` is `"svg"`, `"ansi"` or `"human"`.
    """
    return OrderEnforcingWrapper(IstanbulEnv(*args, **options))

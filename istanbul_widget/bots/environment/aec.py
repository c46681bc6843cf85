"""PettingZoo's interface, around a `Game`."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ...drawing.picture import Picture
from ...engine import Action, State, checks
from ...engine.state import read_actions
from ...game import Game
from ...game.game import LayoutChoice, RulesChoice
from . import choices
from .features import features

_SEEDS = 10**9


class IstanbulEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0` and so on. Chance is played inside `step`, and `game` is the live `Game`.

    Only the end is rewarded: the winners share 1 and the others share -1. After `max_rounds` the game is
    truncated, with no reward.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "istanbul_v0",
        "render_modes": ["human", "svg", "ansi"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(
        self,
        players: int | None = None,
        layout: LayoutChoice | None = None,
        rules: RulesChoice | None = None,
        *,
        start: State | Mapping[str, Any] | None = None,
        max_rounds: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = checks.choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        self._max_rounds = checks.number("max_rounds", max_rounds, 1, 10**6)
        self._table = layout, rules, start
        self._seeds: Random | None = None  # until a seed is given, each game takes its own default
        self._display: Any = None
        self.game = Game(players, layout, 0, rules, start=start)
        if self.game.state.is_over:
            raise ValueError("start: that game is already over")
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.players))]
        shape = features(self.game.state, 0).shape
        self.action_spaces = {agent: spaces.Discrete(choices.COUNT) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (choices.COUNT,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """A seed gives the set-up and dice of `Game(seed=seed)`, and fixes the games that follow."""
        layout, rules, start = self._table
        chosen = self._seeds.randrange(_SEEDS) if seed is None and self._seeds else seed
        self.game = Game(len(self.possible_agents), layout, chosen, rules, start=start)
        if seed is not None:
            self._seeds = Random(self.game.seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.state.current]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        state = self.game.state
        seat = self.possible_agents.index(checks.choice("agent", agent, self.possible_agents))
        mask = np.zeros(choices.COUNT, np.int8)
        if seat == state.current:
            mask[[choices.number_of(state, action) for action in state.legal_actions()]] = 1
        return {"observation": features(state, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises `ValueError`, saying why, for an action that the mask rules out."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.apply(self.action_of(action))
        state = self.game.state
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, _rewards(state), strict=True))
            self._accumulate_rewards()
        elif state.round - self.game.at(0).round >= self._max_rounds:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[state.current]
        if self.render_mode == "human":
            self.render()

    def action_of(self, number: object) -> Action:
        """What a number means now."""
        if isinstance(number, np.ndarray) and number.size == 1:
            number = number.item()
        return choices.action_of(self.game.state, checks.number("action", number, 0, choices.COUNT - 1))

    def number_of(self, action: Action | str) -> int:
        """The number of one legal action, such as a bot chooses, or of its notation."""
        state = self.game.state
        actions = read_actions(state, action)
        if len(actions) != 1:
            raise ValueError(f"action: a number stands for one action, not for {len(actions)}")
        state.apply(actions[0])  # raises if it is not legal
        return choices.number_of(state, actions[0])

    def render(self) -> Picture | str | None:
        """`svg` gives the board, and `ansi` the board as text. `human` keeps one picture up to date."""
        if self.render_mode == "ansi":
            return self.game.to_text()
        if self.render_mode != "human":
            return self.game.picture()
        from IPython.display import display

        if self._display is None:
            self._display = display(self.game, display_id=True)  # type: ignore[no-untyped-call]
        else:
            self._display.update(self.game)
        return None

    def close(self) -> None:
        self._display = None


def env(*args: Any, **options: Any) -> AECEnv:
    """The game as an AEC environment, in PettingZoo's usual guard against calls made before `reset`.

    `players`, `layout`, `rules` and `start` are as for `Game`. After `max_rounds` (200) a game is truncated.
    `render_mode` is `"svg"`, `"ansi"` or `"human"`.
    """
    return OrderEnforcingWrapper(IstanbulEnv(*args, **options))


def _rewards(state: State) -> list[float]:
    winners, count = state.winners, len(state.players)
    if len(winners) == count:
        return [0.0] * count
    return [1 / len(winners) if seat in winners else -1 / (count - len(winners)) for seat in range(count)]

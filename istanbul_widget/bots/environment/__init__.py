"""The game for reinforcement learning, in PettingZoo and Gymnasium. Needs the extra `pettingzoo`."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ImportError("The environment needs the extra `pettingzoo`: pip install pettingzoo gymnasium")

import gymnasium

from .aec import IstanbulEnv, env
from .seat import SeatEnv

__all__ = ["IstanbulEnv", "SeatEnv", "env"]

gymnasium.register("Istanbul-v0", f"{__name__}:SeatEnv")

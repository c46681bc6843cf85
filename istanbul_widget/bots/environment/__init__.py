"""The game as a PettingZoo AEC environment, for reinforcement learning. Needs the extra `pettingzoo`."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ImportError("The environment needs the extra `pettingzoo`: pip install pettingzoo gymnasium")

from .aec import IstanbulEnv, env

__all__ = ["IstanbulEnv", "env"]

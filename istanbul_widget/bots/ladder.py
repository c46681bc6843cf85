"""The five opponents."""

from __future__ import annotations

from collections.abc import Generator
from random import Random

from ..engine import Action, State, checks
from ..game.thinking import concluded
from . import rule_of_thumb
from .graph import Graph, appraise
from .options import lines

LEVELS = ("random", "easy", "normal", "hard", "expert")


class Opponent:
    def __init__(self, level: str, seed: int) -> None:
        self.name = level
        self.random = Random(seed)

    def choose(self, state: State) -> Action:
        return concluded(self.think(state))

    def think(self, state: State) -> Generator[None, None, Action]:
        actions = state.legal_actions()
        if self.name == "random" or len(actions) == 1:
            return self.random.choice(actions)
        graph = Graph(state, exact=False)
        nodes = {line: graph.after(state, line) for line in lines(state)}
        yield
        appraise([graph], rule_of_thumb.judge)
        return min(nodes, key=lambda line: nodes[line].cost)[0]


def create(level: str, seed: int = 0) -> Opponent:
    """One of our bots. Raises `ValueError` for a level that is not in `LEVELS`."""
    return Opponent(checks.choice("level", level, LEVELS), seed)

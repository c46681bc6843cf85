"""A first lesson for the network: the rule of thumb, so that self-play starts with games that end."""

from random import Random

import numpy as np

from istanbul_widget.bots import features, rule_of_thumb
from istanbul_widget.bots.graph import Batch, Graph, assign_costs
from istanbul_widget.bots.network import Floats
from istanbul_widget.bots.options import arrivals
from istanbul_widget.engine.components import PLACES
from istanbul_widget.game.thinking import run_to_end

from .selfplay import TrainingGame

POSITIONS_A_TURN = 16


def samples(games: int, rng: Random) -> tuple[Floats, Floats]:
    """What the rule of thumb makes of positions good and bad, and which moves it prefers."""
    rows, targets = [], []
    for _ in range(games):
        table = TrainingGame(rng)
        while table.racing:
            graph = Graph(table.state)
            places = arrivals(table.state)
            by_place = {p: run_to_end(graph.options(places[p])) for p in places}
            run_to_end(assign_costs([graph], rule_of_thumb.REGULAR.judge))
            nodes = rng.choices(list(graph.positions.values()), k=POSITIONS_A_TURN)
            ends = [node.state for node in nodes if node.state]
            rows.append(features.encode([Batch(table.state, table.state.current, ends)]))
            targets.append(np.array([[node.cost, *[np.nan] * len(PLACES)] for node in nodes], np.float32))
            table.learn(by_place)
            table.play([node for nodes in by_place.values() for node in nodes], temperature=0.2)
        played, regrets = table.samples()
        regrets[:, 0] = np.nan
        rows += [played] * 4
        targets += [regrets] * 4
    return np.concatenate(rows), np.concatenate(targets)

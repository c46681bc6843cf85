"""Games of the network against itself, and the samples that they give.

A game goes on until every seat holds enough rubies, so that each learns how many turns it needed.
"""

from dataclasses import dataclass, field
from math import exp
from random import Random

import numpy as np
from msgspec.structs import replace

from istanbul_widget import State
from istanbul_widget.bots import features
from istanbul_widget.bots.graph import Batch, Graph, SearchNode, assign_costs
from istanbul_widget.bots.network import Floats, Network, cost_of_figures
from istanbul_widget.bots.odds import NOWHERE, ROLLS
from istanbul_widget.engine.actions.turn import next_turn
from istanbul_widget.engine.components import FOUNTAIN, PLACES
from istanbul_widget.game.thinking import run_to_end

from . import positions

TABLES = 12  # games that are played side by side, so that the network judges large batches
TRACE = 0.7  # TD's lambda
PLACES_TRIED = 3  # the most promising ones, and then one more at random
WORST_REGRET = 2.0
SCRAMBLED = 0.25
PATIENCE = 12  # turns without a ruby for each seat, after which a game is given up


@dataclass
class TurnSample:
    """A position that ended a turn, and what the seat's next turn showed about it."""

    batch: Batch
    guess: float
    targets: list[float] = field(default_factory=list)


@dataclass
class GameRecord:
    """A game up to its end by the rules: each turn's start and final position, and who won."""

    turns: list[tuple[State, State]] = field(default_factory=list)
    winners: tuple[int, ...] = ()

    @property
    def players(self) -> int:
        return len(self.turns[0][0].players)


class TrainingGame:
    """One game of self-play, with the samples that each seat's turns give."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.state = positions.start(rng)
        self.record: GameRecord | None = GameRecord()
        if rng.random() < SCRAMBLED:
            self.state, self.record = positions.random_position(self.state, rng), None
        self.steps: list[list[TurnSample]] = [[] for _ in self.state.players]
        self.racing = list(range(len(self.state.players)))
        self.idle = 0

    def learn(self, by_place: dict[int, list[SearchNode]]) -> None:
        """The best turn now is the target for the position in which the seat's last one ended."""
        if steps := self.steps[self.state.current]:
            costs = {place: min(node.cost for node in nodes) for place, nodes in by_place.items()}
            best = min(costs.values())
            regrets = {
                p: min(cost - best - cost_of_figures(self.state, p), WORST_REGRET)
                for p, cost in costs.items()
            }
            steps[-1].targets = [1 + best, *(regrets.get(place, np.nan) for place in PLACES)]

    def play(self, options: list[SearchNode], temperature: float) -> None:
        start, seat = self.state, self.state.current
        node = self._explore(options, temperature)
        while node.state is None:
            children = node.children
            node = self.rng.choices(children, node.odds)[0] if node.odds else min(children, key=_cost)
        end = self._roll_for_figures(node.state)
        self.steps[seat].append(TurnSample(Batch(start, seat, [node.state]), node.guess))
        self.idle = 0 if end.players[seat].rubies > start.players[seat].rubies else self.idle + 1
        if self.record and not self.record.winners:
            self.record.turns.append((start, end))
            self.record.winners = next_turn(end).winners
        if end.players[seat].rubies >= end.rubies_to_end:
            self.racing.remove(seat)
        if self.idle > PATIENCE * len(self.racing):
            self.racing = []
        if self.racing:
            self.state = self._next(end)

    def _explore(self, options: list[SearchNode], temperature: float) -> SearchNode:
        """Picks a cost first, so that a place with many options is not tried more often than one with few."""
        best = min(options, key=_cost)
        if self.rng.random() < 0.5:
            return best
        bands = {
            round((node.cost - best.cost) * 8): node for node in sorted(options, key=_cost, reverse=True)
        }
        weights = [exp(-band / 8 / temperature) for band in bands]
        return self.rng.choices(list(bands.values()), weights)[0]

    def _roll_for_figures(self, end: State) -> State:
        """Rolls for the figures that the turn sent away."""
        governor, smuggler, *neutrals = (sum(self.rng.choice(ROLLS)) for _ in range(5))
        missing = len(self.state.neutrals) - len(end.neutrals)
        return replace(
            end,
            governor=governor if end.governor == NOWHERE else end.governor,
            smuggler=smuggler if end.smuggler == NOWHERE else end.smuggler,
            neutrals=tuple(sorted([*end.neutrals, *neutrals[:missing]])),
        )

    def _next(self, end: State) -> State:
        seat = next((seat for seat in self.racing if seat > end.current), self.racing[0])
        if seat <= end.current and end.is_last_round:
            # Those who have finished step aside, and the rules must not end the game for the others.
            retired = {"merchant": FOUNTAIN, "rubies": end.rubies_to_end - 1, "lira": 0}
            players = [replace(p, **retired) if p.rubies >= end.rubies_to_end else p for p in end.players]
            end = replace(end, players=tuple(players))
        round_ = end.round + (seat <= end.current)
        return replace(end, current=seat, round=round_, phase="move", then=(), used=(), follow_up=None)

    def samples(self) -> tuple[Floats, Floats]:
        """Features and targets. Each later surprise is passed back, less the luck and the exploring in it."""
        learned = []
        for steps in self.steps:
            surprise = 0.0
            for step in reversed(steps):
                if step.targets:
                    step.targets[0] += TRACE * surprise
                    surprise = step.targets[0] - step.guess
                    learned.append(step)
        targets = np.array([step.targets for step in learned], np.float32)
        return features.encode([step.batch for step in learned]), targets


def _cost(node: SearchNode) -> float:
    return node.cost


class SelfPlay:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.tables = [TrainingGame(rng) for _ in range(TABLES)]

    def play(self, network: Network, turns: int, temperature: float) -> list[TrainingGame]:
        """Plays so many turns, and returns the games that ended meanwhile."""
        ended = []
        for _ in range(turns // TABLES):
            self._turn(network, temperature)
            ended += [table for table in self.tables if not table.racing]
            self.tables = [table if table.racing else TrainingGame(self.rng) for table in self.tables]
        return ended

    def _turn(self, network: Network, temperature: float) -> None:
        graphs = [Graph(table.state) for table in self.tables]
        options = []
        for graph, arrivals in zip(
            graphs, network.promising_arrivals([graph.origin for graph in graphs]), strict=True
        ):
            places, others = list(arrivals)[:PLACES_TRIED], list(arrivals)[PLACES_TRIED:]
            if others:
                places.append(others[int(len(others) * self.rng.random() ** 1.5)])
            options.append({p: run_to_end(graph.options(arrivals[p])) for p in places})
        run_to_end(assign_costs(graphs, network.judge))
        for table, by_place in zip(self.tables, options, strict=True):
            table.learn(by_place)
            table.play([node for nodes in by_place.values() for node in nodes], temperature)

"""A training run: generations of self-play and learning, which can be stopped and resumed."""

import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

from istanbul_widget import State
from istanbul_widget.bots.master.turn import HASTE
from istanbul_widget.bots.network import Floats
from istanbul_widget.engine.components import SETUPS

from .. import positions
from . import native
from .learner import Learner, Samples

GENERATIONS = 800
SAVE_EVERY = 30  # generations
GAMES = 200  # in a generation
PARTS = 4  # of a generation's games, which can be played side by side
BATCH = 768  # positions
REUSE = 3  # how often a position is learned from
MEMORY = 120  # generations
RATE = 2e-3
FIRST_HASTE = 0.3  # at first, only the turns needed can be learned
# TD's lambda, early and late: a long trace spreads values fast, and a short one adds less noise.
TRACES = (0.55, 0.1)
EARLY = 240  # generations
LAYOUTS = {"short": 40, "long": 25, "in-order": 4, "random": 31}
PLAYERS = {2: 57, 3: 14, 4: 22, 5: 7}
SCRAMBLED = 0.12  # the share of games that start from a random position
ENDINGS = 0.25  # likewise, with every seat close to its last ruby
_SOURCES = 24  # generations that one batch is drawn from


class Run:
    """All that a run needs to go on, so a pickle of it is a checkpoint."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.generation = self.positions = 0
        self.rng = np.random.default_rng(seed)
        self.learner = Learner(self.rng)
        self.memory: list[dict[int, Samples]] = []

    def advance(self, generations: int, jobs: int = 1) -> str:
        """Plays and learns for one of so many generations, and returns a line on how it went."""
        with ThreadPoolExecutor(jobs) as pool:
            native.library()
            rows, targets = map(np.concatenate, zip(*pool.map(self._play, range(PARTS)), strict=True))
        fresh = {seats: _of_size(rows, targets, seats) for seats in SETUPS}
        self.memory = [*self.memory, fresh][-min(MEMORY, 2 + self.generation // 3) :]
        counts = {seats: len(rows) for seats, (rows, _) in fresh.items()}
        count = sum(counts.values())
        rate = RATE * max(0.35, (1 + self.generation / 10) ** -0.5)
        rate *= min(1, 0.03 + 2 * (1 - self.generation / generations))
        shares = {seats: BATCH * each // count for seats, each in counts.items()}
        errors = [
            self.learner.fit([self._recall(seats, share) for seats, share in shares.items() if share], rate)
            for _ in range(round(REUSE * count / BATCH))
        ]
        self.generation += 1
        self.positions += count
        chance, turns = np.mean(errors, axis=0)
        played = f"{self.positions:,} positions, {count / GAMES:.1f} a game"
        return f"{played}; off by {chance:.2%} and {turns:.2f} turns"

    def _play(self, part: int) -> Samples:
        rng = Random(f"{self.seed}/{self.generation}/{part}")
        starts = [_start(rng) for _ in range(GAMES // PARTS)]
        haste = max(HASTE, FIRST_HASTE * 0.98**self.generation)
        trace = TRACES[self.generation >= EARLY]
        return native.play(self.learner.averages, starts, rng.getrandbits(64), haste, trace)

    def _recall(self, seats: int, count: int) -> Samples:
        """Returns positions at random, from a few of the generations in memory."""
        kept = [each[seats] for each in self.memory if len(each[seats][0])]
        parts = []
        for index in self.rng.integers(len(kept), size=_SOURCES):
            rows, targets = kept[index]
            picks = self.rng.integers(len(rows), size=-(-count // _SOURCES))
            parts.append((rows[picks], targets[picks]))
        rows, targets = map(np.concatenate, zip(*parts, strict=True))
        return rows, targets


def train(generations: int, seed: int, checkpoint: Path | None = None, jobs: int = 1) -> Run:
    """Trains up to so many generations. It goes on from `checkpoint`, and keeps that up to date."""
    run = pickle.loads(checkpoint.read_bytes()) if checkpoint and checkpoint.exists() else Run(seed)
    if run.seed != seed:
        raise ValueError(f"{checkpoint} holds a run with seed {run.seed}, not {seed}")
    while run.generation < generations:
        news = run.advance(generations, jobs)
        print(f"{run.generation}/{generations}: {news}; {time.process_time():.0f} s", flush=True)
        if checkpoint and (run.generation % SAVE_EVERY == 0 or run.generation == generations):
            unfinished = checkpoint.with_name(f"{checkpoint.name}.part")
            with unfinished.open("wb") as file:
                pickle.dump(run, file, pickle.HIGHEST_PROTOCOL)
            unfinished.replace(checkpoint)
    return run


def _start(rng: Random) -> State:
    state = positions.start(rng, LAYOUTS, PLAYERS)
    kind = rng.random()
    if kind >= SCRAMBLED + ENDINGS:
        return state
    state = positions.random_position(state, rng)
    if kind < SCRAMBLED:
        return state
    players = (replace(each, rubies=state.rubies_to_end - rng.choice((1, 1, 2))) for each in state.players)
    return replace(state, players=tuple(players))


def _of_size(rows: native.Bytes, targets: Floats, seats: int) -> Samples:
    chosen = targets[:, 0] == seats
    return rows[chosen].reshape(-1, seats, rows.shape[1]), targets[chosen].reshape(-1, seats, native.TARGET)

"""Training the network of `hard` and `expert`: imitation first, and then self-play on one core."""

import time
from random import Random

import numpy as np

from istanbul_widget.bots.network import Floats, Network

from . import imitation, odds
from .learner import Learner
from .selfplay import GameRecord, SelfPlay

HIDDEN_LAYERS = (192, 96)
GENERATIONS = 260
TURNS = 4000  # in a generation
FIRST_GAMES = 60  # in which the rule of thumb plays
FIRST_STEPS = 5000


def train(generations: int, seed: int) -> Network:
    rng = Random(seed)
    rows, targets = imitation.samples(FIRST_GAMES, rng)
    learner = Learner([rows.shape[1], *HIDDEN_LAYERS, targets.shape[1]], np.random.default_rng(seed))
    learner.fit(rows, targets, steps=FIRST_STEPS, rate=2e-3)
    games = SelfPlay(rng)
    memory: list[tuple[Floats, Floats]] = []
    records: list[GameRecord] = []
    for generation in range(generations):
        progress = generation / generations
        tables = games.play(learner.network, TURNS, temperature=0.35 - 0.25 * progress)
        rows, targets = map(np.concatenate, zip(*(table.samples() for table in tables), strict=True))
        error = np.std(learner.network.outputs(rows)[:, 0] - targets[:, 0])
        memory = [*memory, (rows, targets)][-3 - generation // 2 :]
        rows, targets = map(np.concatenate, zip(*memory, strict=True))
        learner.fit(rows, targets, steps=300 + 2 * generation, rate=1e-3 * (1 - 0.85 * progress))
        if generation >= generations // 2:
            records += [table.record for table in tables if table.record and table.record.winners]
        print(
            f"{generation + 1}/{generations}: {error:.2f} turns off, {time.process_time():.0f} s", flush=True
        )
    return Network(learner.network.layers, odds.fit(learner.network, records))

"""Train the bots' network from nothing, by self-play on one core, and write its weights."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import gc
import time
from pathlib import Path
from random import Random

import numpy as np
from training import imitation, odds
from training.learner import Learner
from training.selfplay import GameRecord, SelfPlay

from istanbul_widget.bots.network import WEIGHTS, Floats, Network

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS, help=f"of {TURNS} turns each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the package's own weights")
    arguments = parser.parse_args()
    if arguments.generations < 1:
        parser.error("--generations must be at least 1")
    if arguments.output.suffix != ".npz" or not arguments.output.parent.is_dir():
        parser.error("--output must be an .npz file in a folder that exists")
    gc.disable()  # the graphs hold no cycles, and collecting would walk them again and again
    train(arguments.generations, arguments.seed).save(arguments.output)


if __name__ == "__main__":
    main()

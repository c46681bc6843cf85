"""Train a network from nothing, by self-play, and write its weights. Master's needs a C++ compiler."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import gc
from pathlib import Path

from training import expert
from training.master import run as master

from istanbul_widget.bots import network as expert_network
from istanbul_widget.bots.master import network as master_network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?", choices=("master", "expert"), default="master")
    defaults = f"default: {master.GENERATIONS} for master, {expert.GENERATIONS} for expert"
    parser.add_argument("--generations", type=int, help=defaults)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="default: the package's own weights")
    parser.add_argument(
        "--checkpoint", type=Path, help="a file that master's run is kept in, and resumed from"
    )
    parser.add_argument(
        "--jobs", type=int, default=1, help="cores for master's self-play; the result is the same"
    )
    options = parser.parse_args()
    is_master = options.level == "master"
    output = options.output or (master_network.WEIGHTS if is_master else expert_network.WEIGHTS)
    generations = options.generations
    if generations is None:
        generations = master.GENERATIONS if is_master else expert.GENERATIONS
    if min(generations, options.jobs) < 1:
        parser.error("--generations and --jobs must be at least 1")
    if output.suffix != ".npz" or not output.parent.is_dir():
        parser.error("--output must be an .npz file in a folder that exists")
    if options.checkpoint and not options.checkpoint.parent.is_dir():
        parser.error("--checkpoint must be in a folder that exists")
    if is_master:
        run = master.train(generations, options.seed, options.checkpoint, options.jobs)
        master_network.TableNetwork(run.learner.averages).save(output)
    elif options.checkpoint or options.jobs > 1:
        parser.error("--checkpoint and --jobs are for master only")
    else:
        gc.disable()  # the graphs hold no cycles, and collecting would walk them again and again
        expert.train(generations, options.seed).save(output)


if __name__ == "__main__":
    main()

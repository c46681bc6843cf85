"""How strong the bots are: each level against the one below, and how soon the expert ends a game.

With levels named, only that table is played; with --house-rules, the expert plays `normal` under five
of them. Seats rotate, and a shared win counts for its share. With --keep, a stopped run goes on where it was.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import time
from functools import partial
from hashlib import sha256
from itertools import pairwise
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Any

import pandas as pd
from _resuming import results

from istanbul_widget import bots
from istanbul_widget.bots.identity import judge_name
from istanbul_widget.bots.rows import as_frame
from istanbul_widget.bots.schedule import Schedule, schedule
from istanbul_widget.bots.simulation import DEFAULT_ROUNDS, _play

Z = NormalDist().inv_cdf(0.975)
LADDER = [([upper, lower], 200) for lower, upper in pairwise(bots.LEVELS)]
PACE = [(["expert"] * 2, 40), (["expert"] * 4, 40)]
HOUSE_RULES = [{"toll": 5}, {"fee": 5}, {"extension_price": 12}, {"rubies_to_end": 4}, {"max_steps": 3}]


def wilson(share: float, games: int) -> tuple[float, float]:
    spread = Z * sqrt(share * (1 - share) / games + (Z / games / 2) ** 2)
    centre, scale = share + Z * Z / games / 2, 1 + Z * Z / games
    return (centre - spread) / scale, (centre + spread) / scale


def timed_game(plan: Schedule, number: int) -> tuple[list[Any], float]:
    """Returns the rows that `simulate` gives for one game, and its CPU time."""
    start = time.process_time()
    return _play(plan, number, DEFAULT_ROUNDS), time.process_time() - start


def report(levels: list[str], rows: pd.DataFrame, seconds: float) -> str:
    games = rows.drop_duplicates("game")
    parts = [f"{' v '.join(levels)}: {len(games)} games, {(~games['finished']).sum()} unfinished"]
    if len(set(levels)) > 1:
        share = rows.loc[rows["bot"] == levels[0], "points"].sum() / len(games)
        low, high = wilson(share, len(games))
        parts.append(f"{levels[0]} wins {share:.1%} ({low:.1%} to {high:.1%})")
    parts.append(f"{games['rounds'].mean():.1f} ± {Z * games['rounds'].std() / sqrt(len(games)):.1f} rounds")
    parts.append(f"{seconds / rows['rounds'].sum():.3f} s of CPU a turn")
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="a level for each seat")
    parser.add_argument("--games", type=int, help="at each table")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--layout", nargs="+", default=["short"])
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--house-rules", action="store_true", help="the aim is 32 wins in 40 under each")
    parser.add_argument("--keep", type=Path, help="a folder for the games' rows, which calibration.py reads")
    parser.add_argument("--jobs", type=int, default=1, help="cores to play on")
    options = parser.parse_args()
    tables = [(options.levels, 200)] if options.levels else LADDER + PACE
    matches = [(levels, games, options.rules) for levels, games in tables]
    if options.house_rules:
        matches = [(options.levels or ["expert", "normal"], 40, rules) for rules in HOUSE_RULES]
    for levels, games, rules in matches:
        name = f"{'-'.join(levels)}-{options.seed}"
        setting = sha256(f"{options.layout}{rules}{judge_name()}".encode()).hexdigest()[:8]
        journal = options.keep and options.keep / f"{name}-{setting}.jsonl"
        plan = schedule(levels, options.seed, options.layout, rules, None)
        played = results(partial(timed_game, plan), options.games or games, journal, options.jobs)
        rows = as_frame([row for game, _ in played for row in game])
        print(f"{rules}: {report(levels, rows, sum(seconds for _, seconds in played))}", flush=True)
        if options.keep:
            rows.to_csv(options.keep / f"{name}.csv", index=False)


if __name__ == "__main__":
    main()

"""Whether `bots.evaluate` means what it says: in each tenth, the chance given beside the share that won.

It reads games that `strength.py --keep` has played. Use a seed that `CALIBRATION` was not fitted to.
The forecasts are kept beside each file, so a stopped run goes on where it was.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
from functools import partial
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd
from _resuming import results

from istanbul_widget import bots
from istanbul_widget.bots.identity import judge_name
from istanbul_widget.bots.master.network import CALIBRATION
from istanbul_widget.bots.simulation import replay

EVERY = 3  # one turn in so many is judged; neighbouring turns would tell little more


def forecasts(records: list[str], number: int) -> list[tuple[int, float, float]]:
    """Returns the game's number, a seat's chance at the start of a turn, and its share of the win."""
    game = replay({"record": records[number]})
    starts = {(step.before.round, step.before.current): step.before for step in reversed(game.history)}
    winners = game.state.winners
    return [
        (number, chance, (seat in winners) / len(winners))
        for state in list(starts.values())[number % EVERY :: EVERY]
        for seat, chance in enumerate(bots.evaluate(state))
    ]


def tenths(frame: pd.DataFrame) -> pd.DataFrame:
    """In percent. The margin of 95% treats each game, not each position, as one observation."""
    frame = frame.assign(
        tenth=np.minimum(frame["given"] * 10, 9).astype(int), off=frame["won"] - frame["given"]
    )
    table = 100 * frame.groupby("tenth")[["given", "won", "off"]].mean()
    frame["square"] = frame["off"] - frame.groupby("tenth")["off"].transform("mean")
    by_game = frame.groupby(["tenth", "game"])["square"].sum() ** 2
    table["forecasts"] = frame.groupby("tenth").size()
    table["margin"] = 196 * by_game.groupby("tenth").sum() ** 0.5 / table["forecasts"]
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="CSV files of games between equal bots")
    parser.add_argument("--jobs", type=int, default=1, help="cores to judge on")
    options = parser.parse_args()
    for path in options.files:
        rows = pd.read_csv(path).drop_duplicates("game")
        records = rows.loc[rows["finished"], "record"].tolist()
        key = sha256(f"{records}{judge_name()}{CALIBRATION}".encode()).hexdigest()[:8]
        journal = path.with_name(f"{path.stem}-forecasts-{key}.jsonl")
        found = results(partial(forecasts, records), len(records), journal, options.jobs)
        frame = pd.DataFrame([each for game in found for each in game], columns=["game", "given", "won"])
        print(f"{path.name}: {len(records)} games")
        print(tenths(frame).round(1).to_string(), flush=True)


if __name__ == "__main__":
    main()

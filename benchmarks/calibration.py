"""Whether `bots.evaluate` means what it says: in each tenth, the chance given beside the share that won.

It reads games that `strength.py --keep` has played, none of which the model was fitted to.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from istanbul_widget import Game, bots
from istanbul_widget.bots.simulation import replay

EVERY = 3  # one turn in so many is judged; neighbouring turns would tell little more


def forecasts(game: Game, number: int) -> Iterator[tuple[int, float, float]]:
    """The game's number, a seat's chance at the start of a turn, and its share of the win."""
    states = [game.at(step) for step in range(len(game.history))]
    starts = {(state.round, state.current): state for state in reversed(states)}
    winners = game.state.winners
    for state in list(starts.values())[number % EVERY :: EVERY]:
        for seat, chance in enumerate(bots.evaluate(state)):
            yield number, chance, (seat in winners) / len(winners)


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
    rows = pd.concat([pd.read_csv(path).drop_duplicates("game") for path in parser.parse_args().files])
    games = (replay({"record": record}) for record in rows.loc[rows["finished"], "record"])
    found = [each for number, game in enumerate(games) for each in forecasts(game, number)]
    frame = pd.DataFrame(found, columns=["game", "given", "won"])
    print(f"{frame['game'].nunique()} games")
    print(tenths(frame).round(1).to_string())


if __name__ == "__main__":
    main()

"""How `master` fares against the released `expert`, which is taken from git and runs its own code.

One master sits at each table. Every deal is played from each seat, on the two named layouts in turn. Each
game is written to the folder as it ends, so a run that was stopped goes on where it was.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import importlib
import subprocess
import sys
import time
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from _resuming import results
from strength import wilson

from istanbul_widget import Game, State, bots
from istanbul_widget.bots.identity import judge_name

RELEASE = "bf49d06"
LAYOUTS = ("short", "long")
AIMS = {2: 200, 4: 100}  # games at each size of table


class TimedBot:
    """Counts a bot's CPU time. It hands the bot each state as a `reads` of its own package."""

    def __init__(self, bot: Any, reads: Any) -> None:
        self.bot, self.reads, self.seconds = bot, reads, 0.0

    def choose(self, state: State) -> str:
        own, start = self.reads.from_dict(state.to_dict()), time.process_time()
        action = self.bot.choose(own)
        self.seconds += time.process_time() - start
        return str(action)


def unpack_release(folder: Path) -> None:
    """Puts the released package in the folder, as `released`."""
    archive = folder / "released.zip"
    command = ["git", "archive", "--prefix=released/", "-o", str(archive), f"{RELEASE}:istanbul_widget"]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[1])
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def play(folder: Path, players: int, seed: int, number: int) -> dict[str, object]:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    old_bots, old_engine = map(importlib.import_module, ("released.bots", "released.engine"))
    deal, seat = divmod(number, players)
    experts = [TimedBot(old_bots.create("expert"), old_engine.State) for _ in range(players - 1)]
    master = TimedBot(bots.create("master"), State)
    layout = LAYOUTS[deal % len(LAYOUTS)]
    game = Game([*experts[:seat], master, *experts[seat:]], layout=layout, seed=seed * 10**6 + deal)
    game.play_bots()
    winners = game.state.winners
    return {
        "seat": seat,
        "layout": layout,
        "points": 1 / len(winners) if seat in winners else 0,
        "rounds": game.state.round,
        "master": master.seconds,
        "expert": sum(each.seconds for each in experts) / len(experts),
    }


def report(rows: pd.DataFrame) -> str:
    share, turns = rows["points"].mean(), rows["rounds"].sum()
    low, high = wilson(share, len(rows))
    times = ", ".join(f"{level} {rows[level].sum() / turns:.2f} s" for level in ("master", "expert"))
    wins = f"master wins {share:.1%} ({low:.1%} to {high:.1%})"
    return f"{len(rows)} games, {wins}; {rows['rounds'].mean():.1f} rounds; a turn takes {times}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the released code and the results")
    parser.add_argument("--players", type=int, nargs="+", default=list(AIMS), choices=range(2, 6))
    parser.add_argument("--games", type=int, help="at each size of table; default: 200 for two, else 100")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="cores to play on")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    unpack_release(folder)
    for players in options.players:
        path = folder / f"{judge_name().replace(' ', '-')}-{players}-{options.seed}.jsonl"
        games = options.games or AIMS.get(players, 100)
        frame = pd.DataFrame(results(partial(play, folder, players, options.seed), games, path, options.jobs))
        print(f"{players} players: {report(frame)}")
        for layout, part in frame.groupby("layout"):
            print(f"  {layout}: {report(part)}", flush=True)


if __name__ == "__main__":
    main()

"""Whether the review tells slips from noise: on the expert's own games, and with a wasted turn planted.

It reads the games that `strength.py expert expert --keep FOLDER` has played.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import time
from pathlib import Path
from random import Random

import pandas as pd

from istanbul_widget import Game, bots, review
from istanbul_widget.analysis.grading import turns_in
from istanbul_widget.analysis.verdicts import TurnJudge
from istanbul_widget.bots.judgement import BUDGET
from istanbul_widget.bots.simulation import replay
from istanbul_widget.engine.actions.turn import Move
from istanbul_widget.game.thinking import run_to_end

CLOSE = 0.15  # how far the mover's chance may lie from an even share


def with_a_wasted_turn(game: Game, rng: Random) -> Game | None:
    """The game up to a close moment, at which the mover then walks somewhere and does nothing."""
    starts = [turn[0].parent for turn in turns_in(game.tree.line)]
    even = 1 / len(game.players)
    close = [node for node in starts if abs(bots.evaluate(node.state)[node.state.current] - even) <= CLOSE]
    if not close:
        return None
    wasted = game.branch(rng.choice(close).number)
    seat = wasted.state.current
    wasted.apply(rng.choice([action for action in wasted.state.legal_actions() if type(action) is Move]))
    while wasted.state.current == seat and not wasted.state.is_over:
        legal = {action.word: action for action in reversed(wasted.state.legal_actions())}
        wasted.apply(legal.get("end") or legal.get("skip") or legal["catch"])
    return wasted


def is_found(wasted: Game) -> bool:
    turn = turns_in(wasted.tree.line)[-1]
    return run_to_end(TurnJudge(turn, [node.state for node in wasted.tree.line], BUDGET).grade(0)).is_flagged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="CSV files of games between experts")
    parser.add_argument("--reviews", type=int, default=3, help="whole games reviewed from each file")
    parser.add_argument("--planted", type=int, default=60, help="wasted turns planted in each file's games")
    options, rng = parser.parse_args(), Random(0)
    for path in options.files:
        games = [replay({"record": record}) for record in pd.read_csv(path).drop_duplicates("game")["record"]]
        start = time.process_time()
        turns = pd.concat([review(game, progress=False).turns for game in games[: options.reviews]])
        seconds = (time.process_time() - start) / len(games[: options.reviews])
        print(f"{path.name}: {turns['flagged'].sum()} of {len(turns)} turns flagged; {seconds:.0f} s a game")
        planted = [with_a_wasted_turn(games[n % len(games)], rng) for n in range(options.planted)]
        found = [is_found(game) for game in planted if game]
        print(f"{path.name}: {sum(found)} of {len(found)} wasted turns found", flush=True)


if __name__ == "__main__":
    main()

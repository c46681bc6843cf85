"""The memory that a step of a game's history takes, over whole games between easy bots."""

import argparse
import gc
import tracemalloc

from istanbul_widget import Game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = [Game(["bot:easy"] * (2 + seed % 4), seed=seed) for seed in range(parser.parse_args().games)]
    for game in games:
        game.play_bots()
    # Replays, so that what the bots allocate is not counted.
    records = [(len(game.players), game.seed, ", ".join(map(str, game.history))) for game in games]
    tracemalloc.start()
    replays = [Game(players, seed=seed) for players, seed, _ in records]
    for replay, (*_, notation) in zip(replays, records, strict=True):
        replay.apply(notation)
    gc.collect()
    size, steps = tracemalloc.get_traced_memory()[0], sum(len(replay.history) for replay in replays)
    print(f"{len(games)} games, {steps:,} steps")
    print(f"{size / steps:,.0f} bytes a step, {size / len(games) / 1000:,.0f} kB a game")


if __name__ == "__main__":
    main()

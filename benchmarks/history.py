"""What a game's history costs: a jump beside a move, loading by length, and memory for each step.

Times are this process's CPU time, and only ratios within one run are judged.
"""

import gc
import tracemalloc
from collections.abc import Callable
from random import Random
from time import process_time

from istanbul_widget import Action, Game
from istanbul_widget.record import dumps, loads

USUAL = 350  # steps in a game between competent players
REPEATS = 7


def game_of(steps: int, seed: int) -> Game:
    """Random play among those who never take a ruby goes on for as long as is needed."""
    game, rng = Game(3, seed=seed), Random(seed)
    while game.tree.tip.number < steps:
        state = game.state
        rubies = state.players[state.current].rubies
        harmless = [
            a for a in state.legal_actions() if state.apply(a).players[state.current].rubies == rubies
        ]
        game.apply(rng.choice(harmless))
    return game


def seconds(work: Callable[[], object]) -> float:
    best = float("inf")
    for _ in range(REPEATS):
        gc.collect()
        began = process_time()
        work()
        best = min(best, process_time() - began)
    return best


def jump_to_move(game: Game) -> float:
    """The time of `game.at(n)` for steps in random order, as a share of that of `game.apply`."""
    decisions: list[Action] = [step.action for step in game.history if not step.is_chance]
    targets = Random(0).choices(range(len(game.history) + 1), k=len(decisions))

    def play() -> None:
        again = game.branch(0)
        for action in decisions:
            again.apply(action)

    return seconds(lambda: [game.at(target) for target in targets]) / seconds(play)


def loading(game: Game) -> float:
    """Seconds for each step."""
    text = dumps(game)
    return seconds(lambda: loads(text)) / len(game.history)


def bytes_a_step(texts: list[str]) -> float:
    """All that loaded games keep alive, the engine's caches included."""
    gc.collect()
    tracemalloc.start()
    games = [loads(text) for text in texts]
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / sum(len(game.history) for game in games)


def main() -> None:
    games = [game_of(USUAL * times, seed=times) for times in (1, 10, 100)]
    jumps, loads_ = [jump_to_move(game) for game in games], [loading(game) for game in games]
    print(f"{'steps':>7} {'jump/move':>10} {'load, µs a step':>16} {'against the shortest':>21}")
    for game, jump, load in zip(games, jumps, loads_, strict=True):
        print(f"{len(game.history):7,} {jump:10.2f} {load * 1e6:16.1f} {load / loads_[0]:21.2f}")
    memory = bytes_a_step([dumps(game_of(USUAL, seed)) for seed in range(50)])
    print(f"memory: {memory:.0f} bytes a step")
    targets = {
        "a jump costs no more than a move": max(jumps) <= 1,
        "loading is linear": max(loads_) < 2 * loads_[0],
        "a step takes under 1 KB": memory < 1000,
    }
    if missed := [target for target, met in targets.items() if not met]:
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()

"""What grows with a user's games: opening the library, the Variations page, and an export's memory.

Times are this process's CPU time, and only ratios within one run are judged.
"""

import os
import tempfile
import tracemalloc
from pathlib import Path
from random import Random

from benchmarks.history import USUAL, game_of, seconds
from istanbul_widget import Game, play
from istanbul_widget.live.protocol import ListLines
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from istanbul_widget.record import dumps


def opening(games: int) -> float:
    """Seconds for `play()` to build the set-up screen, with so many games in the library."""
    text = dumps(game_of(USUAL, seed=1))
    with tempfile.TemporaryDirectory() as data:
        os.environ["ISTANBUL_WIDGET_DATA"] = data
        (folder := Path(data, "games")).mkdir()
        for number in range(games):
            (folder / f"20260101-120000-{number:08x}.json").write_text(text, encoding="utf-8")
        return seconds(lambda: play().close())


def with_lines(lines: int) -> Game:
    """A game with a step for each line, and one-step variations all along it."""
    game, rng = game_of(lines, seed=1), Random(1)
    forks = [node for node in game.tree.line[:-1] if not node.state.is_chance]
    untried = [(node, each) for node in forks for each in node.state.legal_actions() if not node.child(each)]
    for node, action in rng.sample(untried, lines - 1):
        node.grow(action)
    return game


def listing(lines: int) -> float:
    """Seconds for the answer that fills the Variations page."""
    viewer = play(with_lines(lines), autosave=False)._viewer
    return seconds(lambda: viewer.handle(ListLines()))


def export_peak(game: Game) -> int:
    """The most bytes that exporting holds at once."""
    tracemalloc.start()
    replay_page(replay_excerpt(game))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    few, many = opening(20), opening(2000)
    print(f"set-up screen: {few * 1e3:.1f} ms with 20 games, {many * 1e3:.1f} with 2,000 ({many / few:.2f})")
    short, long = listing(200), listing(2000)
    print(f"variations: {short * 1e3:.0f} ms for 200 lines, {long * 1e3:.0f} for 2,000 ({long / short:.1f})")
    small, large = game_of(USUAL, seed=1), game_of(3 * USUAL, seed=1)
    replay_page(replay_excerpt(small))  # so that the caches are not counted
    a_step = (export_peak(large) - export_peak(small)) / (len(large.history) - len(small.history))
    print(f"export: {a_step / 1000:.1f} KB for each further step")
    targets = {
        "2,000 games cost at most twice 20": many <= 2 * few,
        "the Variations page is linear": long <= 15 * short,
        "an export takes under 10 KB a step": a_step < 10_000,
    }
    if missed := [target for target, met in targets.items() if not met]:
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()

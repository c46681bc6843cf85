"""Changes are counted, told to watchers, and made one at a time."""

import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from istanbul_widget import Game, IllegalAction


class Board:
    def __init__(self, game):
        self.game, self.drawn = game, []
        game.watch(self.redraw)

    def redraw(self):
        self.drawn.append((self.game.revision, len(self.game.history)))


def test_each_change_raises_the_revision_and_is_told_once():
    game = Game(seed=1)
    board = Board(game)
    game.apply("move 2, leave"), game.undo(), game.redo(), game.comment(1, "Hm.")
    with pytest.raises(IllegalAction):
        game.apply("buy")
    assert board.drawn == [(1, 2), (2, 1), (3, 2), (4, 2)]


def test_a_game_does_not_keep_its_watchers_alive():
    game = Game(seed=1)
    board = weakref.ref(Board(game))
    game.apply("move 2")
    assert board() is None


def test_two_threads_leave_a_line_that_replays():
    game = Game(3, seed=1)

    def meddle(seed):
        rng, changes = Random(seed), 0
        for _ in range(1500):
            with suppress(ValueError, IndexError):  # the other thread has moved on, or ended the game
                game.undo() if rng.random() < 0.2 else game.apply(rng.choice(game.state.legal_actions()))
                changes += 1
        return changes

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor() as pool:
            changes = sum(pool.map(meddle, (1, 2)))
    finally:
        sys.setswitchinterval(interval)
    again = Game(3, seed=1)
    again.apply(", ".join(map(str, game.history)))
    assert (again.history, game.revision) == (game.history, changes)


def test_a_watcher_is_told_once_and_only_after_the_lock_is_released():
    game, told = Game(2, seed=1), []

    class Watcher:
        def look(self):
            thread = threading.Thread(target=lambda: told.append(len(game.variations)), daemon=True)
            thread.start()
            thread.join(10)

    watcher = Watcher()
    game.watch(watcher.look)
    with game.lock:
        game.apply("move 2")
        game.apply("leave")
    assert told == [1]

"""The path of a saved game works wherever a `Game` does."""

import pytest
from matplotlib.figure import Figure
from pandas.testing import assert_frame_equal

from istanbul_widget import review
from istanbul_widget.analysis import plots, tables
from istanbul_widget.teaching import lesson_from
from tests.record.games import STORED, short_game, stored


@pytest.mark.parametrize("table", [tables.steps, tables.holdings, tables.ledger])
def test_tables(table):
    game = stored()
    assert_frame_equal(table(str(STORED)), table(game))
    assert_frame_equal(table(STORED.parent.glob(STORED.name)), table([game]))
    assert_frame_equal(table({"a": STORED, "b": game}), table({"a": game, "b": game}))


@pytest.mark.parametrize("name", ["rubies", "lira", "goods", "income", "spending", "routes"])
def test_plots(name):
    def drawn(game):
        ax = getattr(plots, name)(game, *([0] if name == "routes" else []), ax=Figure().subplots())
        return [line.get_xydata().tolist() for line in ax.lines], [str(patch) for patch in ax.patches]

    assert drawn(STORED) == drawn(stored()) != ([], [])


def test_the_review_and_lessons(tmp_path):
    game, file = short_game(6), tmp_path / "game.json"
    game.save(file)
    assert lesson_from(file, goal={}) == lesson_from(game, goal={})
    assert_frame_equal(*(review(each, budget=0, progress=False).turns for each in (file, game)))

"""A default seed cannot be searched for, and stays exact wherever it is written."""

import pandas as pd

from istanbul_widget import Game
from istanbul_widget.analysis import tables
from istanbul_widget.record import dumps, loads


def test_each_of_62_bits_varies_and_all_seeds_fit_int64():
    seeds = [Game().seed for _ in range(100)]
    assert all(2**62 <= seed < 2**63 for seed in seeds)
    assert all(len({seed >> bit & 1 for seed in seeds}) == 2 for bit in range(62))


def test_the_largest_seed_is_exact_in_a_file_a_table_and_a_csv(tmp_path):
    game = Game(seed=2**63 - 25)
    game.apply("move 2, leave, fill, end")
    assert loads(dumps(game)).seed == game.seed
    for table in (game.steps(), game.holdings(), pd.concat([Game().steps(), game.ledger()])):
        tables.write_csv(table, tmp_path / "table.csv")
        assert set(table.game) == set(pd.read_csv(tmp_path / "table.csv").game) == {game.seed}

import csv

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from istanbul_widget import Game
from istanbul_widget.analysis import tables
from tests.record.games import short_game, stored, wander

every_table = pytest.mark.parametrize("table", [tables.steps, tables.holdings, tables.ledger])


@settings(max_examples=20)
@given(st.integers(2, 5), st.sampled_from(["standard", "guide"]), st.integers(0, 10**6), st.booleans())
def test_the_ledger_sums_to_the_final_holdings(players, rules, seed, near_the_end):
    position = Game(players, "random", seed, rules).state.to_dict()
    if near_the_end:
        for player, tile in zip(position["players"], ["red", "green", "yellow", "blue", "red"], strict=False):
            player.update(lira=60, rubies=5 if players == 2 else 4, tiles=[tile])
            del player["stack"]
    game = wander(Game(start=position, seed=seed), 400, seed)
    book = game.ledger()
    assert (book["amount"] != 0).all()
    for seat, me in enumerate(game.state.players):
        own = book[book["seat"] == seat]
        sums = own.groupby("item", observed=False)["amount"].sum().to_dict()
        assert sums == {"lira": me.lira, **me.goods._asdict(), "card": len(me.cards), "ruby": me.rubies}
        cards = own.groupby("card", observed=False)["amount"].sum().to_dict()
        assert cards == {card: me.cards.count(card) for card in cards}


def test_where_did_my_lira_go():
    spent = stored().ledger().query("player == '花子' and item == 'lira' and amount < 0")
    sums = spent.groupby("cause", observed=True).amount.sum().to_dict()
    assert sums == {"gemstone_dealer": -75, "toll": -2, "governor": -2, "smuggler": -4}


def test_steps_and_holdings_of_a_turn_and_a_half():
    game = Game(["Ayşe", "Can"], seed=7)
    game.apply("move 2, leave, fill, end, move 12, leave, send 3, fill")
    game.comment(1, "A start")
    steps = game.steps()
    assert steps.iloc[0].tolist() == [7, 1, 1, 1, 0, "Ayşe", "move 2", "move", "move", False, 2, "A start"]
    assert steps["turn"].tolist() == [1] * 4 + [2] * 4
    assert steps["place"].tolist() == [2, 2, 2, 2, 12, 12, 12, 3]
    assert game.holdings()[["turn", "step", "player", "fabric", "spice", "stack"]].to_numpy().tolist() == [
        [0, 0, "Ayşe", 0, 0, 4],
        [0, 0, "Can", 0, 0, 4],
        [1, 4, "Ayşe", 2, 0, 3],
        [1, 4, "Can", 0, 0, 4],
        [2, 8, "Ayşe", 2, 0, 3],
        [2, 8, "Can", 0, 2, 3],
    ]


@every_table
def test_tables_of_many_games_concatenate_and_keep_their_dtypes(table):
    games = [stored(), short_game(players=5, seed=8), Game(2, seed=9)]
    joined = pd.concat(map(table, games), ignore_index=True)
    assert joined.dtypes.equals(table(games[0]).dtypes)
    assert joined.select_dtypes(exclude=["int64", "bool", "string", "category"]).columns.empty
    pd.testing.assert_frame_equal(joined, table({game.seed: game for game in games}))
    assert table(iter(games[:2]))["game"].unique().tolist() == [0, 1]
    assert table([]).dtypes.equals(joined.dtypes)


@every_table
def test_only_games_make_tables(table):
    with pytest.raises(ValueError, match="expected a Game"):
        table([7])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(1)", "\t=1", " ＝1"])
def test_csv_keeps_a_name_text_in_cells_headers_and_the_index(name, tmp_path):
    book = Game([name, '花,"子"'], seed=7).ledger().query("item == 'lira'").assign(amount=[-2, 3])

    def written(frame):
        tables.write_csv(frame, tmp_path / "table.csv")
        with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    expected = [["player", "amount"], [f"'{name}", "-2"], ['花,"子"', "3"]]
    assert written(book[["player", "amount"]]) == expected
    assert written(book.set_index("player")["amount"]) == expected
    assert f"'{name}" in written(book.pivot_table(index="step", columns="player", values="amount"))[0]
    assert f"'{name}" in written(book.pivot_table(index="step", columns="player", values=["amount"]))[1]
    assert [f"'{name}", "-2"] in written(book.groupby("player")["amount"].sum().rename_axis(None))

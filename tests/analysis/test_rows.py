"""The rows of a simulation join to the tables, and mean the same after a CSV file."""

import re
from io import StringIO

import pandas as pd
import pytest

from istanbul_widget import simulate
from istanbul_widget.analysis import tables
from istanbul_widget.analysis.summary import summarize, win_rates
from istanbul_widget.bots.simulation import replay

NEAR_THE_END = {"players": [{"rubies": 4, "lira": 30, "merchant": 9}] * 3}


class Idler:
    def __init__(self, name):
        self.name = name

    def choose(self, state):
        return state.legal_actions()[0]


def run(*names, seed=0):
    rows = simulate(["easy", *map(Idler, names)], 3, seed, start=NEAR_THE_END, max_rounds=3, progress=False)
    assert rows.won.any()
    return rows


@pytest.fixture(scope="module")
def rows():
    """The first game is made a shared win, and the last unfinished."""
    rows = run("花子", "a, b")
    rows.loc[rows.game == 0, ["points", "won", "shared"]] = 1 / 3, True, True
    rows.loc[rows.game == 2, ["points", "won", "finished"]] = 0.0, False, False
    return rows


@pytest.mark.parametrize("table", [tables.steps, tables.holdings, tables.ledger])
def test_a_table_keeps_game_seat_and_bot(table, rows):
    later = rows[rows.game > 0].iloc[::-1]
    made = table(later)
    assert len(made.merge(later, on=["game", "seat", "bot"])) == len(made)
    assert made.dtypes[["game", "seat", "bot"]].equals(rows.dtypes[["game", "seat", "bot"]])
    pd.testing.assert_frame_equal(made.drop(columns="bot"), table({n: replay(rows, n) for n in (2, 1)}))
    assert table(rows[:0]).dtypes.equals(made.dtypes)


def test_the_ledger_sums_to_each_rows_lira(rows):
    sums = tables.ledger(rows).query("item == 'lira'").groupby(["game", "seat", "bot"]).amount.sum()
    assert sums.to_dict() == rows.set_index(["game", "seat", "bot"]).lira.to_dict()


def test_some_seats_rows_give_whole_games_and_a_new_name_is_kept(rows):
    whole = tables.holdings(rows)
    pd.testing.assert_frame_equal(tables.holdings(rows[rows.bot == "easy"]), whole)
    pd.testing.assert_frame_equal(tables.holdings(rows.set_index(["game", "seat"])), whole)
    pd.testing.assert_frame_equal(tables.holdings(rows.iloc[1]), whole[whole.game == 0])
    assert set(tables.holdings(rows.replace({"bot": {"easy": "ours"}})).bot) == {"ours", "花子", "a, b"}


def test_joined_runs_must_be_numbered_apart_as_the_error_says(rows):
    joined = pd.concat([rows, run("x", "y", seed=1)])
    with pytest.raises(ValueError, match="game 0 stands for different games") as error:
        tables.ledger(joined)
    mended = eval(str(error.value).partition("anew with ")[2], {"rows": joined})
    assert tables.ledger(mended).game.nunique() == 6


def read(text, **options):
    return pd.read_csv(StringIO(text), **options)


def with_truths(rows, true, false):
    words = {name: rows[name].map({True: true, False: false}) for name in ("won", "shared", "finished")}
    return rows.assign(**words)


def by_write_csv(rows, folder):
    tables.write_csv(rows, folder / "rows.csv")
    return pd.read_csv(folder / "rows.csv")


FILES = {
    "pandas": lambda rows: read(rows.to_csv()),
    "as text": lambda rows: read(rows.to_csv(), dtype=str),
    "nullable": lambda rows: read(rows.to_csv(), dtype_backend="numpy_nullable"),
    "game as the index": lambda rows: read(rows.to_csv(index=False), index_col=0),
    "Excel": lambda rows: read(
        with_truths(rows, "TRUE", "FALSE")
        .assign(seed=rows.seed.map("{:.5E}".format))
        .to_csv(float_format="%.9g")
    ),
    "ones and zeros": lambda rows: read(with_truths(rows, 1, 0).to_csv()),
    "German": lambda rows: read(with_truths(rows, "WAHR", "FALSCH").to_csv(sep=";", decimal=","), sep=";"),
    "Turkish": lambda rows: read(with_truths(rows, "DOĞRU", "YANLIŞ").to_csv(sep=";", decimal=","), sep=";"),
    "empty rows": lambda rows: read(rows.to_csv(index=False) + ("," * (rows.shape[1] - 1) + "\r\n") * 2),
    "padded": lambda rows: read(rows.assign(bot=" " + rows.bot).to_csv()),
    "other headers": lambda rows: read(rows.rename(columns=lambda name: f"{name.title()} ").to_csv()),
}


def assert_same(again, rows):
    summary, expected = summarize(again), summarize(rows)
    assert repr(summary) == repr(expected)
    pd.testing.assert_frame_equal(summary.by_bot, expected.by_bot)
    pd.testing.assert_frame_equal(summary.by_seat, expected.by_seat)
    pd.testing.assert_frame_equal(tables.holdings(again), tables.holdings(rows))
    assert replay(again, 1).history == replay(rows, 1).history


@pytest.mark.parametrize("through", FILES.values(), ids=FILES)
def test_rows_from_a_file_give_the_same_summary_and_tables(through, rows):
    assert (summarize(rows).shared, summarize(rows).unfinished) == (1, 1)
    assert_same(through(rows), rows)


@pytest.mark.parametrize("file", ["rows.csv", "rows.csv.gz"])
@pytest.mark.parametrize("form", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "encoding": "utf-8-sig"}])
def test_read_csv_finds_the_separator(form, file, rows, tmp_path):
    with_truths(rows, "WAHR", "FALSCH").to_csv(tmp_path / file, index=False, **form)
    pd.testing.assert_frame_equal(tables.read_csv(tmp_path / file), rows, check_dtype=False)
    rows[["lira"]].to_csv(tmp_path / file, index=False, **form)
    pd.testing.assert_frame_equal(tables.read_csv(tmp_path / file), rows[["lira"]])


def test_the_name_of_a_csv_file_is_not_taken_for_a_saved_game():
    with pytest.raises(ValueError, match=r"tables\.read_csv"):
        tables.ledger("rows.csv")


@pytest.mark.parametrize("names", [("None", "NA"), ("=1+1", "'tis"), ("007", "1e3")])
def test_names_that_a_file_spoils_come_back(names, tmp_path):
    rows = run(*names)
    for part in (rows, rows[rows.bot != "easy"]):
        assert_same(read(part.to_csv()), part)
        assert_same(by_write_csv(part, tmp_path), part)


def test_numbers_that_were_put_in_place_of_names_stay(rows):
    assert win_rates(rows.assign(bot=rows.seat * 10)).index.tolist() == [0, 10, 20]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: read(rows.to_csv(sep=";", columns=["game", "seat"])), "read the file with sep=';'"),
        (
            lambda rows: rows.assign(points=rows.points.mask(rows.index == 4)),
            "row 4 has nothing as its points",
        ),
        (lambda rows: rows.assign(points=rows.points * 1000), "points must lie between 0 and 1"),
        (lambda rows: rows.assign(finished="maybe"), "row 0 has 'maybe' as its finished"),
        (lambda rows: rows.assign(bot=None).drop(columns="record"), "keep_default_na=False"),
        (lambda rows: "rows.csv", "pandas.read_csv"),
    ],
)
def test_rows_that_cannot_be_read_name_the_cause(spoil, cause, rows):
    with pytest.raises(ValueError, match=re.escape(cause)):
        summarize(spoil(rows))

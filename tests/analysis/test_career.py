"""One player's games taken together agree with each game's own review and ledger."""

import os
from functools import cache

import pytest
from matplotlib.figure import Figure

from istanbul_widget import Game, career, library, review
from istanbul_widget.analysis.verdicts import TurnJudge
from istanbul_widget.record.library import user_library
from tests.careers import finished

QUICK = {"budget": 0, "progress": False}


def games():
    return [finished(1), finished(2, " AYŞE", 1), finished(3, "Ken"), finished(4)]


@cache
def mine():
    return career(games(), **QUICK)


def test_the_person_in_most_games_is_found_in_any_seat_and_spelling():
    assert (mine().player, list(mine().games.seat)) == ("Ayşe", [0, 1, 0])
    assert len(career(games(), player="ｋｅｎ", **QUICK).games) == 1
    with pytest.raises(ValueError, match="'Zoe' is in none of these games, which have 'Ayşe'"):
        career(games(), player="Zoe")


def test_every_figure_is_that_of_the_games_own_review_and_ledger():
    own = [game for game in games() if "Ken" not in game.names]
    for (number, row), game in zip(mine().games.iterrows(), own, strict=True):
        turns = review(game, seat=row.seat, **QUICK).turns
        assert (row.won, row.turns) == (row.seat in game.winners, len(turns))
        assert (row.loss_per_turn, row.luck) == pytest.approx((turns.loss.mean(), turns.luck.sum()))
        slips = mine().mistakes.query(f"game == {number}")
        assert list(slips.kind) == list(turns.kind[turns.flagged])
        for slip in slips.itertuples():
            game.at(slip.step).apply(slip.better)
        earned = game.ledger().query(f"item == 'ruby' and seat == {row.seat}")
        assert list(mine().rubies.query(f"game == {number}").source) == list(earned.cause)
    habits, slips = mine().habits, mine().mistakes
    assert len(slips) > 2
    assert habits.times.to_dict() == slips.kind.astype(str).value_counts().to_dict()
    assert habits.loss_per_game.sum() == pytest.approx(slips.loss.sum() / 3)
    assert habits.loss_per_game.is_monotonic_decreasing


def test_the_library_gives_its_finished_games_by_date_and_judges_each_once(monkeypatch):
    unfinished, retried = Game(["Ayşe", "bot:easy"]), finished(2)
    unfinished.apply("move 2")
    retried.apply("move 12, end", at=0)
    for game in (finished(1), unfinished, retried):
        user_library().save(game)
    newest = library().path[0]
    os.utime(newest, (1, 1))
    first = career(**QUICK).games
    assert (len(first), first.path[0], list(first["rank"].notna())) == (2, newest, [True, True])
    monkeypatch.delattr(TurnJudge, "grade")
    assert career(**QUICK).games.equals(first)
    assert career(library().query("finished"), **QUICK).games.path.tolist() == [first.path[1]]


def test_a_folder_and_an_unfinished_game_are_taken(tmp_path):
    finished(1).branch(6).save(tmp_path / "begun.json")
    assert career(tmp_path, **QUICK).games.won.isna().tolist() == [True]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "no finished game"),
        ([], "there are none"),
        (3, "expected a Game"),
        ([Game(["bot:easy"] * 2)], "only bots"),
    ],
)
def test_what_gives_no_games_or_no_player_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        career(given)


def test_the_plots_draw_the_tables_figures():
    def drawn(what):
        return mine().plot(what, ax=Figure().subplots())

    for what, column in (("loss", "loss_per_turn"), ("luck", "luck")):
        bars = sorted(drawn(what).patches, key=lambda bar: bar.get_x())
        assert [bar.get_height() for bar in bars] == pytest.approx(list(mine().games[column]))
    assert list(drawn("results").lines[0].get_ydata()) == list(mine().games.won.cumsum())
    assert [bar.get_width() for bar in drawn("habits").patches] == list(mine().habits.loss_per_game)
    per_game = mine().games.groupby("won").rubies.mean().sum()
    assert sum(bar.get_width() for bar in drawn("rubies").patches) == pytest.approx(per_game)


def test_a_name_stays_text_in_the_output():
    shown = career([finished(1, "<b>x</b>")], lang="ja", **QUICK)._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in shown

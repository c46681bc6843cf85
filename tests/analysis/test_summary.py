import pandas as pd
import pytest
from matplotlib.figure import Figure

from istanbul_widget.analysis.summary import summarize, win_rates


def rows(*points, bots=("a", "b"), seed=0):
    """Two-player games from the first bot's points; `None` is an unfinished one."""
    return pd.DataFrame(
        {
            "game": game,
            "seat": (game + index) % 2,
            "bot": bot,
            "points": 0 if own is None else abs(index - own),
            "rubies": 5 - index,
            "rounds": 99 if own is None else 20,
            "shared": own == 0.5,
            "finished": own is not None,
            "seed": seed,
        }
        for game, own in enumerate(points)
        for index, bot in enumerate(bots)
    )


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)]
)
def test_intervals_are_wilsons(wins, games, low, high):
    rates = win_rates(rows(*[1] * wins, *[0] * (games - wins)))
    assert rates.loc["a"].tolist() == pytest.approx([games, wins / games, low, high, 5], abs=1e-4)


def test_shared_wins_are_split_and_nobody_wins_an_unfinished_game():
    summary = summarize(rows(1, 0.5, None, 0, 0))
    assert summary.by_bot["win_rate"].to_dict() == {"b": 0.5, "a": 0.3}
    assert summary.by_seat["win_rate"].to_dict() == {0: 0.5, 1: 0.3}
    assert repr(summary).startswith("Games: 5, 20.0 rounds on average. Shared wins: 1. Unfinished: 1.")


def test_a_bot_in_two_seats_counts_each_game_once():
    assert win_rates(rows(1, 0, 1, bots="aa")).loc["a", ["games", "win_rate"]].tolist() == [3, 0.5]


def test_runs_can_be_joined_and_grouped_by_any_columns():
    joined = pd.concat([rows(1, 1), rows(0, 1, seed=1)])
    assert summarize(joined).games == 4
    assert win_rates(joined, ["seed", "bot"])["win_rate"].tolist() == [1, 0, 0.5, 0.5]


def test_names_stay_text_in_the_table_and_the_plot():
    summary = summarize(rows(1, 1, 1, 0, bots=("<b>", r"$\oops$")))
    assert "&lt;b&gt;" in summary._repr_html_()
    assert "<b>" not in summary._repr_html_()
    for by, widths in {"bot": [0.75, 0.25], "seat": [0.75, 0.25]}.items():
        ax = summary.plot(by, ax=Figure().subplots())
        ax.figure.draw_without_rendering()
        assert [bar.get_width() for bar in ax.patches] == widths


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((rows(1)[:0],), "no games"), ((rows(1), 95), "confidence"), ((rows(1)[["game"]],), "missing: seat")],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        summarize(*arguments)

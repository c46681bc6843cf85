import io
from functools import partial

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from istanbul_widget import Game
from istanbul_widget.analysis import chart, plots
from tests.record.games import stored

PLOTS = [
    plots.rubies,
    plots.lira,
    plots.goods,
    partial(plots.goods, seat=0),
    plots.income,
    plots.spending,
    partial(plots.routes, seat=0),
]
pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as for a letter that no font has


def axes():
    return Figure().subplots()


def svg(ax):
    with mpl.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(text := io.StringIO(), format="svg")
    return text.getvalue()


@pytest.mark.parametrize("plot", PLOTS)
def test_names_stay_text_even_before_the_first_move(plot):
    ax = axes()
    assert plot(Game([r"_$\oops{$ <b>", "B\x00"], seed=1), ax=ax) is ax
    assert r"_$\oops{$ &lt;b&gt;" in svg(ax)


@pytest.mark.skipif(chart.cjk_font() is None, reason="no CJK font is installed")
@pytest.mark.parametrize(
    ("plot", "word"), [(plots.income, "大市場"), (PLOTS[-1], "移動経路"), (plots.lira, "初級ボット")]
)
def test_japanese_labels_have_their_letters(plot, word):
    assert word in svg(plot(stored(), ax=axes(), lang="ja"))


def test_without_a_cjk_font_the_labels_are_english(monkeypatch):
    monkeypatch.setattr(chart, "cjk_font", lambda: None)
    with pytest.warns(UserWarning, match="Noto Sans CJK JP"):
        assert plots.lira(Game(), ax=axes(), lang="ja").get_title() == "Lira in hand"


def test_lines_end_on_the_final_holdings():
    lines = plots.lira(stored(), ax=axes()).lines
    assert [tuple(line.get_xydata()[-1]) for line in lines] == [(21, 26), (21, 4), (21, 16)]


def test_income_less_spending_is_what_was_added_to_the_purse():
    income, spending = (
        [sum(bar.get_width() for bar in bars) for bars in plot(stored(), ax=axes()).containers]
        for plot in (plots.income, plots.spending)
    )
    assert [a - b for a, b in zip(income, spending, strict=True)] == [26 - 2, 4 - 3, 16 - 4]


def test_routes_count_each_arrival():
    ax = plots.routes(stored(), 0, ax=axes())
    assert sum(int(text.get_text()) for text in ax.texts if text.get_text().isdigit()) == 21


@pytest.mark.parametrize("options", [{"seat": 2}, {"seat": 0, "lang": "tr"}, {"seat": 0, "ax": "left"}])
def test_bad_arguments_are_named(options):
    with pytest.raises(ValueError, match=f"^{list(options)[-1]}: "):
        plots.routes(Game(), **options)


@pytest.mark.parametrize("plot", [plots.rubies, plots.lira, plots.goods, plots.income, plots.spending])
@pytest.mark.parametrize("names", [["_A", "می\u200cخواهم"], ["👩\u200d🚀", "B"]])
def test_the_legend_can_be_made_again_with_whole_names(plot, names):
    legend = plot(Game(names, seed=1), ax=axes()).legend(loc="lower right")
    assert [text.get_text().lstrip("\u200b") for text in legend.get_texts()] == names


@pytest.mark.skipif(chart.cjk_font() is None, reason="no CJK font is installed")
def test_a_legend_made_again_keeps_its_japanese_font():
    ax = plots.rubies(stored(), ax=axes(), lang="ja")
    ax.legend(loc="lower right", fontsize=8)
    assert "初級ボット" in svg(ax)


@pytest.mark.parametrize("rounds", [(5, 10), [5, 10], range(5, 11)])
def test_lines_run_from_the_start_of_the_first_round_to_the_end_of_the_last(rounds):
    game = stored()
    for seat, line in enumerate(plots.goods(game, rounds=rounds, ax=axes()).lines):
        ends = [[number - 1, game.at(round=number).players[seat].goods.total] for number in (5, 11)]
        assert line.get_xydata()[[0, -1]].tolist() == ends


def test_sums_and_routes_count_only_their_rounds():
    game = stored()
    income, spending = (
        [sum(bar.get_width() for bar in bars) for bars in plot(game, rounds=(5, 10), ax=axes()).containers]
        for plot in (plots.income, plots.spending)
    )
    for seat, (was, now) in enumerate(zip(game.at(round=5).players, game.at(round=11).players, strict=True)):
        assert income[seat] - spending[seat] == now.lira - was.lira
    ax = plots.routes(game, 0, rounds=(20, None), ax=axes())
    assert sum(int(text.get_text()) for text in ax.texts if text.get_text().isdigit()) == 2
    assert ax.get_title().endswith("rounds 20 to 21")


@pytest.mark.parametrize("rounds", [(10, 5), (30, 40), "5", (1, 2, 3), range(1, 9, 2), True, -1])
def test_bad_rounds_are_refused(rounds):
    with pytest.raises(ValueError, match=r"^rounds: "):
        plots.lira(stored(), rounds=rounds, ax=axes())

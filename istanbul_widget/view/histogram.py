"""A trial's rolls as bars, and once the answer is out, the exact figures that they approach."""

from fractions import Fraction

from ..engine.components import PLACES
from ..locales import say
from ..teaching.experiment import MAX_ROLLS, Experiment, Odds, Tally
from ..teaching.figures import decimal, fixed, percent
from ..teaching.lesson import Event, in_language
from ..teaching.quiz import Asking
from .parts import ViewPart


class Bar(ViewPart):
    """`place` is where it stands on the board, or 0. `counts` marks those that the question is about."""

    label: str
    place: int = 0
    counts: bool = False


class Heights(ViewPart):
    """A figure for each bar, as a number and as it is written, and the one that the question asks for."""

    values: list[float]
    texts: list[str]
    summary: str = ""


class RollsSoFar(ViewPart):
    title: str
    dice: list[int]
    heights: Heights


class HistogramView(ViewPart):
    """`frames` shows how the last batch of rolls came in, and ends with all of them."""

    title: str
    axis: str
    rolls: int
    is_full: bool
    bars: list[Bar]
    frames: list[RollsSoFar]
    exact: Heights | None = None


def histogram(asking: Asking, experiment: Experiment, lang: str) -> HistogramView:
    chart = (_Comparison if experiment.odds.compares else _Distribution)(asking, experiment.odds, lang)
    frames = [
        RollsSoFar(say(lang, "questions.rolls", count=each.rolls), list(each.dice), chart.rolled(each))
        for each in experiment.frames
    ]
    return HistogramView(
        title=chart.title,
        axis=chart.axis,
        rolls=experiment.rolls,
        is_full=experiment.rolls >= MAX_ROLLS,
        bars=chart.bars,
        frames=frames,
        exact=chart.exact() if asking.is_settled else None,
    )


class _Distribution:
    """A bar for each amount: its share of the rolls."""

    def __init__(self, asking: Asking, odds: Odds, lang: str) -> None:
        question, self._lang = asking.question, lang
        self._prospect, self._answer = odds.prospects[0], question.answer
        self._chances = self._prospect.distribution()
        self._asks_mean = asking.problem.asks_mean
        is_on_board = odds.measure in ("governor", "smuggler") or (question.kind, odds.measure) == (
            "place",
            "total",
        )
        self._amounts = list(PLACES if is_on_board else self._chances)
        self.title, self.axis = (
            say(lang, "questions.chart.shares"),
            say(lang, f"questions.axis.{odds.measure}"),
        )
        self.bars = [Bar(decimal(each), each * is_on_board, self._counts(each)) for each in self._amounts]

    def rolled(self, tally: Tally) -> Heights:
        return self._heights([tally.share(each) for each in self._amounts], tally.mean())

    def exact(self) -> Heights:
        shares = [self._chances.get(each, Fraction(0)) for each in self._amounts]
        return self._heights(shares, self._prospect.mean)

    def _counts(self, amount: int) -> bool:
        return isinstance(self._answer, Event) and self._answer.covers(amount)

    def _heights(self, shares: list[Fraction], mean: Fraction) -> Heights:
        heights = Heights(
            [round(float(each), 4) for each in shares], [f"{fixed(100 * each, 0)}%" for each in shares]
        )
        if isinstance(self._answer, Event):
            counted = (share for share, bar in zip(shares, self.bars, strict=True) if bar.counts)
            heights.summary = percent(sum(counted, Fraction(0)))
        elif self._asks_mean:
            heights.summary = say(self._lang, "questions.chart.mean", mean=decimal(mean))
        return heights


class _Comparison:
    """A bar for each line of play: what it brings on average."""

    def __init__(self, asking: Asking, odds: Odds, lang: str) -> None:
        self._odds = odds
        self.title = say(lang, "questions.chart.means", what=say(lang, f"questions.measure.{odds.measure}"))
        self.axis = say(lang, "questions.axis.choice")
        if asking.question.kind == "place":
            self.bars = [Bar(str(place), place) for place in odds.places if place]
        else:
            self.bars = [Bar(in_language(choice, lang)) for choice in asking.question.choices]

    def rolled(self, tally: Tally) -> Heights:
        return self._heights([tally.mean(line) for line in range(len(self.bars))])

    def exact(self) -> Heights:
        return self._heights([prospect.mean for prospect in self._odds.prospects])

    def _heights(self, means: list[Fraction]) -> Heights:
        return Heights([round(float(each), 4) for each in means], [fixed(each, 2) for each in means])

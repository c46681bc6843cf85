"""Who is stuck where: a row for each learner, and a column for each lesson that somebody has begun."""

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ...analysis.chart import Chart, as_label
from ...locales import say
from .gradebook import Gradebook
from .reports import Work

MOST_LESSONS = 36  # more columns would not be readable in a notebook

_CELL = (0.27, 0.235)  # inches
_UNTOUCHED, _STUCK = (0.95, 0.95, 0.95), (0.72, 0.16, 0.10)
_SOLVED, _STRUGGLED, _AT_WORK = (0.74, 0.88, 0.80), (0.98, 0.82, 0.45), (0.78, 0.86, 0.97)
_STRUGGLE = 3  # wrong answers and hints


def lessons_shown(book: Gradebook) -> tuple[list[str], int]:
    """The lessons that are begun, or those of them that gave most trouble; and how many are begun."""
    work = {lesson: [each.work[lesson] for each in book.learners] for lesson in book.titles}
    begun = [lesson for lesson in book.titles if any(each.is_begun for each in work[lesson])]

    def trouble(lesson: str) -> tuple[int, int]:
        return sum(each.is_stuck for each in work[lesson]), sum(each.trouble for each in work[lesson])

    worst = set(sorted(begun, key=trouble, reverse=True)[:MOST_LESSONS])
    return [lesson for lesson in begun if lesson in worst] or list(book.titles)[:MOST_LESSONS], len(begun)


def size_of(book: Gradebook) -> tuple[float, float]:
    """The figure's inches, so that a cell has the same size in any class."""
    columns, rows = len(lessons_shown(book)[0]), len(book.learners)
    return max(7.5, 3 + _CELL[0] * columns), 2.6 + _CELL[1] * rows


def plot(book: Gradebook, ax: Axes | None, lang: str) -> Axes:
    chart = Chart(ax, lang, size_of(book))
    ax, lang, (lessons, begun) = chart.ax, chart.lang, lessons_shown(book)
    grid = [[learner.work[lesson] for lesson in lessons] for learner in book.learners]
    title = "some" if begun > len(lessons) else "all"
    chart.label(say(lang, f"classroom.plot.{title}", shown=len(lessons), begun=begun))
    if not (grid and lessons):
        ax.set_axis_off()
        return ax
    ax.pcolormesh([[_colour(work) for work in row] for row in grid], edgecolors="white", linewidth=1)
    for y, row in enumerate(grid):
        for x, work in enumerate(row):
            _mark(ax, x + 0.5, y + 0.5, work)
    stuck = [sum(work.is_stuck for work in column) for column in zip(*grid, strict=True)]
    titles = [as_label(book.titles[lesson]) for lesson in lessons]
    ax.set_xticks(
        [x + 0.5 for x in range(len(lessons))], titles, rotation=45, ha="right", rotation_mode="anchor"
    )
    ax.set_yticks([y + 0.5 for y in range(len(grid))], [as_label(each.name) for each in book.learners])
    ax.set_ylim(len(grid), -1)
    for x, count in enumerate(stuck):
        if count:
            ax.text(x + 0.5, -0.45, str(count), ha="center", va="center", color=_STUCK, weight="bold", size=9)
    heading = say(lang, "classroom.plot.stuck_count")
    ax.text(-0.1, -0.45, heading, ha="right", va="center", color=_STUCK, size=9, family=chart.fonts)
    ax.tick_params(length=0, labelsize=9)
    ax.spines[:].set_visible(False)
    _add_legend(chart)
    return ax


def _colour(work: Work) -> tuple[float, float, float]:
    if not work.stars:
        return _STUCK if work.is_stuck else _AT_WORK if work.is_begun else _UNTOUCHED
    return _STRUGGLED if work.trouble >= _STRUGGLE else _SOLVED


def _mark(ax: Axes, x: float, y: float, work: Work) -> None:
    """Writes in the cell what its colour says, too."""
    if work.is_stuck:
        text = f"\N{MULTIPLICATION SIGN}{min(work.trouble, 99) or ''}"
        ax.text(x, y, text, ha="center", va="center", size=8, color="white", weight="bold")
    elif work.is_begun:
        text = f"{work.stars}{'!' * (work.trouble >= _STRUGGLE)}" if work.stars else "…"
        ax.text(x, y, text, ha="center", va="center", size=8, color="#222")


def _add_legend(chart: Chart) -> None:
    kinds = {"solved": _SOLVED, "struggled": _STRUGGLED, "stuck": _STUCK, "at_work": _AT_WORK}
    handles = [
        Patch(color=colour, label=say(chart.lang, f"classroom.plot.{kind}", least=_STRUGGLE))
        for kind, colour in kinds.items()
    ]
    font = {"family": chart.fonts, "size": 8.5}
    chart.ax.legend(
        handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, prop=font
    )
    chart.ax.set_title(chart.ax.get_title(), pad=40, fontfamily=chart.fonts)

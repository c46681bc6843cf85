"""What all our plots share: an Axes to draw on, fonts that have the letters, and names that stay text."""

import math
import warnings
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.container import Container
from matplotlib.legend import Legend

from ..drawing.letters import shortened
from ..drawing.markup import UNPRINTABLE
from ..locales import check_language, say

_CJK_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans JP", "Source Han Sans"),
    *("Hiragino Sans", "Hiragino Kaku Gothic ProN", "Yu Gothic", "Meiryo", "MS Gothic"),
    *("IPAexGothic", "IPAPGothic", "IPAGothic", "TakaoPGothic", "TakaoGothic", "VL PGothic", "VL Gothic"),
    *("Noto Serif CJK JP", "Arial Unicode MS", "Droid Sans Fallback", "WenQuanYi Zen Hei"),
)
_NEED_CJK = {"ja"}
_LONGEST_NAME = 24
_FIRST_CJK = 0x2E80


@cache
def cjk_font() -> str | None:
    """Returns the name of an installed font that has Japanese letters, if there is one."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return next((name for name in _CJK_FONTS if name in installed), None)


def as_label(name: object) -> str:
    """Makes a user's text a label: short, on one line, and never read as mathematics."""
    text = shortened(" ".join(UNPRINTABLE.sub(" ", str(name)).split()), _LONGEST_NAME)
    return text.replace("$", r"\$")


class Chart:
    """An Axes, with the language and the fonts of its labels. It changes none of matplotlib's settings."""

    def __init__(self, ax: Axes | None, lang: str, size: tuple[float, float] = (6.4, 3.8)) -> None:
        self.lang = check_language(lang)
        font = cjk_font()
        if font is None and lang in _NEED_CJK:
            warnings.warn(say(lang, "plots.no_font"), stacklevel=3)
            self.lang = "en"
        self.fonts: list[str] = [*mpl.rcParams["font.family"], *([font] if font else [])]
        if ax is None:
            from matplotlib import pyplot as plt

            _, ax = plt.subplots(figsize=size, layout="constrained")
        elif not isinstance(ax, Axes):
            raise ValueError(f"ax: expected a matplotlib Axes, not {type(ax).__name__}")
        self.ax = ax
        ax.tick_params(labelfontfamily=self.fonts)
        ax.spines[["top", "right"]].set_visible(False)
        ax.set_axisbelow(True)

    def say(self, key: str, **facts: object) -> str:
        return say(self.lang, f"plots.{key}", **facts)

    def label(self, title: str, x: str = "", y: str = "") -> None:
        """Sets the title and the labels of both axes."""
        self.ax.set_title(title, fontfamily=self.fonts)
        self.ax.set_xlabel(x, fontfamily=self.fonts)
        self.ax.set_ylabel(y, fontfamily=self.fonts)

    def legend(
        self, handles: Sequence[Artist | Container], labels: Sequence[str], *, on_top: bool = False
    ) -> None:
        """Adds a legend. `on_top` makes room for it above the data, for plots with no empty corner.

        The handles keep the labels, so that `ax.legend()` makes the legend again.
        """
        place: dict[str, Any] = {}
        if on_top:
            columns = len(labels) if sum(map(len, labels)) < 30 and len(labels) < 5 else min(3, len(labels))
            low, high = self.ax.get_ylim()
            self.ax.set_ylim(low, high + (high - low) * 0.12 * math.ceil(len(labels) / columns), auto=None)
            place = {"loc": "upper left", "ncols": columns, "frameon": False, "columnspacing": 1}
        for handle, label in zip(handles, labels, strict=True):
            # matplotlib leaves out a label that starts with an underscore.
            handle.set_label(f"\N{ZERO WIDTH SPACE}{label}" if label.startswith("_") else label)
        if not all(ord(letter) < _FIRST_CJK for label in labels for letter in label):
            vars(self.ax)["legend"] = partial(_legend_in_fonts, self.ax, self.fonts)
        self.ax.legend(handles=handles, **place)


def _legend_in_fonts(ax: Axes, fonts: list[str], /, *args: Any, **options: Any) -> Legend:
    """Stands in for `ax.legend`, which takes its font only from matplotlib's settings, lacking Japanese."""
    with mpl.rc_context({"font.family": fonts}):
        return type(ax).legend(ax, *args, **options)

"""A state or a player as an image that needs no kernel, no script and no other file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from numbers import Real
from typing import TYPE_CHECKING, Any

from ..engine import Player, State, checks
from ..engine.place_lists import read_arrows, read_highlight
from ..locales import check_language, say
from ..storage.atomic import output_path, write_atomically
from ..storage.paths import FilePath, as_path
from . import panel
from .layers import Box, Layer, svg_document
from .markup import translated
from .palette import SEAT_COLORS
from .raster import rendered, warn_of_missing_fonts
from .sheet import Notes, sheet

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SCALES = (0.1, 8)
_SHARP = 2  # pixels to a unit, as a dense screen has


@dataclass(frozen=True, repr=False)
class Picture:
    """An image, which shows itself in a notebook, saves as SVG or PNG, and draws into a figure."""

    svg: str

    def save(self, path: FilePath, *, scale: float = _SHARP) -> None:
        """Writes a file whose name ends in `.svg` or `.png`. A PNG is `scale` times the size of the SVG."""
        kind, (least, most) = (file := as_path(path)).suffix.lower(), _SCALES
        if kind not in (".svg", ".png"):
            raise ValueError(f"path: {str(file)!r} should end in .svg or .png")
        if isinstance(scale, bool) or not isinstance(scale, Real) or not least <= float(scale) <= most:
            raise ValueError(f"scale: expected a number from {least} to {most}, not {checks.brief(scale)}")
        file = output_path(path)
        write_atomically(file, self.svg.encode() if kind == ".svg" else self._png(float(scale)))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the image into a matplotlib `Axes`, or into a new figure, and returns the Axes."""
        from matplotlib.axes import Axes
        from matplotlib.image import imread

        if ax is not None and not isinstance(ax, Axes):
            raise ValueError(f"ax: expected a matplotlib Axes, not {type(ax).__name__}")
        pixels = imread(BytesIO(self._png(_SHARP)))
        height, width = (length / _SHARP for length in pixels.shape[:2])
        if ax is None:
            from matplotlib import pyplot as plt

            _, ax = plt.subplots(figsize=(width / 100, height / 100), layout="constrained")
        ax.imshow(pixels, extent=(0, width, height, 0), origin="upper", aspect="equal")
        ax.set_axis_off()
        return ax

    def _png(self, scale: float) -> bytes:
        warn_of_missing_fonts(self.svg)
        return rendered(self.svg, scale)

    def __repr__(self) -> str:
        return f"<Picture: {len(self.svg.encode()) // 1000} KB of SVG>"

    def _repr_svg_(self) -> str:
        return self.svg


def picture(
    state: State,
    *,
    names: Iterable[str] | None = None,
    lang: str = "en",
    highlight: Iterable[int | str] = (),
    arrows: Iterable[tuple[int | str, int | str]] = (),
    hands: bool = True,
) -> Picture:
    """The board beside the players' holdings.

    `highlight` lists places to outline, and `arrows` pairs of places to join.
    With `hands=False` all cards lie face down.
    """
    names = _names(names, len(state.players), check_language(lang))
    notes = Notes(read_highlight(highlight), read_arrows(arrows))
    return Picture(sheet(state, names, lang, range(len(names)) if hands else (), notes).svg())


def player_picture(
    player: Player, seat: int | None = None, name: str | None = None, lang: str = "en"
) -> Picture:
    """One player's holdings, in the colour of a seat if one is given."""
    check_language(lang)
    if seat is not None:
        checks.number("seat", seat, 0, len(SEAT_COLORS) - 1)
    if name is None:
        name = say(lang, "drawing.player") if seat is None else say(lang, "names.seat", number=seat + 1)
    box = Box(0, 0, panel.WIDTH + 2, panel.HEIGHT + 2)
    card = translated(panel.holdings(player, seat, _name("name", name)), 1, 1)
    return Picture(svg_document([Layer(box, card)], box, name, lang))


def _as_list(field: str, values: object) -> list[Any]:
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise ValueError(f"{field}: expected a list, not {checks.brief(values)}")
    return list(values)


def _name(field: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{field}: expected text, not {checks.brief(value)}")
    return value


def _names(names: Iterable[str] | None, players: int, lang: str) -> list[str]:
    if names is None:
        return [say(lang, "names.seat", number=seat + 1) for seat in range(players)]
    given = [_name("names", name) for name in _as_list("names", names)]
    if len(given) != players:
        raise ValueError(f"names: expected one for each of the {players} players, not {len(given)}")
    return given

"""Pictures one after another, as a GIF."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor

from ..storage.atomic import output_path, write_atomically
from ..storage.paths import FilePath, as_path
from .layers import Layer, svg_document
from .markup import plain
from .palette import ACCENT, SEAT_COLORS, WOOD
from .raster import rendered, warn_of_missing_fonts
from .sheet import Sheet

_EXACT_COLORS = (*SEAT_COLORS, ACCENT)  # arrows may be in none of the frames that the palette is made from
_UNCHANGED = 255  # the palette's last entry, which lets the frame before show through
_LAST_FRAME_STAYS = 3  # times as long as the others, so that one sees where the loop ends
_LAYERS_KEPT = 400
_MOST_BYTES = 3_000_000
_SCALES = (1, 0.85, 0.7)  # a long film is drawn smaller to fit, but not so small that it cannot be read


class Film:
    """A stretch of a game, which plays in a notebook's cell and saves as a GIF. `len` counts its frames.

    It is drawn once, when it is first shown or saved.
    """

    def __init__(self, sheets: Sequence[Sheet], seconds: float, title: str) -> None:
        self._sheets, self._seconds, self._title = sheets, seconds, title

    def save(self, path: FilePath) -> None:
        """Writes the film to a file whose name ends in `.gif`."""
        if (file := as_path(path)).suffix.lower() != ".gif":
            raise ValueError(f"path: a film is a GIF, so {str(file)!r} should end in .gif")
        write_atomically(output_path(path), self._gif)

    @cached_property
    def _gif(self) -> bytes:
        warn_of_missing_fonts("".join({layer.markup for sheet in self._sheets for layer in sheet.layers}))
        for scale in _SCALES:
            gif = self._encoded(scale)
            if len(gif) < _MOST_BYTES:
                break
        return gif

    def _encoded(self, scale: float) -> bytes:
        durations = [round(self._seconds * 100) * 10] * len(self)
        durations[-1] *= _LAST_FRAME_STAYS
        frames, file = _changes(self._sheets, scale), BytesIO()
        next(frames).save(
            file,
            "GIF",
            save_all=True,
            append_images=frames,
            duration=durations,
            loop=0,
            disposal=1,
            transparency=_UNCHANGED,
            optimize=False,
        )
        return file.getvalue()

    def __len__(self) -> int:
        return len(self._sheets)

    def __repr__(self) -> str:
        return f"<Film: {len(self)} frame{'' if len(self) == 1 else 's'}>"

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{b64encode(self._gif).decode()}"
        return f'<img alt="{plain(self._title)}" style="max-width:100%;height:auto" src="{source}">'


def _changes(sheets: Sequence[Sheet], scale: float) -> Iterator[Image.Image]:
    """Yields each frame with only the pixels that differ from the last, which keeps the file small.

    All share one palette and none is dithered, so what has not changed has the same pixels.
    """
    size = round(sheets[0].box.width * scale), round(max(sheet.box.height for sheet in sheets) * scale)
    draw_layer = lru_cache(_LAYERS_KEPT)(_draw_layer)

    def draw(sheet: Sheet) -> Image.Image:
        frame = Image.new("RGB", size, WOOD)
        for layer in sheet.layers:
            image = draw_layer(layer, scale)
            frame.paste(image, (round(layer.box.x * scale), round(layer.box.y * scale)), image)
        return frame

    palette = _palette([draw(sheets[0]), draw(sheets[-1])])
    colors = palette.getpalette() or []
    before = np.full(size[::-1], _UNCHANGED, np.uint8)
    for sheet in sheets:
        now = np.asarray(draw(sheet).quantize(palette=palette, dither=Image.Dither.NONE))
        change = Image.fromarray(np.where(now == before, np.uint8(_UNCHANGED), now))
        change.putpalette([*colors[: 3 * _UNCHANGED], 255, 0, 255])
        yield change
        before = now


def _draw_layer(layer: Layer, scale: float) -> Image.Image:
    svg = svg_document([layer], layer.box, "", "en")
    return Image.open(BytesIO(rendered(svg, scale))).convert("RGBA")


def _palette(frames: list[Image.Image]) -> Image.Image:
    """Returns an image whose palette suits some frames, and leaves the last entry free."""
    count = _UNCHANGED - len(_EXACT_COLORS)
    together = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames]))
    found = together.quantize(count, Image.Quantize.FASTOCTREE).getpalette() or []
    exact = [part for color in _EXACT_COLORS for part in ImageColor.getrgb(color)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(exact + found[: 3 * count])
    return palette

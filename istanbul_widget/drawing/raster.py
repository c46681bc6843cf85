"""A picture as a PNG, for what cannot show SVG."""

import sys
from importlib.metadata import distribution


def png(svg: str) -> bytes | None:
    """Draws an SVG with resvg. Returns `None` in a browser's Python, for which resvg is not built."""
    if sys.platform == "emscripten":
        return None
    from resvg_py import svg_to_bytes

    # matplotlib's font stands in on a machine that has none of the picture's own.
    fonts = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    return svg_to_bytes(svg_string=svg, sans_serif_family="DejaVu Sans", font_dirs=[str(fonts)])

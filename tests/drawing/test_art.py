import re
import xml.etree.ElementTree as ET
from itertools import combinations

import numpy as np
import pytest

from istanbul_widget.drawing.art import GOOD_COLORS, SEAT_COLORS, symbols, symbols_for
from istanbul_widget.drawing.palette import CREAM, EMBLEM_COLORS, INK, MUTED, RIBBON_COLORS
from istanbul_widget.engine.components import CARDS, COLORS, PLACES

ART = ET.fromstring(f"<defs>{symbols()}</defs>")
SYMBOLS = {symbol.get("id"): symbol for symbol in ART.iter("symbol")}

# Linear RGB as seen with each deficiency at full severity (Machado, Oliveira and Fernandes, 2009).
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(color):
    digits = color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
    rgb = np.array(list(bytes.fromhex(digits))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(color, vision):
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ linear(color), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(colors, vision):
    return min(np.linalg.norm(lab(a, vision) - lab(b, vision)) for a, b in combinations(colors, 2))


def contrast(*colors):
    dark, light = sorted(TO_XYZ[1] @ linear(color) + 0.05 for color in colors)
    return light / dark


def test_no_dot_is_a_line_of_no_length():
    """Firefox joins such dots up, which makes a die unreadable. `h.01` is a dot everywhere."""
    assert [path.get("d") for path in ART.iter("path") if re.search(r"[hv]0(?![.\d])", path.get("d"))] == []


def test_every_component_has_a_symbol():
    expected = {
        *(f"place-{place}" for place in PLACES),
        *(f"good-{good}" for good in (*GOOD_COLORS, "any")),
        *(f"card-{card}" for card in (*CARDS, "back")),
        *(f"tile-{color}" for color in COLORS),
        *(f"die-{face}" for face in range(1, 7)),
        *(f"{kind}-{seat}" for kind in ("emblem", "merchant", "assistant", "family") for seat in range(5)),
        *(
            "lira",
            "ruby",
            "ruby-empty",
            "wheelbarrow",
            "extension",
            "dice",
            "neutral",
            "governor",
            "smuggler",
        ),
    }
    assert expected <= SYMBOLS.keys()
    assert {SYMBOLS[f"card-{card}"].get("viewBox") for card in CARDS} == {"0 0 40 56"}


def test_ids_are_unique_and_every_reference_finds_one():
    ids = re.findall(r' id="([^"]+)"', symbols())
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#?([^"]+)"', symbols())) <= set(ids)


def test_the_artwork_is_small_plain_and_wordless():
    assert len(symbols().encode()) < 105_000
    assert {each.tag for each in ART.iter()} <= {
        *("defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse", "text")
    }
    assert not re.search(r"style=|class=|url\(", symbols())
    assert not any(re.search(r"[^\W\d]{2}", text.text) for text in ART.iter("text"))
    assert all(int(text.get("font-size")) >= 12 for text in ART.iter("text"))


def test_a_subset_holds_what_is_used_through_other_symbols_and_no_more():
    ids = re.findall(r' id="([^"]+)"', symbols_for('<use href="#dice"/><use href="#die-3"/>'))
    assert sorted(ids) == ["dice", "die", "die-3", "die-5"]


@pytest.mark.parametrize("good", GOOD_COLORS)
def test_a_good_is_drawn_in_its_colour(good):
    assert GOOD_COLORS[good] in {part.get("fill") for part in SYMBOLS[f"good-{good}"]}


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("colors", [SEAT_COLORS, tuple(GOOD_COLORS.values())], ids=["seats", "goods"])
def test_colours_stay_apart_for_the_colour_blind(colors, vision):
    assert least_difference(colors, vision) > 25


def test_the_simulation_confuses_a_plain_red_and_green():
    assert least_difference(["#c04030", "#608030"], "deuteranopia") < 25


def test_words_and_emblems_contrast_with_what_they_lie_on():
    assert all(contrast("#fff", ribbon) >= 4.5 for ribbon in RIBBON_COLORS.values())
    assert all(contrast(ink, CREAM) >= 4.5 for ink in (INK, MUTED))
    assert all(contrast(*pair) >= 3 for pair in zip(SEAT_COLORS, EMBLEM_COLORS, strict=True))

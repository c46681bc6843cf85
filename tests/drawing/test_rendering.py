"""What only a real renderer can tell: whether a picture loads, and where its text ends up."""

import base64
from itertools import combinations

import pytest

from istanbul_widget.drawing.geometry import SHAPES
from istanbul_widget.drawing.markup import paint
from istanbul_widget.drawing.picture import picture
from istanbul_widget.drawing.scene import scene
from istanbul_widget.locales import languages
from tests.browser.harness import launch_chromium

from .positions import most_to_draw, richest

NAMES = ['<b>&"\x00', "寿限無" * 10, "W" * 30, "Ayşe Hatun of the Golden Horn.", "x" * 200]
# A line's box is taller than its letters, so its middle stands for its height.
LINES = """[...document.querySelectorAll("svg > text, g[transform] > text")].map(text => {
    const box = text.getBoundingClientRect();
    return {text: text.textContent, left: box.left, right: box.right, middle: (box.top + box.bottom) / 2};
})"""


@pytest.fixture(scope="module")
def page():
    with launch_chromium() as chromium:
        yield chromium.new_page()


def lines_of(page, svg):
    page.set_content(f'<body style="margin: 0">{svg}')
    return page.evaluate(LINES)


def collisions(lines):
    return [
        (a["text"], b["text"])
        for a, b in combinations(lines, 2)
        if abs(a["middle"] - b["middle"]) < 9
        and min(a["right"], b["right"]) - max(a["left"], b["left"]) > 0.5
    ]


def test_a_picture_loads_as_an_image_as_notebooks_show_it(page):
    data = base64.b64encode(picture(richest(), names=NAMES).svg.encode()).decode()
    page.set_content(f'<img src="data:image/svg+xml;base64,{data}">')
    assert page.evaluate("document.images[0].decode().then(() => document.images[0].naturalHeight)") == 504


@pytest.mark.parametrize("font", ["DejaVu Sans", "Arial"])
@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("shape", SHAPES)
def test_labels_stay_on_their_tiles_and_apart(page, shape, lang, font):
    for state in (most_to_draw(), richest()):
        board = scene(state, lang, shape)
        svg = f'<svg width="{board.width}" height="{board.height}" font-family="{font}" font-weight="700">'
        lines = lines_of(page, f"{svg}{paint(labels=board.labels)}</svg>")
        assert len(lines) == len(board.labels)
        assert not collisions(lines)
        for line in lines:
            assert any(t.x <= line["left"] and line["right"] <= t.x + t.width for t in board.tiles), line


@pytest.mark.parametrize("lang", languages())
def test_long_names_and_large_numbers_stay_in_the_picture_and_apart(page, lang):
    lines = lines_of(page, picture(richest(), names=NAMES[::-1], lang=lang).svg)
    assert not collisions(lines)
    assert max(line["right"] for line in lines) < page.evaluate("document.body.firstChild.clientWidth")

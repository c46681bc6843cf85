"""The richest badges are whole and hide no piece, name or neighbour, on a laptop and on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.boards import IMPORT

RICH = {
    "players": [
        {"merchant": 6, "assistants": [5], "lira": 24, "capacity": 4, "tiles": ["green"]}
        | {"goods": {"fabric": 3, "spice": 3, "fruit": 2, "jewelry": 2}}
        | {"cards": ["lira", "gem", "sultan", "market", "post", "good"]},
        {"merchant": 11, "family": 13, "assistants": [10, 5]},
        {"merchant": 13, "family": 10},
        {"merchant": 5},
    ],
    "governor": 10,
    "rules": {"max_steps": 3},
}
RIM = 4  # pixels of a piece's pale halo
HIDDEN = f"""(root) => {{
    const boxes = (query) => [...root.querySelectorAll(query)].map((each) => each.getBoundingClientRect());
    const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > {RIM};
    const previews = [...root.querySelectorAll(".preview")];
    const badges = previews.flatMap((each) => [...each.children]).flatMap((b) => [...b.getClientRects()]);
    const isHidden = (piece) =>
        badges.some((box) => overlap(piece, box, "left", "right") && overlap(piece, box, "top", "bottom"));
    const strays = (preview) => {{
        const [box, place] = [preview, preview.parentElement].map((each) => each.getBoundingClientRect());
        return box.top < place.top + 0.14 * place.height || box.bottom > place.top + 0.8 * place.height;
    }};
    const cut = [...root.querySelectorAll(".preview > span")].filter((b) => b.scrollWidth > b.clientWidth);
    return boxes(".piece").filter(isHidden).length + previews.filter(strays).length + cut.length;
}}"""


def test_no_badge_hides_a_piece(notebook):
    cell = IMPORT + f"play(Game(['Ayşe', *['bot:easy'] * 3], start={RICH}))"
    for width in (1366, 500):
        board = notebook(cell, viewport=(width, 1200), reduced_motion=True).board()
        expect(board.locator('[data-place="5"] .preview')).to_have_attribute("data-fit", re.compile("tight"))
        assert board.evaluate(HIDDEN) == 0

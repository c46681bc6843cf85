"""The work of a click, beside an empty anywidget's round trip, in JupyterLab and Chromium.

The two take turns, and each is clicked with the mouse. The round trip lasts until the answer is in the
document. The kernel's work is its handling of the message; the page's is its click handlers, and reading the
view into the document.
"""

import argparse
import json
import statistics
from pathlib import Path
from typing import Any, NamedTuple

from istanbul_widget import Game, play
from istanbul_widget.drawing.art import symbols
from istanbul_widget.record import dumps
from tests.browser.harness import open_notebook

TARGET = 0.5
STATIC = Path(__file__).parents[1] / "istanbul_widget" / "static"
EMPTY = """
import anywidget, traitlets

class Empty(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.innerHTML = '<button class="round-trip" data-step="0">Empty</button>';
        el.firstChild.onclick = () => model.send({});
        model.on("change:count", () => (el.firstChild.dataset.step = model.get("count")));
    } }'''
    count = traitlets.Int().tag(sync=True)

empty = Empty()
empty.on_msg(lambda *_: setattr(empty, "count", empty.count + 1))
empty
"""
BOARD = """
from istanbul_widget import play
from istanbul_widget.record import loads
import time
table, kernel_laps = play(5), []
handle = table._handle_custom_msg

def timed_handle(envelope, buffers):
    start = time.perf_counter()
    handle(envelope, buffers)
    if envelope["message"]["type"] == "act":
        kernel_laps.append(1000 * (time.perf_counter() - start))

table._handle_custom_msg = timed_handle
table
"""
STOPWATCH = """(watched) => {
    const once = { once: true }, parse = JSON.parse;
    let clicked, handling = 0, arrived;
    addEventListener("click", (event) => {
        clicked = event.timeStamp;
        const start = performance.now();
        watched.addEventListener("click", () => (handling = performance.now() - start), once);
    }, { ...once, capture: true });
    JSON.parse = (text, ...rest) => {
        if (text.startsWith?.('{"revision"')) arrived ??= performance.now();
        return parse(text, ...rest);
    };
    window.lap = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const now = performance.now();
            observer.disconnect();
            JSON.parse = parse;
            resolve([now - clicked, handling + now - (arrived ?? now)]);
        });
        observer.observe(watched, { attributeFilter: ["data-step"] });
    });
}"""
AIM_MS, PRESS_MS, REST_MS = 250, 80, 500


class Lap(NamedTuple):
    """Milliseconds from the release of the button to the changed document, and the page's work in them."""

    whole: float
    page: float


def timed(target: Any, watched: Any) -> Lap:
    """Clicks at a person's pace."""
    page = target.page
    target.hover()
    watched.evaluate(STOPWATCH)
    page.wait_for_timeout(AIM_MS)
    page.mouse.down()
    page.wait_for_timeout(PRESS_MS)
    page.mouse.up()
    page.wait_for_timeout(REST_MS)
    return Lap(*page.evaluate("lap"))


def medians(notebook: Any, clicks: int) -> tuple[Lap, float, float]:
    """Returns the medians of a move on the board, of the kernel's work, and of the empty round trip."""
    board, empty, ours, floor = notebook.board(), notebook.page.locator(".round-trip"), [], []
    for number in range(clicks):
        places = board.locator(".place[data-action]")
        ours.append(timed(places.nth(number % places.count()), board))
        timed(board.get_by_role("button", name="Undo"), board)
        floor.append(timed(empty, empty).whole)
    kernel = json.loads(notebook.run("print(kernel_laps); kernel_laps.clear()"))
    return (
        Lap(*map(statistics.median, zip(*ours, strict=True))),
        statistics.median(kernel),
        statistics.median(floor),
    )


def five_people() -> Game:
    """A whole game between bots, with people in their seats."""
    played = Game(["bot:normal"] * 5, seed=0)
    played.play_bots()
    game = Game(5, seed=0)
    game.apply(", ".join(map(str, played.history)))
    return game


def largest_view(game: Game) -> int:
    """In bytes, over every step in study mode and in both languages."""
    sizes = []
    for lang in ("en", "ja"):
        table = play(game, lang=lang, study=True, autosave=False)
        for step in range(len(game.history) + 1):
            table.step = step
            sizes.append(len(table.view.encode()))
    return max(sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=30)
    clicks, game = parser.parse_args().clicks, five_people()
    last = max(step.number for step in game.history if step.state.phase == "move")
    ratios = []
    with open_notebook(EMPTY, BOARD, viewport=(1366, 1200)) as notebook:
        for name, step in (("first turn", 0), ("last turn", last)):
            notebook.run(f"table.game = loads({dumps(game.branch(step))!r})")
            notebook.page.locator(f'.istanbul[data-step="{step}"]').wait_for()
            ours, kernel, empty = medians(notebook, clicks)
            ratios.append((kernel + ours.page) / empty)
            print(f"{name}: kernel {kernel:.1f} ms, page {ours.page:.1f} ms, whole click {ours.whole:.1f} ms")
            print(f"  the work is {ratios[-1]:.2f} of the empty widget's {empty:.1f} ms")
    print(f"largest view: {largest_view(game) / 1000:.1f} KB")
    for bundle in ("table.js", "course.js"):
        size = (STATIC / bundle).stat().st_size + len(symbols().encode())
        print(f"{bundle} with the artwork: {size / 1000:.0f} KB")
    if max(ratios) > TARGET:
        raise SystemExit(f"Missed: the work of a click is more than {TARGET} of the empty round trip")


if __name__ == "__main__":
    main()

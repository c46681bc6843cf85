"""From a click to the changed board, beside an empty anywidget's round trip, in JupyterLab and Chromium.

The two take turns. Each is clicked with the mouse, and timed in the page until the answer is in the document.
"""

import argparse
import statistics
from pathlib import Path
from typing import Any

from istanbul_widget import Game, play
from istanbul_widget.drawing.art import symbols
from istanbul_widget.record import dumps
from tests.browser.harness import open_notebook

TARGET = 1.5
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
table = play(5)
table
"""
STOPWATCH = """(watched) => {
    let start;
    addEventListener("click", (event) => (start = event.timeStamp), { capture: true, once: true });
    window.lap = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            resolve(performance.now() - start);
        });
        observer.observe(watched, { attributeFilter: ["data-step"] });
    });
}"""
AIM_MS, PRESS_MS, REST_MS = 250, 80, 500


def timed(target: Any, watched: Any) -> float:
    """Milliseconds from the release of the mouse button, at a person's pace."""
    page = target.page
    target.hover()
    watched.evaluate(STOPWATCH)
    page.wait_for_timeout(AIM_MS)
    page.mouse.down()
    page.wait_for_timeout(PRESS_MS)
    page.mouse.up()
    page.wait_for_timeout(REST_MS)
    return float(page.evaluate("lap"))


def medians(notebook: Any, clicks: int) -> tuple[float, float]:
    """Of a move on the board, and of the empty widget."""
    board, empty, ours, floor = notebook.board(), notebook.page.locator(".round-trip"), [], []
    for number in range(clicks):
        places = board.locator(".place[data-action]")
        ours.append(timed(places.nth(number % places.count()), board))
        timed(board.get_by_role("button", name="Undo"), board)
        floor.append(timed(empty, empty))
    return statistics.median(ours), statistics.median(floor)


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
            ours, empty = medians(notebook, clicks)
            ratios.append(ours / empty)
            print(f"{name}: {ours:.1f} ms against {empty:.1f} ms, {ours / empty:.2f} times")
    print(f"largest view: {largest_view(game) / 1000:.1f} KB")
    for bundle in ("table.js", "course.js"):
        size = (STATIC / bundle).stat().st_size + len(symbols().encode())
        print(f"{bundle} with the artwork: {size / 1000:.0f} KB")
    if max(ratios) > TARGET:
        raise SystemExit(f"Missed: a click takes more than {TARGET} times the empty round trip")


if __name__ == "__main__":
    main()

"""From a click to the changed board, beside an empty anywidget's round trip, in JupyterLab and Chromium.

The two take turns. Each is timed in the page, from the click until the answer is in the document.
"""

import argparse
import statistics
from pathlib import Path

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
CLICKS = """async (board, count) => {
    const timed = (target, watched) => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const milliseconds = performance.now() - start;
            observer.disconnect();
            setTimeout(resolve, 700, milliseconds); // pieces arrive, and the game is saved
        });
        observer.observe(watched, { attributeFilter: ["data-step"] });
        const start = performance.now();
        target.click();
    });
    const empty = document.querySelector(".round-trip"), times = [];
    for (let turn = 0; turn < count; turn++) {
        const places = board.querySelectorAll(".place[data-action]");
        const ours = await timed(places[turn % places.length], board);
        await timed(board.querySelector('[aria-label="Undo"]'), board);
        times.push([ours, await timed(empty, empty)]);
    }
    return times;
}"""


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
            times = notebook.board().evaluate(CLICKS, clicks)
            ours, empty = map(statistics.median, zip(*times, strict=True))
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

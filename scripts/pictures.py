"""Take the README's pictures again, from the real board in JupyterLab."""

from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from istanbul_widget import Game, bots
from istanbul_widget.game.thinking import as_seen
from istanbul_widget.record import dumps
from tests.browser.harness import HOSTS, launch_chromium

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEED = 4
FRAME_MS = 90
HOLD_ANIMATIONS = """(root, time) => root.getAnimations({ subtree: true }).forEach((each) => {
    each.pause();
    each.currentTime = time;
})"""


def played() -> Game:
    """A whole game, in which a bot stands in for the person."""
    game, stand_in = Game(["Ayşe", "bot:hard", "bot:normal"], seed=SEED), bots.create("normal")
    while not game.state.is_over:
        game.apply(stand_in.choose(as_seen(game.state, SEED)))
        game.play_bots()
    return game


def before_a_sale(game: Game) -> tuple[Game, list[str]]:
    """The start of the person's largest plain sale, and the selectors of that turn's clicks."""
    history = game.history
    sales = [
        step
        for step in history
        if step.seat == 0 and step.action.word == "sell" and history[step.number - 2].action.word == "leave"
    ]
    sale = max(sales, key=lambda step: len(str(step).split()))
    clicks = [f'[data-place="{sale.before.site}"]', '[data-action^="sell"]', '[data-action="end"]']
    return game.branch(sale.number - 3), clicks


def shot(target: Any) -> Image.Image:
    return Image.open(BytesIO(target.screenshot())).convert("RGB")


def save(target: Any, name: str) -> None:
    shot(target).save(FOLDER / f"{name}.png", optimize=True)


def show(notebook: Any, game: Game) -> None:
    notebook.run(f"from istanbul_widget.record import loads; table.game = loads({dumps(game)!r})")
    notebook.page.mouse.move(0, 0)
    notebook.page.wait_for_timeout(1000)


def film(notebook: Any, clicks: list[str]) -> None:
    """Animations are stepped through by hand, so that the film is as smooth on a slow machine."""
    board, frames, durations = notebook.board(), list[Image.Image](), list[int]()
    for selector in clicks:
        step = board.get_attribute("data-step")
        board.locator(selector).hover()
        frames.append(shot(board))
        durations.append(1400)
        board.locator(selector).click()
        notebook.page.mouse.move(0, 0)
        notebook.page.locator(f'.istanbul:not([data-step="{step}"])').wait_for()
        for frame in range(6):
            board.evaluate(HOLD_ANIMATIONS, frame * FRAME_MS)
            frames.append(shot(board))
            durations.append(FRAME_MS)
        durations[-1] = 900
        notebook.page.wait_for_timeout(2300)  # until the gains have faded
        board.evaluate("(root) => root.getAnimations({ subtree: true }).forEach((each) => each.finish())")
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "turn.gif", save_all=True, append_images=others, duration=durations, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    game = played()
    middle, clicks = before_a_sale(game)
    with launch_chromium() as browser, HOSTS["lab"](browser) as lab:
        notebook = lab.open("from istanbul_widget import play\ntable = play()\ntable")
        board = notebook.board()
        show(notebook, middle)
        save(notebook.page, "board")
        notebook.run("table.lang, table.paused = 'ja', True")
        show(notebook, middle)
        save(board, "board.ja")
        notebook.run("table.lang = 'en'")
        film(notebook, clicks)

        show(notebook, game)
        board.get_by_text("Review the game").click()
        board.locator("progress").wait_for()
        board.locator("progress").wait_for(state="detached", timeout=600_000)
        board.get_by_text("Show the better turn").first.click()
        board.locator(".advice b").wait_for()
        notebook.page.mouse.move(0, 0)
        notebook.page.wait_for_timeout(1000)
        save(board, "review")

        lesson = lab.open("from istanbul_widget import learn\nlearn(lesson=6)", reduced_motion=True)
        save(lesson.board(), "lesson")
        lab.finish()


if __name__ == "__main__":
    main()

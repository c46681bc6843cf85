"""The size of a whole game's GIF, and what a frame costs against a picture that is drawn whole."""

import tempfile
from pathlib import Path
from time import process_time

from PIL import Image

from istanbul_widget import Game

MOST_BYTES = 3_000_000
GAMES = ((2, "en"), (5, "en"), (5, "ja"))


def size_of_film(players: int, lang: str, folder: Path) -> int:
    game = Game(["bot:easy"] * players, seed=1)
    game.play_bots()
    started = process_time()
    game.picture(lang=lang).save(folder / "step.png", scale=1)
    drawn = process_time()
    film, file = game.animate(lang=lang), folder / "game.gif"
    film.save(file)
    seconds, size = process_time() - drawn, file.stat().st_size
    with Image.open(file) as image:
        print(
            f"{players} players, {lang}: {len(film)} frames, {image.width} px wide, {size / 1e6:.2f} MB, "
            f"{seconds:.0f} s; a frame costs {seconds / len(film) / (drawn - started):.2f} of a picture"
        )
    return size


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if max(size_of_film(players, lang, Path(folder)) for players, lang in GAMES) >= MOST_BYTES:
            raise SystemExit("Missed: a whole game is under 3 MB")


if __name__ == "__main__":
    main()

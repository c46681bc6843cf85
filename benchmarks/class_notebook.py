"""How often the searcher of examples/write-your-own-bot.ipynb beats `normal`, and its CPU time for a game."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import json
import time
from pathlib import Path
from typing import Any

from istanbul_widget import simulate
from istanbul_widget.analysis.summary import summarize

NOTEBOOK = Path(__file__).parents[1] / "examples" / "write-your-own-bot.ipynb"


def searcher() -> Any:
    cells = ["".join(cell["source"]) for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]]
    names: dict[str, Any] = {}
    for cell in cells:
        if cell.startswith(("import ", "class Searcher")):
            exec(cell, names)
    return names["Searcher"]()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    games = parser.parse_args().games
    bot, began = searcher(), time.process_time()
    rows = simulate([bot, "normal"], games, max_rounds=100)
    print(summarize(rows))
    print(f"{(time.process_time() - began) / rows['game'].nunique():.1f} s of CPU for a game")


if __name__ == "__main__":
    main()

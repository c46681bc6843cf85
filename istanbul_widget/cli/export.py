"""Turn a saved game into one HTML file that replays it.

The file needs no Python and no network. It shows the hands only if the game is over.
"""

import argparse
from pathlib import Path

from istanbul_widget.locales import languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="GAME", help="a saved game, such as evening.json")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="the file to write (default: GAME, ending in .html)"
    )
    parser.add_argument("--lang", choices=languages(), default="en", help="the page's language (default: en)")


def run(arguments: argparse.Namespace) -> None:
    from istanbul_widget.record import load
    from istanbul_widget.record.atomic import write_atomically
    from istanbul_widget.ui.study.replay import replay_page

    source = arguments.game.expanduser()
    game = load(source)
    output = (arguments.output or source.with_suffix(".html")).expanduser()
    if output.exists() and output.samefile(source):
        raise ValueError(f"{output} is the saved game itself; name another file with --output")
    write_atomically(output, replay_page(game, arguments.lang))
    print(output)

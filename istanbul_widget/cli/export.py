"""Turn a saved game into one HTML file that replays it.

The file needs no Python and no network. It shows the hands only if the game is over.
"""

import argparse

from istanbul_widget.locales import languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a saved game, such as evening.json")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the file to write (default: GAME, ending in .html)"
    )
    parser.add_argument("--lang", choices=languages(), default="en", help="the page's language (default: en)")


def run(arguments: argparse.Namespace) -> None:
    from istanbul_widget.hosts.replay import replay_page
    from istanbul_widget.record import load
    from istanbul_widget.storage.atomic import output_path, write_atomically
    from istanbul_widget.storage.paths import as_path

    source = as_path(arguments.game, "GAME")
    source.stat()  # a missing game is the first thing to hear of
    output = output_path(source.with_suffix(".html") if arguments.output is None else arguments.output)
    write_atomically(output, replay_page(load(source), arguments.lang).encode())
    print(output)

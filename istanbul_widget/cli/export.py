"""Turn a saved game into one HTML file that replays it.

The file needs no Python and no network. It shows the hands only if the game is over or has real dice.
What it leaves out of the game is said on standard error.
"""

import argparse
import sys

from istanbul_widget.locales import languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a saved game, such as evening.json")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the file to write (default: GAME, ending in .html)"
    )
    parser.add_argument("--lang", choices=languages(), default="en", help="the page's language (default: en)")
    parser.add_argument(
        "--line",
        type=lambda text: int(text) if text.strip().isdecimal() else text,
        help="current, played, main, or a variation's number, of which 0 is the main line (default: current)",
    )
    parser.add_argument("--start", type=int, default=0, metavar="STEP", help="the first step (default: 0)")
    parser.add_argument("--stop", type=int, metavar="STEP", help="the last step (default: the line's end)")


def run(arguments: argparse.Namespace) -> None:
    from istanbul_widget.hosts.replay import write_replay
    from istanbul_widget.live.replay_excerpt import replay_excerpt
    from istanbul_widget.record import load
    from istanbul_widget.storage.atomic import output_path
    from istanbul_widget.storage.paths import as_path

    source = as_path(arguments.game, "GAME")
    source.stat()  # a missing game is the first thing to hear of
    output = output_path(source.with_suffix(".html") if arguments.output is None else arguments.output)
    line = "current" if arguments.line is None else arguments.line
    excerpt = replay_excerpt(
        load(source), arguments.lang, line=line, start=arguments.start, stop=arguments.stop
    )
    print(write_replay(excerpt, output).path)
    if excerpt.left_out:
        print(excerpt.holds, excerpt.left_out, file=sys.stderr)
    if arguments.line is None and excerpt.leaves_the_played_line:
        print("Give --line played for the game as played.", file=sys.stderr)

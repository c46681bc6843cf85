"""Play games between bots, and print their win rates.

Ctrl+C stops early, and keeps the games that are done.
"""

import argparse

from istanbul_widget.cli._runs import add_run_options, chosen_rules, stop_put_off
from istanbul_widget.storage.atomic import output_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="2 to 5 levels or files: expert mine.py")
    parser.add_argument("--games", type=int, default=100, help="how many games to play (default: 100)")
    add_run_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.games < 1:
        raise ValueError(f"--games: expected at least 1, not {arguments.games}")
    rules = chosen_rules(arguments)
    if arguments.csv is not None:
        output_path(arguments.csv)  # better to hear of a bad one before an hour of games

    from istanbul_widget.analysis.summary import summarize
    from istanbul_widget.analysis.tables import write_csv
    from istanbul_widget.bots.simulation import DEFAULT_ROUNDS, simulate

    with stop_put_off():
        rows = simulate(
            arguments.bots,
            arguments.games,
            arguments.seed,
            arguments.jobs,
            layout=arguments.layout,
            rules=rules,
            max_rounds=DEFAULT_ROUNDS if arguments.max_rounds is None else arguments.max_rounds,
            progress=not arguments.quiet,
        )
        if len(rows):
            print(summarize(rows))
            if arguments.csv:
                write_csv(rows, arguments.csv)

"""Play a tournament between the bots in a folder, one in each .py file, and print the standings.

A bot that fails or runs late forfeits that game. The files run with your rights: this is no sandbox.
Ctrl+C stops early, and keeps the games that are done.
"""

import argparse

from istanbul_widget.cli._runs import add_run_options, chosen_rules, stop_put_off
from istanbul_widget.storage.atomic import output_path
from istanbul_widget.storage.paths import as_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="files whose names start with _ are passed over")
    parser.add_argument("--games", type=int, default=20, help="for each pairing (default: 20)")
    parser.add_argument("--seconds", type=float, default=1, help="for each choice (default: 1)")
    parser.add_argument("--seats", type=int, default=2, help="at each table, 2 to 5 (default: 2)")
    parser.add_argument(
        "--level", action="append", default=[], help="one of our bots, to anchor the ratings; may be repeated"
    )
    parser.add_argument(
        "--out", metavar="FOLDER", help="write the tables, the plot and forfeited games there"
    )
    add_run_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.games < 1:
        raise ValueError(f"--games: expected at least 1, not {arguments.games}")
    rules = chosen_rules(arguments)

    from istanbul_widget.analysis.tables import write_csv
    from istanbul_widget.analysis.tournament.run import DEFAULT_ROUNDS, tournament

    # Better to hear of a bad path before an hour of games.
    if arguments.out is not None:
        as_path(arguments.out, "--out").mkdir(parents=True, exist_ok=True)
        output_path(as_path(arguments.out) / "rows.csv")
    if arguments.csv is not None:
        output_path(arguments.csv)
    with stop_put_off():
        result = tournament(
            arguments.folder,
            arguments.games,
            arguments.seconds,
            arguments.jobs,
            levels=arguments.level,
            seats=arguments.seats,
            seed=arguments.seed,
            layout=arguments.layout,
            rules=rules,
            max_rounds=DEFAULT_ROUNDS if arguments.max_rounds is None else arguments.max_rounds,
            progress=not arguments.quiet,
        )
        if len(result.rows):
            print(result)
            if arguments.csv is not None:
                write_csv(result.rows, arguments.csv)
            if arguments.out is not None:
                result.save(arguments.out)

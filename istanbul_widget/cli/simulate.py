"""Play games between bots, and print their win rates.

Ctrl+C stops early, and keeps the games that are done.
"""

import argparse
import sys
import warnings
from itertools import product

from msgspec import structs

from istanbul_widget.engine import Rules
from istanbul_widget.engine.layout import NAMED
from istanbul_widget.engine.rules import HOUSE_RULES, PRESETS, read_rules
from istanbul_widget.storage.atomic import output_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="2 to 5 levels, such as: expert easy")
    parser.add_argument("--games", type=int, default=100, help="how many games to play (default: 100)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")
    parser.add_argument(
        "--jobs", type=int, default=-1, help="how many processes (default: one for each core)"
    )
    parser.add_argument("--layout", action="append", choices=[*NAMED, "random"], help="may be repeated")
    parser.add_argument("--rules", action="append", choices=list(PRESETS), help="may be repeated")
    for name, (least, most) in HOUSE_RULES.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            action="append",
            type=int,
            metavar="N",
            help=f"a house rule, from {least} to {most}; may be repeated",
        )
    parser.add_argument("--max-rounds", type=int, help="after so many rounds a game counts as unfinished")
    parser.add_argument("--csv", metavar="FILE", help="also write a row for each game and seat")
    parser.add_argument("--quiet", action="store_true", help="show no progress bar")


def run(arguments: argparse.Namespace) -> None:
    if arguments.games < 1:
        raise ValueError(f"--games: expected at least 1, not {arguments.games}")
    rules = _rules(arguments)
    if arguments.csv is not None:
        output_path(arguments.csv)  # better to hear of a bad one before an hour of games

    from istanbul_widget.analysis.summary import summarize
    from istanbul_widget.analysis.tables import write_csv
    from istanbul_widget.bots.simulation import DEFAULT_ROUNDS, simulate

    warnings.filterwarnings("ignore", message="Interrupted")  # said below, without a line of source code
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
    if (done := rows["game"].nunique()) < arguments.games:
        print(f"Interrupted after {done:,} of {arguments.games:,} games.", file=sys.stderr)
        raise KeyboardInterrupt


def _rules(arguments: argparse.Namespace) -> list[Rules]:
    """Returns each preset with each combination of the house rules that were given."""
    given = {name: getattr(arguments, name) for name in HOUSE_RULES if getattr(arguments, name)}
    return [
        read_rules(structs.asdict(PRESETS[preset]) | dict(zip(given, numbers, strict=True)))
        for preset, *numbers in product(arguments.rules or ["standard"], *given.values())
    ]

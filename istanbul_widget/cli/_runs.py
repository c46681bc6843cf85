"""What the commands that play many games share: their options, and stopping early."""

import argparse
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from msgspec import structs

from istanbul_widget.engine import Rules
from istanbul_widget.engine.layout import NAMED
from istanbul_widget.engine.rules import HOUSE_RULES, PRESETS, read_rules
from istanbul_widget.guard.stopping import Interrupted


def add_run_options(parser: argparse.ArgumentParser) -> None:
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


def chosen_rules(arguments: argparse.Namespace) -> list[Rules]:
    """Returns each preset with each combination of the house rules that were given."""
    given = {name: getattr(arguments, name) for name in HOUSE_RULES if getattr(arguments, name)}
    return [
        read_rules(structs.asdict(PRESETS[preset]) | dict(zip(given, numbers, strict=True)))
        for preset, *numbers in product(arguments.rules or ["standard"], *given.values())
    ]


@contextmanager
def stop_put_off() -> Iterator[None]:
    """Lets the block print and save what was played before an interrupt, and only then passes that on.

    Warnings are printed as plain lines, without the source code that gave them.
    """
    stops = []

    def show(warning: Warning | str, *_: object) -> None:
        if isinstance(warning, Interrupted):
            stops.append(warning.stop)
        print(warning, file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", Interrupted)
        warnings.showwarning = show  # type: ignore[assignment]
        yield
    if stops:
        raise stops[0]

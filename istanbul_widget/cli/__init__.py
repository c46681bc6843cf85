"""The command `istanbul-widget`.

A subcommand is a module with a line in COMMANDS. Its docstring is its help, `configure(parser)` declares its
arguments, and `run(arguments)` does its work, raising ValueError or OSError for what the user can mend.
It imports slow libraries inside `run`, so that the other subcommands start without them.
"""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from types import ModuleType

from istanbul_widget.cli import app, export, lab, simulate, site, tournament
from istanbul_widget.guard.stopping import Terminated

PROGRAM = "istanbul-widget"
DEFAULT_COMMAND = "lab"
COMMANDS: dict[str, ModuleType] = {
    "lab": lab,
    "app": app,
    "export": export,
    "simulate": simulate,
    "tournament": tournament,
    "site": site,
}
INTERRUPTED, TERMINATED = 130, 143


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console in cp1252 has no ş
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parse(list(sys.argv[1:] if argv is None else argv))
    try:
        COMMANDS[arguments.command].run(arguments)
    except (ValueError, OSError) as error:
        print(f"{PROGRAM}: {_one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt as stop:
        return TERMINATED if isinstance(stop, Terminated) else INTERRUPTED
    return 0


def _one_line(error: Exception) -> str:
    """An error's message, without the system's number for it."""
    text = str(error)
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(text.splitlines())


def _parse(argv: list[str]) -> argparse.Namespace:
    if not argv or (argv[0].startswith("-") and argv[0] not in {"-h", "--help", "--version"}):
        argv = [DEFAULT_COMMAND, *argv]
    parser = _parser()
    arguments, unknown = parser.parse_known_args(argv)
    if "server_options" not in arguments:
        return parser.parse_args(argv)
    arguments.server_options = unknown
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="The board game Istanbul, to play, learn and study inside a notebook.",
        epilog=f"With no command, `{DEFAULT_COMMAND}` is run. `{PROGRAM} COMMAND --help` lists its options.",
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    subparsers = parser.add_subparsers(dest="command", title="commands")
    for name, module in COMMANDS.items():
        text = module.__doc__ or ""
        summary = text.partition("\n")[0]
        module.configure(subparsers.add_parser(name, help=summary, description=text, allow_abbrev=False))
    return parser

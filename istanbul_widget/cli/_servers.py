"""What the subcommands that start a Jupyter server share."""

import argparse
import os
from pathlib import Path

SETTINGS = Path(__file__).with_name("jupyter")


def accept_server_options(parser: argparse.ArgumentParser, server: str) -> None:
    """Collect the options that the parser does not know in `server_options`, rather than refuse them."""
    parser.epilog = f"Other options, such as --port=8890 or --no-browser, are passed on to {server}."
    parser.set_defaults(server_options=[])


def add_our_settings() -> None:
    """Let Jupyter find our defaults and our page template. Options on the command line override them."""
    for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        os.environ[name] = os.pathsep.join(filter(None, [os.environ.get(name), str(SETTINGS)]))

"""Open the game as a plain web page, with no notebook to be seen."""

import argparse
import importlib.util
import json
import tempfile
from pathlib import Path

from istanbul_widget.cli._servers import accept_server_options, add_our_settings
from istanbul_widget.locales import languages
from istanbul_widget.storage.atomic import write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=languages(), help="the language that the set-up screen starts in")
    accept_server_options(parser, "Voilà")


def run(arguments: argparse.Namespace) -> None:
    if importlib.util.find_spec("voila") is None:
        raise ValueError("`app` needs Voilà, from the extra `app`. Install it with: pip install voila")
    add_our_settings()

    from voila.app import Voila

    with tempfile.TemporaryDirectory(prefix="istanbul-") as folder:
        page = Path(folder, "Istanbul.ipynb")
        _write_notebook(page, f"play(lang={arguments.lang!r})" if arguments.lang else "play()")
        Voila.launch_instance([str(page), *arguments.server_options])


def _write_notebook(path: Path, call: str) -> None:
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [
            {
                "cell_type": "code",
                "source": f"from istanbul_widget import play\n{call}",
                "metadata": {},
                "outputs": [],
                "execution_count": None,
            }
        ],
    }
    write_atomically(path, json.dumps(notebook).encode())

"""Open JupyterLab on the example notebooks, ready to play."""

import argparse
import os
from pathlib import Path

from istanbul_widget.cli._servers import accept_server_options, add_our_settings
from istanbul_widget.storage.atomic import write_atomically
from istanbul_widget.storage.paths import as_path

PACKAGE = Path(__file__).parents[1]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        "--notebook-dir",
        "--ServerApp.root_dir",
        default="istanbul-notebooks",
        help="where the notebooks are copied; those already there are kept (default: %(default)s)",
    )
    accept_server_options(parser, "JupyterLab")


def run(arguments: argparse.Namespace) -> None:
    folder = as_path(arguments.folder, "--folder").resolve()
    copy_examples(folder)
    print(f"Your notebooks are in {folder}. Run the first cell of play.ipynb with Shift+Enter.", flush=True)
    add_our_settings()

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *arguments.server_options])


def copy_examples(folder: Path) -> None:
    """Put each example notebook in the folder, unless it has a file of that name."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Choose another with --folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for example in examples().glob("*.ipynb"):
        if not os.path.lexists(folder / example.name):
            write_atomically(folder / example.name, example.read_bytes())


def examples() -> Path:
    """The folder of example notebooks: inside the package in a wheel, and beside it in a checkout."""
    inside = PACKAGE / "examples"
    return inside if inside.is_dir() else PACKAGE.parent / "examples"

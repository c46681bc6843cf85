"""Open JupyterLab on the example notebooks, ready to play."""

import argparse
import os
import shutil
from pathlib import Path

from istanbul_widget.cli._servers import accept_server_options, add_our_settings

PACKAGE = Path(__file__).parents[1]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        "--notebook-dir",
        "--ServerApp.root_dir",
        type=Path,
        default=Path("istanbul-notebooks"),
        help="where the notebooks are copied; those already there are kept (default: %(default)s)",
    )
    accept_server_options(parser, "JupyterLab")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser().resolve()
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
    for example in _examples().glob("*.ipynb"):
        if not os.path.lexists(folder / example.name):
            _copy_whole(example, folder / example.name)


def _copy_whole(source: Path, target: Path) -> None:
    """Half a copy would be kept from then on as the user's own, so it gets its name only when complete."""
    partial = target.with_name(f".{target.name}.partial")
    shutil.copyfile(source, partial)
    partial.replace(target)


def _examples() -> Path:
    """A wheel has them inside the package; a checkout, beside it."""
    inside = PACKAGE / "examples"
    return inside if inside.is_dir() else PACKAGE.parent / "examples"

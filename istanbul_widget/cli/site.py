"""Build a static site on which to play, learn and run the notebooks, with nothing to install.

Copy FOLDER to any web space. Its first page is the game and the course, and it links to JupyterLite.
Games and progress are kept in each visitor's browser. Building again replaces the site, and nothing else
in FOLDER. This needs the extra `site`.
"""

import argparse
from importlib.util import find_spec

from istanbul_widget.cli.lab import examples
from istanbul_widget.storage.paths import as_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where the site is written, such as public")
    parser.add_argument(
        "--offline",
        action="store_true",
        help="include Pyodide, so that the site asks nothing of any other address; "
        "this needs npm, and leaves the notebooks without pandas and matplotlib",
    )
    parser.add_argument(
        "--course",
        action="append",
        default=[],
        metavar="FILE",
        help="a course of your own, on which the site then opens; may be repeated",
    )
    parser.add_argument(
        "--notebooks",
        action="extend",
        nargs="+",
        default=[],
        metavar="PATH",
        help="notebooks and other files, or folders of them, to add to JupyterLite",
    )


def run(arguments: argparse.Namespace) -> None:
    if not all(map(find_spec, ("jupyterlite_core", "pip"))):
        raise ValueError(
            'A site needs the extra `site`. In the project\'s folder, run: pip install ".[site]"'
        )
    from istanbul_widget.hosts.site import contents
    from istanbul_widget.hosts.site.building import build_site

    folder = as_path(arguments.folder, "FOLDER").resolve()
    course_files = [as_path(each, "--course") for each in arguments.course]
    courses = contents.courses(course_files)
    added = [as_path(each, "--notebooks") for each in arguments.notebooks]
    notebooks = {file.name: file for file in sorted(examples().glob("*.ipynb"))}
    notebooks |= contents.notebook_files([*course_files, *added], folder)
    build_site(folder, courses, notebooks, lambda line: print(line, flush=True), offline=arguments.offline)
    print(f"The site is in {folder}. Copy that folder to a web space, or try it here with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{arguments.folder}"')

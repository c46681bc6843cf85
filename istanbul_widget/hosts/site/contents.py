"""What a teacher adds to the site, checked before the slow work begins."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import nbformat

from ...teaching.lesson import Course
from ...teaching.reading import read_course
from ..worker import LEARN, PLAY


def courses(files: Iterable[Path]) -> dict[str, Course]:
    """Reads each course, and names it for its file. The name is the end of the link to it."""
    named: dict[str, Course] = {}
    for file in files:
        name = re.sub(r"\W+", "-", file.stem.lower())
        name = f"{name}-course" if name in (PLAY, LEARN) else name
        if name in named:
            raise ValueError(f"--course: two courses would both be called {name}. Rename {file}.")
        named[name] = read_course(file)
    return named


def notebook_files(sources: Iterable[Path], site: Path) -> dict[str, Path]:
    """Returns the files, by their paths in JupyterLite. A folder gives all but its hidden files."""
    files: dict[str, Path] = {}
    for source in sources:
        source.stat()
        for name, file in _walk(source, site) if source.is_dir() else [(source.name, source)]:
            if name in files and not file.samefile(files[name]):
                raise ValueError(f"--notebooks: {files[name]} and {file} would both be {name}. Rename one.")
            if file.suffix == ".ipynb":
                read_notebook(file)
            files[name] = file
    return files


def _walk(folder: Path, site: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """Leaves out the site itself and virtual environments, either of which may lie among the notebooks."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_file():
            yield prefix + path.name, path
        elif path.is_dir() and path.resolve() != site and not (path / "pyvenv.cfg").exists():
            yield from _walk(path, site, f"{prefix}{path.name}/")


def read_notebook(file: Path) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(file.read_text(encoding="utf-8-sig"), 4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"--notebooks: {file} is not a notebook. Open it in Jupyter to see why.") from None
    return notebook

"""The files that a class has handed in: in folders, by a pattern, or in a ZIP archive."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

from ...storage.paths import as_path
from ...storage.reading import read_bytes
from .report_file import MAX_BYTES, Unreadable, decode
from .reports import Note, Report

MAX_FILES = 2_000

_CLUTTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")  # how the names of a system's own files begin
_File = TypeVar("_File")


def read(files: object) -> Iterator[Report | Note]:
    """Yields each report in the files, and a note for each file that holds none."""
    for source, file in _sources(files).items():
        try:
            if file.suffix.lower() == ".zip":
                yield from _unpacked(file, source)
            else:
                yield from _decoded(read_bytes(file, MAX_BYTES), source)
        except Unreadable as error:
            yield error.note
        except OSError as error:
            yield Note("unopened", {"file": source, "error": error.strerror})


def _decoded(data: bytes, source: str) -> Iterable[Report | Note]:
    try:
        return decode(data, source)
    except Unreadable as error:
        return [error.note]


def _unpacked(file: Path, source: str) -> list[Report | Note]:
    """Raises `Unreadable` if the archive itself is damaged, or has a password."""
    found: list[Report | Note] = []
    with file.open("rb") as opened:
        with _unzipping(source):
            archive = ZipFile(opened)
        for member in _not_too_many(archive.infolist()):
            name = member.filename
            if not (name.endswith("/") or any(map(_is_clutter, name.split("/")))):
                with _unzipping(source), archive.open(member) as stream:
                    data = stream.read(MAX_BYTES + 1)
                found += _decoded(data, f"{source}/{name}")
    return found


@contextmanager
def _unzipping(source: str) -> Iterator[None]:
    """`zipfile` lets through the errors of each way of compressing, and these have no base in common."""
    try:
        yield
    except Exception:
        raise Unreadable("archive", source) from None


def _is_clutter(name: str) -> bool:
    return name.startswith(_CLUTTER) and name != "."


def _not_too_many(files: Iterable[_File]) -> list[_File]:
    found = list(islice(files, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise ValueError(f"files: more than {MAX_FILES:,}; put the results into a folder of their own")
    return found


def _sources(files: object) -> dict[str, Path]:
    """The files, each under the shortest path that tells it from the others."""
    is_one = isinstance(files, (str, os.PathLike)) or not isinstance(files, Iterable)
    given = list(files) if isinstance(files, Iterable) and not is_one else [files]
    paths = [as_path(each, "files") for each in given]
    found = _not_too_many(file for path in paths for file in _files_at(path))
    if is_one and not paths[0].exists() and found == paths:
        raise FileNotFoundError(f"files: there is no folder or file {str(paths[0])!r}")
    unique = sorted({Path(os.path.abspath(file)) for file in found})  # noqa: PTH100  a link keeps its name
    folders = zip(*(file.parent.parts for file in unique), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return {"/".join(file.parts[shared:]).encode(errors="replace").decode(): file for file in unique}


def _files_at(path: Path) -> Iterator[Path]:
    """Yields the files in a folder and below it, or those that fit a pattern, or else the path itself."""
    if path.is_dir():
        for folder, below, names in os.walk(path):
            below[:] = [name for name in below if not _is_clutter(name)]
            files = (Path(folder, name) for name in names if not _is_clutter(name))
            yield from filter(Path.is_file, files)
    elif not path.exists() and (fitting := glob.glob(str(path), recursive=True)):  # noqa: PTH207
        for each in fitting:
            yield from _files_at(Path(each))
    else:
        yield path

"""Fetching wheels and Pyodide, once. pip and npm do it, so the user's own indexes and proxies are used."""

import shutil
import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from .packages import PLATFORM, PYODIDE, PYTHON
from .programs import run

RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def wheels(versions: Mapping[str, str], cache: Path) -> dict[str, Path]:
    """Returns each package's wheel for the browser's Python."""
    folder = cache / PLATFORM
    folder.mkdir(parents=True, exist_ok=True)
    if missing := [f"{name}=={each}" for name, each in versions.items() if not _wheel(folder, name, each)]:
        with TemporaryDirectory(dir=cache) as draft:
            target = ("--platform", PLATFORM, "--python-version", PYTHON)
            options = ("--quiet", "--no-input", "--no-deps", "--only-binary=:all:", "--dest", draft)
            pip = (sys.executable, "-m", "pip", "download")
            run("download the site's packages with pip", *pip, *target, *options, *missing)
            for file in Path(draft).iterdir():
                file.replace(folder / file.name)
    return {name: _wheel(folder, name, each)[0] for name, each in versions.items()}


def _wheel(folder: Path, name: str, version: str) -> list[Path]:
    start = f"{name.replace('-', '_')}-{version}-"
    return [file for file in sorted(folder.iterdir()) if file.name.lower().startswith(start)]


def runtime(cache: Path) -> Path:
    """Returns a folder with Pyodide itself, and none of its packages. Raises `OSError` without npm."""
    folder = cache / f"pyodide-{PYODIDE}"
    if folder.exists():
        return folder
    npm = shutil.which("npm")
    if npm is None:
        raise OSError("Cannot download Pyodide: there is no npm. Install Node.js, which comes with it.")
    with TemporaryDirectory(dir=cache) as draft:
        where = ("--loglevel=error", "--pack-destination", draft)
        run("download Pyodide with npm", npm, "pack", f"pyodide@{PYODIDE}", *where)
        (packed,) = Path(draft).iterdir()
        (unpacked := Path(draft, "pyodide")).mkdir()
        with tarfile.open(packed) as archive:
            for name in RUNTIME_FILES:
                if content := archive.extractfile(f"package/{name}"):
                    (unpacked / name).write_bytes(content.read())
        unpacked.rename(folder)
    return folder

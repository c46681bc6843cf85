"""The Python code that a browser fetches: a few zip files, with bytecode for all that a start imports.

Compiling would take a browser longer than starting Python does. Only the browser's own version of Python can
write its bytecode, so Pyodide does that here, under Node.
"""

import shutil
import zipfile
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ... import __version__
from . import downloads, packages
from .programs import run

PACKAGE = Path(__file__).parents[2]

_IMPORTED = ("hosts.worker", "hosts.notebook.play", "hosts.notebook.learn", "hosts.missing")
_METADATA = f"Metadata-Version: 2.1\nName: istanbul-widget\nVersion: {__version__}\n"
_UNUSED_OF_OURS = ("examples", "static/site.js", "static/worker.js", "static/lite.js")
_UNUSED_OF_NUMPY = {"tests", "include", "f2py", "_examples"}
# Bytes 4 to 16 of a file of bytecode, as PEP 552 has them for one that is not checked against its source.
_UNCHECKED = b"\1" + bytes(11)

_Files = dict[str, bytes]


def build(cache: Path, runtime: Path | None) -> Path:
    """Returns a folder with `NAME.zip` for each archive. Without a `runtime` they hold no bytecode."""
    wanted, own = packages.archives(), dict(_own_files())
    digest = sha256(repr((wanted, runtime, own)).encode()).hexdigest()[:16]
    folder = cache / "archives" / digest
    if folder.exists():
        return folder
    wheels = downloads.wheels(
        {name: each for group in wanted.values() for name, each in group.items()}, cache
    )
    contents = {archive: _unpacked(wheels[name] for name in group) for archive, group in wanted.items()}
    contents[packages.OWN] = own
    if runtime:
        _add_bytecode(contents.values(), runtime)
    with TemporaryDirectory(dir=cache) as draft:
        (packed := Path(draft, digest)).mkdir()
        for archive, files in contents.items():
            _pack(files, packed / f"{archive}.zip")
        shutil.rmtree(folder.parent, ignore_errors=True)  # those of older versions
        folder.parent.mkdir(exist_ok=True)
        packed.rename(folder)
    return folder


def _own_files() -> Iterator[tuple[str, bytes]]:
    for file in sorted(PACKAGE.rglob("*")):
        name = file.relative_to(PACKAGE).as_posix()
        if file.is_file() and "__pycache__" not in name and not name.startswith(_UNUSED_OF_OURS):
            yield f"{packages.OWN}/{name}", file.read_bytes()
    # So that a notebook's `%pip install istanbul-widget` finds nothing to do.
    yield f"{packages.OWN}-{__version__}.dist-info/METADATA", _METADATA.encode()


def _unpacked(wheels: Iterable[Path]) -> _Files:
    files: _Files = {}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if _is_used(name)}
    return files


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    if name.endswith("/") or path.parts[0].endswith(".data"):
        return False
    if path.parts[0] == "numpy":
        return path.suffix not in (".pyi", ".a") and _UNUSED_OF_NUMPY.isdisjoint(path.parts)
    # Stubs for completing the names of packages that are not there.
    return not name.startswith(("jedi/third_party/django-stubs/", "jedi/third_party/typeshed/third_party/"))


def _add_bytecode(archives: Iterable[_Files], runtime: Path) -> None:
    archives = list(archives)
    with TemporaryDirectory() as folder:
        for files in archives:
            for name, content in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
        script, modules = Path(__file__).with_name("compile.mjs"), (f"{packages.OWN}.{m}" for m in _IMPORTED)
        run("compile the site's Python with Node", "node", script, runtime, folder, *modules)
        for compiled in sorted(Path(folder).rglob("*.pyc")):
            path = compiled.relative_to(folder)
            source = (path.parents[1] / f"{path.name.partition('.')[0]}.py").as_posix()
            code, files = compiled.read_bytes(), next(each for each in archives if source in each)
            files[path.as_posix()] = code[:4] + _UNCHECKED + code[16:]


def _pack(files: _Files, target: Path) -> None:
    """Writes no dates, so that an archive that has not changed stays in the browsers' caches."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

"""Putting the site together, and in the place of an earlier one."""

import json
import shutil
from collections.abc import Callable, Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

import msgspec
from filelock import FileLock
from platformdirs import user_cache_path

from ...locales import languages, say
from ...teaching.lesson import Course, in_language
from ...view.words import labels
from . import archives, downloads, lite, packages

_ASSETS = "istanbul"
_LITE = "lite"
# In the order in which they are put in place: a visitor must not learn of a file before it is there.
_OURS = (_ASSETS, _LITE, "site.json", "index.html")
_SIGNATURE = b'<meta name="generator" content="istanbul-widget">'
_RUNTIME_BYTES = 12_100_000  # a little less than Pyodide itself fetches, for the bar of progress

Report = Callable[[str], None]


def build_site(
    folder: Path,
    courses: Mapping[str, Course],
    notebooks: Mapping[str, Path],
    report: Report,
    *,
    offline: bool,
) -> None:
    """Writes the site. An earlier one stays until the new one is whole, and other files stay for good."""
    _check_free(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as name:
        draft = Path(name)
        (draft / _ASSETS).mkdir()
        cache = user_cache_path("istanbul-widget", appauthor=False, ensure_exists=True)
        report(f"Packing Python for the browser. Downloads are kept in {cache}.")
        with FileLock(cache / ".lock"):
            _add_python(draft / _ASSETS, cache, report, offline=offline)
            (kernel,) = downloads.wheels(packages.KERNEL, cache).values()
        for script in ("site.js", "worker.js", "lite.js"):
            shutil.copyfile(archives.PACKAGE / "static" / script, draft / _ASSETS / script)
        report("Building JupyterLite.")
        lite.build(draft / _LITE, notebooks, kernel, _address(draft, "lite.js"), offline=offline)
        description = _description(draft, courses, list(notebooks), offline=offline)
        (draft / "site.json").write_bytes(msgspec.json.encode(description))
        (draft / "index.html").write_bytes(_first_page().encode())
        (draft / ".nojekyll").touch()  # GitHub Pages would otherwise leave some files out
        for each in (*_OURS, ".nojekyll"):
            if (folder / each).is_dir():
                (folder / each).rename(draft / f"old-{each}")
            (draft / each).replace(folder / each)


def _check_free(folder: Path) -> None:
    """Refuses to write over what is not an earlier site."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name another.")
    index, taken = folder / "index.html", [name for name in _OURS if (folder / name).exists()]
    if taken and not (index.is_file() and _SIGNATURE in index.read_bytes()):
        raise ValueError(
            f"The site would replace {folder / taken[-1]}, which is not its own. Name another folder."
        )


def _add_python(assets: Path, cache: Path, report: Report, *, offline: bool) -> None:
    has_node = all(map(shutil.which, ("node", "npm")))
    runtime = downloads.runtime(cache) if offline or has_node else None
    if not has_node:
        report("Without Node.js and npm no bytecode can be made, so the site will start more slowly.")
    for archive in archives.build(cache, runtime if has_node else None).iterdir():
        shutil.copyfile(archive, assets / archive.name)
    if runtime and offline:
        _add_runtime(runtime, assets / runtime.name)


def _add_runtime(runtime: Path, target: Path) -> None:
    """Names its modules `.js`, since nginx has no MIME type for `.mjs`. Its list of packages is emptied."""
    target.mkdir()
    for name in downloads.RUNTIME_FILES:
        shutil.copyfile(runtime / name, target / name.replace(".mjs", ".js"))
    lock = target / "pyodide-lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": {}}), encoding="utf-8")


def _description(
    draft: Path, courses: Mapping[str, Course], files: list[str], *, offline: bool
) -> dict[str, object]:
    """Returns what `js/src/site/site.ts` declares as `Site`."""
    game = [f"{name}.zip" for name in (packages.OWN, packages.LIBRARIES, packages.NUMPY)]
    notebook = [*(game if offline else game[:-1]), f"{packages.NOTEBOOK}.zip"]
    groups = packages.archives()
    own_runtime = next((draft / _ASSETS).glob("pyodide-*"), None)
    return {
        "page": _address(draft, "site.js"),
        "worker": _address(draft, "worker.js"),
        "notebooks": {"page": f"{_LITE}/lab/index.html", "files": files},
        "pyodide": {
            "folder": f"{_ASSETS}/{own_runtime.name}/" if own_runtime else f"{packages.PYODIDE_CDN}/",
            "suffix": ".js" if own_runtime else ".mjs",
        },
        "game": {
            "archives": [_address(draft, name) for name in game],
            "bytes": _RUNTIME_BYTES + sum((draft / _ASSETS / name).stat().st_size for name in game),
        },
        "kernel": {
            "archives": [_address(draft, name) for name in notebook],
            "unpacked": [*groups[packages.LIBRARIES], *groups[packages.NOTEBOOK]],
            "packages": [] if offline else packages.FROM_PYODIDE,
        },
        "courses": [_listed(draft, name, course) for name, course in courses.items()],
        "labels": {lang: labels(lang, "site") for lang in languages()},
    }


def _listed(draft: Path, name: str, course: Course) -> dict[str, object]:
    file = f"course-{sha256(name.encode()).hexdigest()[:8]}.json"
    (draft / _ASSETS / file).write_bytes(msgspec.json.encode(course))
    titles = {lang: in_language(course.title, lang) or name for lang in languages()}
    return {"name": name, "titles": titles, "file": _address(draft, file)}


def _address(draft: Path, name: str) -> str:
    """Returns an asset's address, which changes with its content, so that no browser keeps an old one."""
    return f"{_ASSETS}/{name}?v={sha256((draft / _ASSETS / name).read_bytes()).hexdigest()[:12]}"


def _first_page() -> str:
    """The page itself does not know the reader's language, so its own two sentences are there in each."""
    sentences = {
        key: "".join(f'<p lang="{lang}">{escape(say(lang, f"site.{key}"))}</p>' for lang in languages())
        for key in ("no_script", "not_served")
    }
    return Template(Path(__file__).with_name("index.html").read_text(encoding="utf-8")).substitute(sentences)

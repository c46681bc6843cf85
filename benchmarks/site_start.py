"""How long the site's first page takes to be ready, beside bare Pyodide starting and importing NumPy.

An offline site is built and served by nginx on loopback. The pages are loaded in turn, each in a new browser
profile, and timed from the start of the navigation. The CPU time is that of all the browser's processes.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import psutil
from platformdirs import user_cache_path

from istanbul_widget.cli import main as command
from istanbul_widget.hosts.site import downloads, packages

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.harness.chromium import launch_chromium
from tests.nginx import run_nginx

BARE_PAGE = """<script>new Worker("bare.js", {type: "module"}).onmessage = () =>
    document.body.append(Object.assign(document.createElement("p"), {className: "istanbul"}))</script>"""
BARE_WORKER = """
import { loadPyodide } from "./RUNTIME/pyodide.js";
import createPyodideModule from "./RUNTIME/pyodide.asm.js";
const [indexURL, wheel] = ["RUNTIME/", "WHEEL"].map((each) => new URL(each, location).href);
(await loadPyodide({ indexURL, createPyodideModule, packages: [wheel] })).runPython("import numpy");
postMessage("ready");
"""
READY = """() => new Promise((resolve) => {
    const look = () => [document, document.querySelector("main > div")?.shadowRoot]
        .some((root) => root?.querySelector(".istanbul")) ? resolve(performance.now()) : setTimeout(look, 20);
    look();
})"""
PAGES = {
    "bare Pyodide and NumPy": "site/bare.html",
    "the game": "site/",
    "the course": "site/#learn",
    "the game, built without Node": "source/",
}


def add_bare_page(site: Path) -> None:
    cache = user_cache_path("istanbul-widget", appauthor=False)
    wheel = downloads.wheels(packages.archives()[packages.NUMPY], cache)["numpy"]
    shutil.copy(wheel, site)
    runtime = next(site.glob("*/pyodide-*")).relative_to(site).as_posix()
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER.replace("RUNTIME", runtime).replace("WHEEL", wheel.name))


def copy_without_bytecode(site: Path, copy: Path) -> None:
    shutil.copytree(site, copy, ignore=shutil.ignore_patterns("lite"))
    for path in site.glob("*/*.zip"):
        with zipfile.ZipFile(path) as whole, zipfile.ZipFile(copy / path.relative_to(site), "w") as part:
            for entry in whole.infolist():
                if not entry.filename.endswith(".pyc"):
                    part.writestr(entry, whole.read(entry))


def cpu_seconds() -> float:
    return sum(sum(each.cpu_times()[:4]) for each in psutil.Process().children(recursive=True))


def load(browser: Any, address: str) -> tuple[float, float]:
    """Returns the seconds on the clock, and those of the CPU."""
    with browser.new_context() as profile:
        page = profile.new_page()
        before = cpu_seconds()
        page.goto(address, wait_until="commit")
        return page.evaluate(READY) / 1000, cpu_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        if command(["site", str(site), "--offline"]):
            sys.exit(1)
        copy_without_bytecode(site, Path(folder, "source"))
        add_bare_page(site)
        with run_nginx(f"location / {{ root {folder}; }}") as server, launch_chromium() as browser:
            rounds = [[load(browser, f"{server}/{page}") for page in PAGES.values()] for _ in range(repeats)]
    medians = [[*map(statistics.median, zip(*loads, strict=True))] for loads in zip(*rounds, strict=True)]
    print(f"{'':30}{'clock':>8}{'ratio':>7}{'CPU':>8}{'ratio':>7}")
    for name, (clock, cpu) in zip(PAGES, medians, strict=True):
        print(f"{name:30}{clock:6.1f} s{clock / medians[0][0]:7.2f}{cpu:6.1f} s{cpu / medians[0][1]:7.2f}")


if __name__ == "__main__":
    main()

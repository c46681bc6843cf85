"""Install whatever is missing, then run every check and every test. Needs only Python 3.10 or later."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import _tools
from _environment import ROOT, Environment, run, uv

PROJECT = ("--editable", ".[app,dask,pettingzoo,site]")
PYTHON_CHECKS = {
    "mypy": ("mypy",),
    "ruff check": ("ruff", "check"),
    "ruff format": ("ruff", "format", "--check"),
    "import-linter": ("lint-imports",),
    "protocol": ("python", "scripts/protocol.py", "--check"),
}
NPM_CHECKS = {
    "eslint": "check:lint",
    "tsc": "check:types",
    "prettier": "check:format",
    "bundles": "check:bundles",
}


class Stages:
    """Runs the stages, and keeps each one's outcome and time."""

    def __init__(self) -> None:
        self.failed: list[str] = []
        self._lines: list[str] = []
        self._start = time.monotonic()

    def run(self, name: str, work: Callable[[], object]) -> None:
        start, details = time.monotonic(), ""
        try:
            work()
        except Exception as error:  # of any kind: a thread pool would swallow it, and the run would pass
            self.failed.append(name)
            details = f"\n{error}"
        line = f"{'FAILED' if details else 'ok':<7}{name:<22}{time.monotonic() - start:6.1f} s"
        self._lines.append(line)
        print(line + details, flush=True)

    def summary(self) -> str:
        verdict = f"Failed: {', '.join(self.failed)}" if self.failed else "All passed"
        return "\n".join(["", *self._lines, f"{verdict}, in {time.monotonic() - self._start:.0f} s."])


def main() -> int:
    options, for_pytest = parse_arguments()
    stages = Stages()
    if options.python or options.lowest:
        test_elsewhere(stages, options.python, options.lowest, for_pytest)
    else:
        test_everything(stages, options.checks, for_pytest)
    print(stages.summary())
    return 1 if stages.failed else 0


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to pytest.", allow_abbrev=False
    )
    parser.add_argument("--checks", action="store_true", help="run the linters and type checkers, no tests")
    parser.add_argument("--python", metavar="VERSION", help="run the tests without a browser on this Python")
    parser.add_argument("--lowest", action="store_true", help="likewise, on the lowest declared dependencies")
    return parser.parse_known_args()


def test_everything(stages: Stages, checks_only: bool, for_pytest: Sequence[str]) -> None:
    environment = Environment()
    _tools.put_first_on_path(environment.programs)
    with ThreadPoolExecutor() as background:
        if not checks_only:
            background.submit(stages.run, "system packages", _tools.install_system_packages)
        stages.run("Python packages", partial(environment.install, *PROJECT, "--group", "dev"))
        stages.run("Node", partial(_tools.install_node, environment))
        stages.run("Node packages", _tools.install_node_modules)
        if stages.failed:
            return
        run_checks(stages, environment)
    if not checks_only:
        stages.run("browser", partial(_tools.choose_browser, environment))
        stages.run("geckodriver", partial(_tools.install_geckodriver, environment))
        stages.run("tests", partial(run_pytest, environment, *for_pytest))


def run_checks(stages: Stages, environment: Environment) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, (program, *arguments) in PYTHON_CHECKS.items():
            pool.submit(stages.run, name, partial(run, environment.programs / program, *arguments))
        for name, script in NPM_CHECKS.items():
            pool.submit(stages.run, name, partial(run, _tools.npm(), "run", script, cwd=_tools.JS))


def test_elsewhere(stages: Stages, version: str | None, lowest: bool, for_pytest: Sequence[str]) -> None:
    version = version or f"{sys.version_info.major}.{sys.version_info.minor}"
    resolution = "lowest-direct" if lowest else "highest"
    environment = Environment(ROOT / ".venvs" / f"{version}-{resolution}")
    groups = ("--group", "test", "--group", "benchmark")
    stages.run(f"Python {version}", partial(create, environment, version))
    stages.run("Python packages", partial(environment.install, *PROJECT, *groups, "--resolution", resolution))
    if not stages.failed:
        stages.run(
            "tests, no browser", partial(run_pytest, environment, "--ignore=tests/browser", *for_pytest)
        )


def create(environment: Environment, version: str) -> None:
    if not environment.python.exists():
        run(uv(), "venv", "--python", from_pyenv(version) or version, environment.folder)


def from_pyenv(version: str) -> Path | None:
    """uv sees only the Python that pyenv has selected, not the others that it has."""
    if not shutil.which("pyenv"):
        return None
    return next(Path(run("pyenv", "root"), "versions").glob(f"{version}*/bin/python"), None)


def run_pytest(environment: Environment, *arguments: str) -> None:
    workers = ("--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal")
    command = [str(environment.python), "-m", "pytest", "--quiet", "--durations=10", *workers, *arguments]
    if status := subprocess.call(command, cwd=ROOT):
        raise RuntimeError(f"pytest ended with status {status}.")


if __name__ == "__main__":
    sys.exit(main())

"""A virtual environment with this checkout installed in it, made with nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = (3, 10)


class SetupError(Exception):
    """Something could not be installed. The message says what, and what to do."""


def run(*command: object, cwd: Path = ROOT) -> str:
    """Run a step of the set-up, and return its output, which is otherwise shown only if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise SetupError(f"`{' '.join(words)}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def fingerprint(file: Path, *more: object) -> str:
    return hashlib.sha256(file.read_bytes() + repr(more).encode()).hexdigest()[:16]


class Environment:
    """It is only ever added to, so a developer's own packages in it are safe."""

    def __init__(self, folder: Path = ROOT / ".venv") -> None:
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")

    def has(self, *arguments: str) -> bool:
        """Whether `install` was given these arguments since pyproject.toml last changed."""
        return self.python.exists() and self._stamp(arguments).exists()

    def install(self, *arguments: str) -> None:
        """Give these arguments to `uv pip install`, unless that has been done already."""
        if not self.has(*arguments):
            run(uv(), "pip", "install", "--python", self.python, *self._index(), *arguments)
            self._stamp(arguments).touch()

    def _stamp(self, arguments: tuple[str, ...]) -> Path:
        return self.folder / f".installed-{fingerprint(ROOT / 'pyproject.toml', ROOT, arguments)}"

    @staticmethod
    def _index() -> list[str]:
        """uv does not read pip's settings, and a user behind a mirror has told only pip."""
        settings = run(Environment().python, "-m", "pip", "config", "list").splitlines()
        addresses = [line.split("=", 1)[1].strip("'") for line in settings if ".index-url=" in line]
        return ["--default-index", addresses[0]] if addresses else []


def uv() -> Path:
    """The path of uv, which installs many times faster than pip. Makes .venv, with uv in it, if need be."""
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise SetupError(f"Python 3.10 or later is needed, and this is {sys.version.split()[0]}.")
    home = Environment()
    program = home.python.with_stem("uv")
    if not home.python.exists():
        venv.create(home.folder, symlinks=os.name != "nt")
    if not home.python.with_stem("pip3").exists():
        _add_pip(home)
    if not program.exists():
        run(home.python, "-m", "pip", "install", "--disable-pip-version-check", "uv")
    return program


def _add_pip(home: Environment) -> None:
    try:
        run(home.python, "-m", "ensurepip")
    except SetupError as error:
        raise SetupError(f"{error}\nOn Debian and Ubuntu, install the package python3-venv.") from None

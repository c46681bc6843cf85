"""Installed away from the checkout, with no Node to be found, the package is whole and plays."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
PLAY_A_GAME = """
import sys
from pathlib import Path

import istanbul_widget
from istanbul_widget import Game, play
from istanbul_widget.cli.lab import copy_examples

assert Path(sys.argv[1]) in Path(istanbul_widget.__file__).parents, istanbul_widget.__file__
assert "export" in play(lang="ja").get_state()["_esm"]
game = Game(["bot:easy", "bot:easy"], seed=1)
game.play_bots()
assert play(game).game.state.winners
copy_examples(Path("notebooks"))
"""


def run(*command, cwd, **environment):
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it would be if everything were committed now."""
    folder = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "--all"], ["commit", "--message=Everything"]):
        run(*git, *step, cwd=folder, GIT_CONFIG_GLOBAL=os.devnull)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=repository)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def path_without_node(tmp_path):
    """Git, and the shell tools that it calls, but nothing of Node's."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in ("git", "git-upload-pack", "sh", "basename", "sed", "uname"):
        (folder / program).symlink_to(shutil.which(program))
    return str(folder)


def test_the_wheel_holds_the_whole_package_and_the_examples(wheel, repository):
    package = run("git", "ls-files", "istanbul_widget", cwd=repository).splitlines()
    examples = run("git", "ls-files", "examples", cwd=repository).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert shipped == {*package, *(f"istanbul_widget/{name}" for name in examples)}
    assert "istanbul_widget/py.typed" in shipped


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_plays(source, wheel, repository, path_without_node, tmp_path):
    site = tmp_path / "site"
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache", f"--python={sys.executable}")
    elsewhere = {"cwd": tmp_path, "PATH": path_without_node}
    run(find_uv_bin(), "pip", "install", *options, f"--target={site}", requirement, **elsewhere)

    run(sys.executable, "-c", PLAY_A_GAME, site, PYTHONPATH=str(site), **elsewhere)
    assert (tmp_path / "notebooks" / "play.ipynb").read_bytes() == (ROOT / "examples/play.ipynb").read_bytes()
    assert "JupyterLab" in run(site / "bin" / "istanbul-widget", "--help", PYTHONPATH=str(site), **elsewhere)

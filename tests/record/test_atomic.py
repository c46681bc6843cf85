"""Whatever goes wrong in a save, the last good file stays whole."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from istanbul_widget import load
from tests.record.games import short_game, stored

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def file():
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "evening.json")
        short_game().save(path)
        yield path


def save_again(file, mishap):
    """Saves the game with one more comment from another process, after running `mishap` there."""
    program = (
        "import os, resource, signal, sys\n"
        "from istanbul_widget import load\n"
        "game = load(sys.argv[1]); game.comment(0, 'new')\n"
        f"{mishap}\n"
        "game.save(sys.argv[1])"
    )
    return subprocess.run(
        [sys.executable, "-B", "-c", program, file], capture_output=True, text=True, check=False
    )


@posix
def test_a_process_that_is_killed_in_mid_write(file):
    good = file.read_bytes()
    result = save_again(
        file,
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))",
    )
    assert result.returncode == -signal.SIGXFSZ
    (draft,) = file.parent.glob(".*.part")
    assert (draft.stat().st_size, file.read_bytes()) == (500, good)
    with pytest.warns(UserWarning, match="cut short; this is the last complete one"):
        game = load(file)
    os.utime(draft, (0, 0))
    game.save(file)
    assert list(file.parent.iterdir()) == [file]


@posix
def test_a_disk_that_takes_only_part_of_the_file(file):
    good = file.read_bytes()
    result = save_again(file, "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))")
    assert f"Cannot save {file}: the disk is full" in result.stderr
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], good)


def test_a_disk_that_turns_out_full_only_on_flushing(file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    good = file.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"the disk is full.* The file that was there is unchanged") as caught:
        stored().save(file)
    assert caught.value.errno == errno.ENOSPC
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], good)


@posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file(file, folder_mode, file_mode):
    good = file.read_bytes()
    file.chmod(file_mode)
    file.parent.chmod(folder_mode)
    # Permissions do not bind root, as which containers run the tests.
    result = save_again(file, "if os.getuid() == 0: os.setuid(65534)")
    file.parent.chmod(0o700)
    assert "PermissionError" in result.stderr
    assert f"Cannot save {file}: the file or its folder is read-only" in result.stderr
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], good)


@posix
def test_a_link_stays_a_link_and_a_private_file_private(file):
    file.chmod(0o600)
    link = file.with_name("link.json")
    link.symlink_to(file)
    stored().save(link)
    assert link.is_symlink()
    assert load(file).state.is_over
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_path_that_cannot_be_a_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        short_game().save(tmp_path / "missing" / "game.json")
    with pytest.raises(IsADirectoryError, match="it is a folder"):
        short_game().save(tmp_path)
    assert list(tmp_path.iterdir()) == []

"""Writing a file so that, whatever happens, it holds either all of the old content or all of the new."""

import errno
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .paths import FilePath, as_path
from .retry import retried

_DRAFT_SUFFIX = ".part"
_ABANDONED_AFTER = 600  # seconds; a younger draft may be another process's save in progress
_SOURCE_SUFFIXES = (".ipynb", ".py")
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte-order marks, the padding of UTF-16, and white space


def output_path(path: FilePath, *, is_json: bool = False) -> Path:
    """Checks, before the work is done, that its result can be written to a path and would destroy nothing.

    Raises `OSError` if it cannot be written. Raises `ValueError` if the file there is a notebook or a
    program, or if it holds JSON, as saved games and lessons do, and the result is something else.
    """
    file = as_path(path)
    with _explained(file):
        if os.fspath(path).endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, "it is a folder")
        _check_writable(_real(file))
        if not file.exists():
            return file
        if file.suffix.lower() in _SOURCE_SUFFIXES:
            raise ValueError(f"Cannot save {file}: that would replace a notebook or a program. Name another.")
        if not is_json and _holds_json(file):
            raise ValueError(
                f"Cannot save {file}: that would replace a saved game or other JSON. Name another file."
            )
    return file


def write_atomically(path: Path, data: bytes) -> None:
    """Writes a draft beside the file and renames it. Raises `OSError`, saying that nothing was lost."""
    with _explained(path):
        file = _real(path)
        _check_writable(file)
        _replace(file, data)
    with suppress(OSError):
        for old in _drafts(file):
            if time.time() - old.stat().st_mtime > _ABANDONED_AFTER:
                old.unlink()


def was_cut_short(path: Path) -> bool:
    """Whether a save that began after the last good one never finished."""
    with suppress(OSError):
        path = _real(path)
        return any(draft.stat().st_mtime_ns > path.stat().st_mtime_ns for draft in _drafts(path))
    return False


def remove(path: Path) -> None:
    """Deletes a file, with whatever unfinished saves left of it."""
    for draft in _drafts(path):
        draft.unlink(missing_ok=True)
    retried(lambda: path.unlink(missing_ok=True))


def _real(path: Path) -> Path:
    """The file that a link points to, so that the link stays one."""
    return Path(os.path.realpath(path))


def _check_writable(file: Path) -> None:
    """Refuses what renaming would go over without a murmur: a write-protected file, or a device."""
    try:
        file.stat()
    except FileNotFoundError:
        file.parent.stat()
    else:
        if not file.is_file():
            raise OSError(errno.EISDIR if file.is_dir() else errno.EINVAL, "it is a folder or a device")
    if not all(os.access(each, os.W_OK) for each in (file, file.parent) if each.exists()):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _holds_json(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(1024).lstrip(_BEFORE_JSON).startswith((b"{", b"["))


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(_draft_prefix(file) + secrets.token_hex(4) + _DRAFT_SUFFIX)
    try:
        with draft.open("xb") as opened:
            with suppress(OSError):
                shutil.copymode(file, draft)
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        try:
            retried(lambda: os.replace(draft, file))  # noqa: PTH105
        except PermissionError as error:
            # The folder took the draft, and the file is not write-protected.
            reason = f"another program holds it open, or it is another user's ({error.strerror})"
            raise OSError(errno.EBUSY, reason) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(path: Path) -> str:
    """How a file's drafts begin. It is short, since the file's own name may be as long as is allowed."""
    return f".{path.name[:40]}.{zlib.crc32(os.fsencode(path.name)):08x}."


def _drafts(path: Path) -> list[Path]:
    prefix = _draft_prefix(path)
    with os.scandir(path.parent) as entries:
        names = [entry.name for entry in entries if entry.name.startswith(prefix)]
    return [path.with_name(name) for name in names if name.endswith(_DRAFT_SUFFIX)]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turns the system's error into one that names the file and the cause."""
    try:
        yield
    except OSError as error:
        kept = " The file that was there is unchanged." if os.path.isfile(path) else ""  # noqa: PTH113
        raise OSError(error.errno, f"Cannot save {path}: {_reason(error)}.{kept}") from error


def _reason(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return f"the disk is full, or allows no more ({error.strerror})"
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return f"the file or its folder is read-only ({error.strerror})"
        case errno.ENOENT | errno.ENOTDIR:
            return "its folder does not exist"
        case _:
            return error.strerror or str(error)

"""Replacing a file so that, whatever happens, it holds either all of the old text or all of the new."""

import errno
import os
import secrets
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

_DRAFT_SUFFIX = ".part"
_ABANDONED_AFTER = 600  # seconds; a younger draft may be another process's save in progress


def write_atomically(path: Path, text: str) -> None:
    """Raises `OSError`, saying what happened and that nothing was lost."""
    try:
        _replace(Path(os.path.realpath(path)), text.encode())
    except OSError as error:
        kept = " The file that was there is unchanged." if os.path.isfile(path) else ""  # noqa: PTH113
        raise OSError(error.errno, f"Cannot save {path}: {_reason(error)}.{kept}") from error


def was_cut_short(path: Path) -> bool:
    """Whether a save that began after the last good one never finished."""
    with suppress(OSError):
        path = Path(os.path.realpath(path))
        return any(draft.stat().st_mtime_ns > path.stat().st_mtime_ns for draft in _drafts(path))
    return False


def remove(path: Path) -> None:
    """Deletes a file, with whatever unfinished saves left of it."""
    for each in (*_drafts(path), path):
        each.unlink(missing_ok=True)


def _replace(path: Path, data: bytes) -> None:
    # Renaming would go over a write-protected file, or a device, without a murmur.
    if path.exists() and not path.is_file():
        raise OSError(errno.EISDIR if path.is_dir() else errno.EINVAL, "it is a folder or a device")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(_draft_prefix(path) + secrets.token_hex(4) + _DRAFT_SUFFIX)
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):
        for old in _drafts(path):
            if time.time() - old.stat().st_mtime > _ABANDONED_AFTER:
                old.unlink()


def _draft_prefix(path: Path) -> str:
    """Short, since the file's own name may be as long as the file system allows."""
    return f".{path.name[:40]}.{zlib.crc32(os.fsencode(path.name)):08x}."


def _drafts(path: Path) -> list[Path]:
    prefix = _draft_prefix(path)
    with os.scandir(path.parent) as entries:
        names = [entry.name for entry in entries if entry.name.startswith(prefix)]
    return [path.with_name(name) for name in names if name.endswith(_DRAFT_SUFFIX)]


def _reason(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return f"the disk is full, or allows no more ({error.strerror})"
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return f"the file or its folder is read-only ({error.strerror})"
        case errno.ENOENT:
            return "its folder does not exist"
        case _:
            return error.strerror or str(error)

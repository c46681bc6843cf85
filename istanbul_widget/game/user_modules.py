"""Telling a user's own modules from installed ones, and noticing that they have been edited."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import invalidate_caches
from pathlib import Path

_LIBRARIES = (Path(os.__file__).parent, Path(__file__).parents[1])  # Python's own, and this package
_Stamp = tuple[int, int] | None
_imported: dict[str, tuple[str, _Stamp]] = {}  # each watched module's file, and how that was


def user_module_file(name: str) -> str | None:
    """Returns the file of an imported module, if that is Python source outside the installed packages."""
    file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
    return file if isinstance(file, str) and _is_users(file) else None


@cache
def _is_users(file: str) -> bool:
    path = Path(file)
    is_installed = {"site-packages", "dist-packages"} & set(path.parts)
    return path.suffix == ".py" and not is_installed and not any(map(path.is_relative_to, _LIBRARIES))


@contextmanager
def edited_modules_reloaded() -> Iterator[None]:
    """Has a block import afresh the user's modules that earlier blocks imported, if any has been edited.

    All are dropped together, since one may hold names from another.
    """
    if any(_stamp(file) != stamp for file, stamp in list(_imported.values())):
        for name in list(_imported):
            sys.modules.pop(name, None)
        _imported.clear()
        invalidate_caches()
    before = set(sys.modules)
    try:
        yield
    finally:
        for name in set(sys.modules) - before:
            if file := user_module_file(name):
                _imported[name] = file, _stamp(file)


def _stamp(file: str) -> _Stamp:
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size

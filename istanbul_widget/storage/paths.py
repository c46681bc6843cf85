"""What a path from a user means, in every function and subcommand that takes one."""

import os
from pathlib import Path

from ..engine.checks import brief

FilePath = str | os.PathLike[str]


def as_path(path: object, field: str = "path") -> Path:
    """The path with `~` or `~user/` at its start expanded. `~draft.json` is the name of a file."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise ValueError(f"{field}: expected the name of a file, not {brief(path)}")
    names_a_home = text == "~" or len(Path(text).parts) > 1
    return Path(os.path.expanduser(text) if names_a_home else text)  # noqa: PTH111  Path's own can raise

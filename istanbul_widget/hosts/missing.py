"""Saying what a browser's Python lacks, when something needs it."""

import sys
import warnings

_NOT_OFFLINE = (
    "This needs {name}, which a site built with --offline does not have. "
    "Boards, lessons and reviews work without it."
)
_NO_PNG = (
    "This needs the PNG renderer resvg, which does not run in a browser. Save a picture as .svg instead."
)
_NO_SERVER = "Inviting needs a server, which cannot run in a browser. Use a notebook on your own computer."
_REASONS = {
    "pandas": _NOT_OFFLINE.format(name="pandas"),
    "matplotlib": _NOT_OFFLINE.format(name="matplotlib"),
    "PIL": _NOT_OFFLINE.format(name="Pillow"),
    "resvg_py": _NO_PNG,
    **dict.fromkeys(("psutil", "segno", "tornado"), _NO_SERVER),
}


class _LastFinder:
    """Is asked for a module only after every other finder has failed."""

    def find_spec(self, name: str, _path: object = None, _target: object = None, /) -> None:
        if name in _REASONS:
            raise ModuleNotFoundError(_REASONS[name], name=name)


def explain_missing_packages() -> None:
    """Makes the import of such a package fail with the reason, and with what to do instead."""
    sys.meta_path.append(_LastFinder())
    # A bar of progress works without the thread that a browser cannot give it.
    warnings.filterwarnings("ignore", "tqdm:disabling monitor support")

"""What IPython tells about the notebook, in the hosts that run it. Elsewhere all of this does nothing."""

import os
import sys
from typing import Any, NamedTuple


class Run(NamedTuple):
    """One run of a cell."""

    cell: str
    id: str


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def running_cell() -> Run | None:
    """Where the host gives a cell no id, its code stands for it."""
    request = getattr(_shell(), "parent_header", None)
    if not isinstance(request, dict):
        return None
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return Run(cell, request["header"]["msg_id"]) if cell else None


def keeps_outputs() -> bool:
    """Whether what is displayed may be saved, to be read later without a kernel."""
    return hasattr(_shell(), "kernel") and "VOILA_REQUEST_URL" not in os.environ


def forget_result(value: object) -> None:
    """Takes a value out of `Out`, which holds on to the result of every cell that was ever run."""
    if shell := _shell():
        results = shell.user_ns.get("_oh", {})
        for number in [number for number, result in list(results.items()) if result is value]:
            del results[number]
            for names in (shell.user_ns, shell.user_ns_hidden):
                if names.get(f"_{number}") is value:
                    del names[f"_{number}"]

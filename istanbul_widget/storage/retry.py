"""Waiting for a file that another program holds open, as virus scanners and sync clients do on Windows."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # seconds


def retried(operation: Callable[[], T]) -> T:
    """Runs a file operation, and tries again for about a second and a half while it is denied."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()

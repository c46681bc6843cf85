"""Keeping the views that a board sends under the Jupyter server's rate limit."""

from time import monotonic

from ...live.scheduling import Call
from .kernel import SCHEDULER


class Throttle:
    """Lets a burst of calls through, and folds a flood into a few, of which one comes after the last.

    The Jupyter server drops messages beyond its rate limit, and the last position may be among them.
    """

    _BURST = 20
    _PER_SECOND = 40

    def __init__(self, call: Call) -> None:
        self._call = call
        self._credit, self._credited_at = float(self._BURST), monotonic()
        self._is_waiting = False

    def request(self) -> None:
        now = monotonic()
        self._credit = min(self._BURST, self._credit + (now - self._credited_at) * self._PER_SECOND)
        self._credited_at = now
        if self._credit >= 1:
            self._credit -= 1
            self._call()
        elif not self._is_waiting:
            self._is_waiting = True
            SCHEDULER.run_later(1 / self._PER_SECOND, self.flush)

    def flush(self) -> None:
        """Makes the call that is waiting, if one is."""
        if self._is_waiting:
            self._is_waiting = False
            self._call()

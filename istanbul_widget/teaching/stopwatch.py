"""The time that a learner spends at work, as opposed to the time that a tab is open."""

from time import monotonic

LONGEST_PAUSE = 120.0  # seconds; whoever does nothing for longer is taken to have gone away


class Stopwatch:
    """Measures from one sign of life to the next, and counts at most `LONGEST_PAUSE` for each gap."""

    def __init__(self) -> None:
        self._since: float | None = None

    def lap(self, *, goes_on: bool) -> float:
        """Returns the seconds since the last lap, or 0 if the watch stood still."""
        now, since = monotonic(), self._since
        self._since = now if goes_on else None
        return 0.0 if since is None else min(now - since, LONGEST_PAUSE)

"""A bot's own time: what it computes and what it sleeps, but not what it waits for a busy machine."""

import sys
from time import monotonic
from typing import NamedTuple

_SHORTEST_TICK, _LONGEST_TICK = 0.005, 0.05

# Elsewhere a process that sleeps is listed as running, and shows only by using no CPU for `_STALL` seconds.
_SYSTEM_SHOWS_SLEEP = sys.platform == "linux"
_STALL = 0.5
_LONGEST_GAP = 0.2  # a longer one between two looks is the referee's delay, as when a laptop is shut
_PATIENCE_FACTOR, _PATIENCE_SECONDS = 20, 20  # for a process that neither runs nor sleeps, but is stopped


class Look(NamedTuple):
    """What the system says of a process: all the CPU time that it has used, and whether it is blocked."""

    cpu: float
    is_asleep: bool


class Clock:
    """One side of a chess clock. `spent` grows from `start` onwards, as the clock is told of the process."""

    def __init__(self, limit: float) -> None:
        self.limit, self.spent = limit, 0.0
        self.tick = min(max(limit / 20, _SHORTEST_TICK), _LONGEST_TICK)  # between two looks at the process
        self._waited = 0.0
        self.start(0)

    @property
    def is_up(self) -> bool:
        return self.spent > self.limit or self._waited > _PATIENCE_FACTOR * self.limit + _PATIENCE_SECONDS

    def start(self, cpu: float) -> None:
        self._cpu, self._time, self._stalled, self._was_asleep = cpu, monotonic(), 0.0, False

    def add_cpu(self, cpu: float) -> float:
        """Counts the CPU time up to a new total, and returns how much that was."""
        used = max(0.0, cpu - self._cpu)  # the system's figure is coarser than the process's own
        self._cpu += used
        self.spent += used
        return used

    def add(self, look: Look) -> None:
        now, used = monotonic(), self.add_cpu(look.cpu)
        gap, self._time = min(now - self._time, _LONGEST_GAP), now
        self._waited += gap
        if _SYSTEM_SHOWS_SLEEP:
            if look.is_asleep:
                self.spent += max(0, (gap if self._was_asleep else min(gap, self.tick)) - used)
            self._was_asleep = look.is_asleep
        else:
            self._stalled = 0 if used else self._stalled + gap
            if self._stalled >= _STALL:
                self.spent += gap if self._was_asleep else self._stalled
            self._was_asleep = self._stalled >= _STALL

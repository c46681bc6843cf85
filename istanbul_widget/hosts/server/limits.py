"""What one link may ask of the server. Nothing is counted by address, since a whole class shares one."""

from time import monotonic

MESSAGE_BYTES = 16_384  # a click has about 100
UNREAD_BYTES = 1_000_000  # of answers that a page has not taken yet; views do not pile up
MESSAGES_A_SECOND, MESSAGE_BURST = 40, 120  # dragging the timeline sends 25 a second
ARRIVALS_A_SECOND, ARRIVAL_BURST = 5, 250  # by one link; a class comes all at once
PAGES_A_GUEST = 4  # the oldest gives way
SPECTATORS = 60  # at one table
LEARNERS = 200  # in one class
STRANGERS = 256  # connections that have shown no link yet; the oldest gives way
SECONDS_TO_SHOW_A_LINK = 10
SECONDS_BETWEEN_PINGS = 15  # a page that has not answered one by the next is taken for gone


class Allowance:
    """Grants a `burst` at once, and then so many a second."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second, self._burst = a_second, burst
        self._left, self._counted_at = float(burst), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

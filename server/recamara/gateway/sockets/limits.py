"""What the server refuses to go beyond. The sizes of texts and lists are in the protocol's own types."""

from dataclasses import dataclass, field
from time import monotonic

from recamara.storage.pictures import Quotas

RATE_LIMIT = 100
"""Requests a second on one connection."""


@dataclass(frozen=True)
class Limits:
    """A frame over `frame_bytes` is refused, and one over twice that closes the socket unread.

    A socket that sends more than `bytes_a_second` is read more slowly, unless the rate limit is off.
    """

    frame_bytes: int = 2**20
    nesting: int = 64
    hello_bytes: int = 16 * 2**10
    hello_seconds: float = 10
    connections: int = 20_000
    table_connections: int = 500
    seat_connections: int = 100
    backlog_bytes: int = 2 * 2**20
    download_seconds: float = 300
    replay_entries: int = 1_000
    page_bytes: int = 2**20
    history_scan: int = 2_000
    dice_scan: int = 5_000
    links: int = 200
    bytes_a_second: int = 2 * 2**20
    table_download_bytes: int = 32 * 2**20
    whole_export_bytes: int = 8 * 2**20
    pictures: Quotas = field(default_factory=Quotas)


class Allowance:
    """A token bucket that holds two seconds' worth. A rate of 0 allows everything."""

    __slots__ = ("_checked", "_left", "rate")

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._left = 2 * rate
        self._checked = monotonic()

    def take(self) -> bool:
        """Spend one, if there is one."""
        if not self.rate:
            return True
        self._refill()
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def borrow(self, amount: int) -> float:
        """Spend that much, and return the seconds until any debt has been paid."""
        if not self.rate:
            return 0
        self._refill()
        self._left -= amount
        return max(0, -self._left / self.rate)

    def _refill(self) -> None:
        now = monotonic()
        self._left = min(2 * self.rate, self._left + (now - self._checked) * self.rate)
        self._checked = now

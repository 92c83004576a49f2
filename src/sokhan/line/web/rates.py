"""Counting what each address does in a stretch of time."""

import ipaddress
import time
from collections import Counter


class Rate:
    """At most `most` in each stretch of `seconds`. Only the present stretch is remembered."""

    def __init__(self, most: int, seconds: int) -> None:
        self.most, self._seconds = most, seconds
        self._stretch, self._counts = 0, Counter[str]()

    def allows(self, address: str) -> bool:
        """Which counts as one more."""
        if (stretch := int(time.monotonic()) // self._seconds) != self._stretch:
            self._stretch, self._counts = stretch, Counter()
        self._counts[address] += 1
        return self._counts[address] <= self.most

    @property
    def seconds_left(self) -> int:
        return self._seconds - int(time.monotonic()) % self._seconds


def visitor_at(address: str) -> str:
    """One household has a whole IPv6 network to choose its addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))

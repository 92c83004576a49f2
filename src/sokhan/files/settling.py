"""Telling a file that has been saved from one that is still being written."""

import operator
import time
from collections.abc import Callable
from typing import Generic, TypeVar

SETTLE_SECONDS = 2.5
"""An editor or a copy may write a file in parts, so a change counts once it has stood for this long."""

Reading = TypeVar("Reading")


class Settling(Generic[Reading]):
    """`settled` is the last thing that `read` gave for long enough, or the first that it gave at all.

    A reading that is `same` as the one before it does not start the wait again.
    """

    def __init__(self, read: Callable[[], Reading], same: Callable[[Reading, Reading], bool] = operator.eq) -> None:
        self._read, self._same, self._since = read, same, time.monotonic()
        self.settled = self._latest = read()

    def look(self, patient: bool = True) -> bool:
        """Read again. True if `settled` is what is there now, as it always is when not `patient`."""
        before, self._latest = self._latest, self._read()
        if not self._same(before, self._latest):
            self._since = time.monotonic()
        steady = not patient or time.monotonic() - self._since >= SETTLE_SECONDS
        if steady:
            self.settled = self._latest
        return steady

    def wait(self) -> Reading:
        while not self.look():
            time.sleep(SETTLE_SECONDS / 10)
        return self.settled
